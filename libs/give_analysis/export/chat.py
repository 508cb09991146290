"""Writes episodes as conversations and preference pairs for training. See docs/reference/training.md."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any, BinaryIO

import msgspec
from sqlalchemy import select

from give_analysis.conditions import Condition
from give_analysis.dataset import Dataset, load_dataset, note_look
from give_analysis.export import Exported
from give_analysis.export.card import Author, data_card
from give_analysis.export.conversations import Log, Turn, Verdict
from give_analysis.export.staging import staged
from give_analysis.export.task import TaskExport
from give_analysis.games import Game, Games
from give_analysis.scope import Scope
from give_plugins.registry import task_spec
from give_schemas.base import Role
from give_schemas.errors import UserError
from give_schemas.questionnaire import Preference
from give_store import tables
from give_store.database import Database
from give_store.episodes import read_log

SHORTEST_ID = 6
"""A shorter recruitment id could be an ordinary word or number."""

Row = dict[str, Any]
Scrub = Callable[[str], str]


async def export_chat(
    db: Database, scope: Scope, folder: Path, *, outcomes: Collection[str] = (), frames: bool = False
) -> Exported:
    """Write a conversation for each seat of each counted episode that ended in one of `outcomes`, if any."""
    dataset = await load_dataset(db, scope)
    own = task_spec(dataset.task).make("export", TaskExport)
    games = ended_games(dataset, own, outcomes, frames=frames)
    names = {"conversations": f"conversations.{'parquet' if frames else 'jsonl'}", "card": "README.md"}
    scrub, authors, verdicts = await scrubber(db, scope), Counter[Author](), list[Verdict]()
    with staged(folder) as create:
        with closing((_WithFrames if frames else _Lines)(create(names["conversations"]))) as writer:
            for game in games:
                log = Log.read(await read_log(db, game.episode))
                verdicts += own.verdicts(log, game)
                for author in _authors(dataset.conditions[game.condition], game, log):
                    if turns := _tidied(own.conversation(log, author.seat)):
                        about = {"episode": game.episode, "outcome": game.outcome, "material": game.material}
                        writer.write(about | author._asdict(), turns, scrub)
                        authors[author] += 1
                        verdicts += _choices(dataset, game, log, author.seat, turns)
        rows = {"conversations": authors.total()}
        if pairs := list(_pairs(verdicts, scrub)):
            names["preferences"], rows["preferences"] = "preferences.jsonl", len(pairs)
            create(names["preferences"]).write(msgspec.json.Encoder().encode_lines(pairs))
        create(names["card"]).write(data_card(dataset, names, authors, len(pairs), outcomes).encode())
        await note_look(db, dataset, None)
    files = {table: str(folder / name) for table, name in names.items()}
    players = dataset.simulated_players
    return Exported(scope, "chat", dataset.task, dataset.simulated, files, rows, dataset.warnings, players)


def ended_games(dataset: Dataset, own: TaskExport, outcomes: Collection[str], *, frames: bool) -> Games:
    """List the counted episodes that ended in one of `outcomes`, if any. Raises `UserError` for none."""
    if frames and not own.has_frames:
        raise UserError(f"the task {dataset.task} has no frames")
    games = dataset.games.where(lambda game: game.summary and (not outcomes or game.outcome in outcomes))
    if not games:
        found = ", ".join(sorted({str(game.outcome) for game in dataset.games if game.summary}))
        raise UserError(
            f"no counted episode {f'ended so. The outcomes are: {found}' if found else 'has ended'}"
        )
    return games


async def scrubber(db: Database, scope: Scope) -> Scrub:
    """Make the function that hides recruitment ids, which people do type into a chat."""
    ids = {
        row.recruit_id
        for table in (tables.recruits, tables.givers)
        for row in await db.rows(select(table.c.recruit_id).filter_by(study=scope.study))
    }
    hidden = sorted((id for id in ids if id and len(id) >= SHORTEST_ID), key=len, reverse=True)
    pattern = re.compile("|".join(map(re.escape, hidden)) or "(?!)", re.IGNORECASE)
    return lambda text: pattern.sub("[id]", text)


def _authors(condition: Condition, game: Game, log: Log) -> Iterator[Author]:
    for holder in condition.seats:
        yield Author(holder.seat, holder.kind, holder.name, holder.version)
    for seat in () if condition.seats else log.rules.seats.values():
        if seat.default == "person":
            yield Author(
                seat.name, "person" if condition.player == "person" else "simulated", condition.player, ""
            )
        else:
            yield Author(seat.name, "person" if game.giver else "system", condition.system, condition.version)


def _tidied(turns: Iterable[Turn]) -> list[Turn]:
    """Make the roles alternate, and end with the assistant, as chat templates demand."""
    joined = []
    for role, group in groupby((turn for turn in turns if turn.text), lambda turn: turn.role):
        parts = list(group)
        joined.append(Turn(role, "\n".join(part.text for part in parts), parts[-1].frame))
    while joined and joined[-1].role != "assistant":
        joined.pop()
    return joined


def _choices(dataset: Dataset, game: Game, log: Log, seat: Role, turns: list[Turn]) -> Iterator[Verdict]:
    """Turn a person's choice among their episodes into verdicts on what the system said in each."""
    bare = [turn._replace(frame=None) for turn in turns]
    first = next(index for index, turn in enumerate(bare) if turn.role == "assistant")
    for question in dataset.questions if log.rules.seats[seat].default != "person" else ():
        if isinstance(question.item, Preference) and question.id in game.values:
            prompt, reply, score = tuple(bare[:first]), tuple(bare[first:]), game.values[question.id]
            yield Verdict(f"{game.participant} {seat}", question.id, prompt, reply, game.condition, score)


