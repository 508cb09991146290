"""`give rte`: run files of the entailment task."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import msgspec
from cyclopts import App, Parameter

from give_cli.output import Encoding, JsonFlag, print_json, tell
from give_cli.running import DataFolder
from give_files.writing import write_file
from give_runtime.settings import DEFAULT_DATA
from give_schemas.entailment import Run, Ways
from give_schemas.errors import UserError
from give_tasks.entailment import files as entailment
from give_tasks.entailment.rte.files import announce, load_key, load_run, read, rejection

app = App(name="rte", help="Check, score and write entailment run files.")


@app.command
def check(
    run: Path, *, pairs: Path, tag: str | None = None, encoding: Encoding = None, json: JsonFlag = False
) -> None:
    """Check a run file against the submission format, and list every fault.

    Parameters
    ----------
    run
        The run file.
    pairs
        The pair file, or a key, whose ids the run must cover.
    tag
        The run tag, if it is not the file's name.
    """
    ids = entailment.read_any(read(pairs), str(pairs), encoding=encoding).ids
    tag = run.name if tag is None else tag
    found, faults = entailment.check_run(read(run), tag, ids)
    if json:
        justified = found and found.justified
        print_json(
            {"tag": tag, "valid": not faults, "pairs": len(ids), "justified": justified, "faults": faults}
        )
    if found is None:
        sys.exit(f"give: {rejection(run, faults)}")
    if not json:
        print(f"SUCCESS: {tag} has {_contents(found)}.")


@app.command
def score(
    runs: Annotated[list[Path], Parameter(name="RUN", negative="")],
    /,
    *,
    gold: Path,
    pairs: Path | None = None,
    ways: Ways | None = None,
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Score run files against a key. Several are also compared, by paired tests.

    Parameters
    ----------
    runs
        One run file or more.
    gold
        The key: a labelled pair file, or `id label` lines.
    pairs
        The pair file, for the breakdowns by task and length that a bare key lacks.
    ways
        For a key with only YES and NO: 2 if its NO means "not entailed", 3 if it means "contradicts".
    """
    key = load_key(gold, ways, encoding)
    if pairs:
        key = entailment.with_key(entailment.read_pairs(read(pairs), str(pairs), encoding=encoding), key)
    announce(key.notices)
    loaded = _load_runs(runs, key.ids)

    from give_tasks.entailment import scores as scoring
    from give_tasks.entailment.rte import tables

    scores = [scoring.score(run, key) for run in loaded]
    announce([notice for each in scores for notice in each.notices])
    kinds = {"three_way": False, "two_way": True} if key.ways == 3 else {"two_way": True}
    tests = {kind: scoring.compare_runs(loaded, key, two) for kind, two in kinds.items() if runs[1:]}
    if json:
        first: dict[str, Any] = msgspec.to_builtins(scores[0])
        first |= {
            "notices": (*key.notices, *scores[0].notices),
            "two_way_accuracy": scores[0].two_way.accuracy,
        }
        print_json(first | {"runs": {each.tag: each for each in scores}, "comparisons": tests})
        return
    for each in scores:
        tables.show_score(each, gold.name)
    for kind, comparison in tests.items():
        tables.show_comparison(comparison, f"{kind.replace('_', '-')} accuracy")
    if tests:
        print("The tests are McNemar's, exact and two-sided at the 5% level, with Holm's correction.")


@app.command
def write(
    out: Path,
    *,
    run: str | None = None,
    system: str | None = None,
    data: DataFolder = DEFAULT_DATA,
    json: JsonFlag = False,
) -> None:
    """Write what a system decided in `give task run entailment` as a run file.

    Parameters
    ----------
    out
        The new file. Its name is the run tag.
    run
        A run's id. The default is the latest entailment run.
    system
        Which of the run's systems, if it has several.
    """
    from give_cli.local import with_database
    from give_tasks.entailment.rte.logged import logged_run

    if fault := entailment.tag_fault(out.name):
        raise UserError(f"{out}: {fault}")
    found, warnings = with_database(data, lambda db: logged_run(db, run, system, out.name))
    if os.path.lexists(out):
        raise UserError(f"{out}: it exists already; remove it, or choose another run tag")
    write_file(out, entailment.write_run(found))
    for warning in warnings:
        tell(f"Warning: {warning}")
    if json:
        print_json({"tag": found.tag, "pairs": len(found.responses), "justified": found.justified})
    else:
        print(f"Wrote {out}, with {_contents(found)}.")


def _contents(run: Run) -> str:
    count = len(run.responses)
    return f"{count:,} response{'s' * (count != 1)}, {'with' if run.justified else 'without'} justifications"


def _load_runs(paths: list[Path], ids: list[str]) -> list[Run]:
    """Files of one name in different folders are told apart by their paths."""
    if twice := next((path for path in paths if paths.count(path) > 1), None):
        raise UserError(f"{twice}: the run is named twice")
    runs = [load_run(path, ids) for path in paths]
    if len({run.tag for run in runs}) == len(runs):
        return runs
    return [msgspec.structs.replace(run, tag=str(path)) for run, path in zip(runs, paths, strict=True)]
