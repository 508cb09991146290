"""`give study judge`, `give study import-ratings` and `give study remove-ratings`."""

import hashlib
import inspect
import sys
from pathlib import Path
from typing import Annotated

import msgspec
from cyclopts import Parameter, validators
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from give.llm import from_environment
from give.worker import LLM, load_class
from give_analysis.report.wording import count
from give_cli.llm import NO_OPTIONS, LlmOptions
from give_cli.local import with_database
from give_cli.output import JsonFlag, print_json, tell
from give_cli.running import DataFolder
from give_runtime.settings import DEFAULT_DATA
from give_schemas.base import Name
from give_schemas.errors import UserError
from give_schemas.study import RatingSettings, Study
from give_store import studies
from give_store.database import Database
from give_tasks.rating import other, studyitems
from give_tasks.rating.importing import Imported, read_ratings
from give_tasks.rating.judges.base import Judge
from give_tasks.rating.judges.llm import LlmJudge
from give_tasks.rating.judges.run import Judging, Tally

JUDGE_TOKENS = 1_000


def judge(
    study: str,
    judge: str = LLM,
    /,
    *,
    name: str | None = None,
    base_url: str | None = None,
    llm: LlmOptions = NO_OPTIONS,
    limit: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Have a model answer a rating study's questions about all its items. Run it again to resume.

    Parameters
    ----------
    judge
        llm, or a class that derives from give.judges.Judge, as file.py:Class or module:Class.
    name
        The judge's name in the report. By default llm, or the class's name.
    base_url
        For llm: the address of an OpenAI-compatible server. --prompt is the rubric, and --max-tokens 1,000.
    limit
        Rate only so many items, to see what all would cost.
    """
    own, concurrency = _load_judge(judge, llm, base_url)
    name = _checked_name(name or judge.rpartition(":")[2].lower())

    async def run(db: Database) -> Tally:
        found, _ = await _load_study(db, study)
        await _claim(db, study, name, "judge")
        with Progress(
            *Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)
        ) as bar:
            task = bar.add_task("Judging", total=None)
            return await Judging(db, found, name, own).run(
                concurrency, limit, lambda done, total: bar.update(task, completed=done, total=total)
            )

    tally = with_database(data, run)
    done = tally.resumed + tally.cached + tally.asked
    if json:
        print_json(tally)
    else:
        print(f"{name} ({tally.version}) has {done:,} of {tally.requests:,} model-labelled ratings.")
        print(
            f"New: {tally.asked:,}. From the cache: {tally.cached:,}. Answers missing: {tally.unreadable:,}."
        )
        print(f"Tokens: {tally.prompt_tokens:,} in, {tally.completion_tokens:,} out.")
    if done < tally.requests:
        tell(
            f"{tally.requests - done:,} ratings are left; run this again to resume. Last error: {tally.error}"
        )
        sys.exit(1)


def _load_judge(spec: str, llm: LlmOptions, url: str | None) -> tuple[Judge, int]:
    options = llm.given(url=url)
    if spec == LLM:
        client = from_environment("GIVE_JUDGE_LLM_", options)
        if "max_tokens" not in options:
            most = max(JUDGE_TOKENS, client.settings.max_tokens)
            client = from_environment("GIVE_JUDGE_LLM_", options | {"max_tokens": str(most)})
        return LlmJudge(client), client.settings.concurrency
    if idle := options.keys() - {"concurrency"}:
        raise UserError(
            f"--{min(idle).replace('url', 'base-url').replace('_', '-')} has an effect only with llm"
        )
    kind = load_class(spec, Judge, "give.judges.Judge")  # type: ignore[type-abstract]
    if not inspect.iscoroutinefunction(kind.rate):
        raise UserError(f"{spec}: `rate` must be written `async def rate(self, sheet)`")
    if llm.concurrency is not None and not 1 <= llm.concurrency <= 1_000:
        raise UserError("--concurrency must be a whole number from 1 to 1000")
    own = kind()
    source = Path(inspect.getfile(kind)).read_bytes() + kind.__name__.encode()
    own.version = str(own.version) or hashlib.sha256(source).hexdigest()[:12]
    return own, llm.concurrency or 8


def import_ratings(
    study: str,
    file: Path,
    /,
    *,
    name: str = "imported",
    item: Annotated[tuple[str, ...], Parameter(negative="", consume_multiple=True)] = (),
    rater: str | None = None,
    model_labelled: Annotated[bool, Parameter(negative="")] = False,
    encoding: str | None = None,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Add ratings of a study's items that were collected elsewhere.

    Parameters
    ----------
    file
        A table with a row for each rating, or for each error span.
    name
        The ratings' name in the report. They replace earlier ones of that name.
    item
        The columns that identify an item, as in `rating.columns.id`. By default item, seg_id or id.
    rater
        The column that identifies a rater. By default rater, annotator or worker.
    model_labelled
        The raters are models. Each is reported as a judge, and apart from people.
    encoding
        The file's encoding, such as cp1251, if it is not Unicode.
    """

    async def run(db: Database) -> Imported:
        _, settings = await _load_study(db, study)
        await _claim(db, study, _checked_name(name), "file")
        pool = await studyitems.pool(db, settings)
        found = read_ratings(file, pool.items, settings.questions, item, rater, encoding)
        rows = (
            other.OtherRating(
                "model" if model_labelled else "imported", name, who, settings.questions, judged
            )
            for who, judged in found.ratings
        )
        await other.store(db, study, ((f"{other.FILE}{each.rater}", each) for each in rows), replacing=name)
        return found

    ratings, warnings = with_database(data, run)
    raters, items = len({who for who, _ in ratings}), len({each.content for _, each in ratings})
    for warning in warnings:
        tell(f"Warning: {warning}")
    if json:
        print_json(
            {"name": name, "ratings": len(ratings), "raters": raters, "items": items, "warnings": warnings}
        )
    else:
        print(
            f"Imported {count(len(ratings), 'rating')} of {count(items, 'item')} by {count(raters, 'rater')}."
        )


def remove_ratings(
    study: str, name: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False
) -> None:
    """Remove all the ratings of a judge, or those that were imported under a name."""

    async def run(db: Database) -> int:
        if not (stored := await other.requests_of(db, study, name)):
            raise UserError(f"the study {study!r} has no judge and no imported ratings named {name!r}")
        await other.store(db, study, (), replacing=name)
        return len(stored)

    removed = with_database(data, run)
    if json:
        print_json({"removed": removed})
    else:
        print(f"Removed {removed:,} ratings.")


async def _load_study(db: Database, id: str) -> tuple[Study, RatingSettings]:
    if (study := await studies.load(db, id)) is None:
        raise UserError(f"there is no study {id!r}. Store it first, with `give study apply FILE --draft`.")
    if study.file.rating is None:
        raise UserError(f"{id} is a {study.file.task} study, and has no items to rate.")
    return study, study.file.rating


async def _claim(db: Database, study: str, name: str, kind: str) -> None:
    """Refuse a name that the other kind of source has, whose ratings would be replaced or mixed."""
    for request, _ in await other.requests_of(db, study, name):
        if request.startswith(other.FILE) != (kind == "file"):
            raise UserError(f"{name} already names other ratings of {study}: choose another --name")


def _checked_name(name: str) -> str:
    try:
        return msgspec.convert(name, Name)
    except msgspec.ValidationError:
        raise UserError(f"--name must be up to 48 letters, digits, - and _, and not {name!r}") from None