def _pairs(verdicts: Iterable[Verdict], scrub: Scrub) -> Iterator[Row]:
    groups: defaultdict[
        tuple[str, str, tuple[Turn, ...]], defaultdict[tuple[tuple[Turn, ...], str], list[float]]
    ]
    groups = defaultdict(lambda: defaultdict(list))
    for each in verdicts:
        groups[each.group, each.question, each.prompt][each.reply, each.system].append(each.score)
    for (_, question, prompt), scores in groups.items():
        means = {reply: fmean(each) for reply, each in scores.items()}
        best = max(means, key=means.__getitem__)
        for other in (each for each in means if means[each] < means[best] and each[0] != best[0]):
            sides = {"prompt": prompt, "chosen": best[0], "rejected": other[0]}
            about = {"question": question, "chosen_system": best[1], "rejected_system": other[1]}
            yield {name: _messages(turns, scrub) for name, turns in sides.items()} | about


def _messages(turns: Iterable[Turn], scrub: Scrub) -> list[Row]:
    return [{"role": turn.role, "content": scrub(turn.text)} for turn in turns]


class _Lines:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, about: Row, turns: Sequence[Turn], scrub: Scrub) -> None:
        self._file.write(msgspec.json.encode({"messages": _messages(turns, scrub)} | about) + b"\n")

    def close(self) -> None:
        """The file is the caller's to close."""


class _WithFrames(_Lines):
    """Writes Parquet, from which `datasets` loads the frames as images."""

    _writer: Any = None

    def write(self, about: Row, turns: Sequence[Turn], scrub: Scrub) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        messages = _messages(turns, scrub)
        for turn, message in zip(turns, messages, strict=True):
            message["content"] = [
                *[{"type": "image"}] * bool(turn.frame),
                {"type": "text", "text": message["content"]},
            ]
        images = [{"bytes": turn.frame()} for turn in turns if turn.frame]
        if not self._writer:
            parts = pa.list_(pa.struct({"type": pa.string(), "text": pa.string()}))
            columns = {
                "messages": pa.list_(pa.struct({"role": pa.string(), "content": parts})),
                "images": pa.list_(pa.struct({"bytes": pa.binary(), "path": pa.string()})),
            }
            features = msgspec.json.encode({"info": {"features": {"images": [{"_type": "Image"}]}}})
            schema = pa.schema(columns | dict.fromkeys(about, pa.string()), {"huggingface": features})
            self._writer = pq.ParquetWriter(self._file, schema)
        row = {"messages": messages, "images": images} | about
        self._writer.write_table(pa.Table.from_pylist([row], self._writer.schema))

    def close(self) -> None:
        if self._writer:
            self._writer.close()
