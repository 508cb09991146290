"""Stored summaries. They are a cache: while a task is installed, they can be made again from its logs."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from give_analysis.summaries import Summary, summarise, summariser_of
from give_plugins.spec import TaskError
from give_runtime.logs import describe
from give_schemas.episode import Record
from give_store.database import Database
from give_store.episodes import read_logs
from give_store.tables import summaries

_AT_ONCE = 20
"""So many logs are in memory."""
_decode = msgspec.json.Decoder(Summary).decode


class Made(NamedTuple):
    summaries: dict[str, Summary]
    failures: dict[str, str]
    """Why each of the other episodes has none."""


def current(task: str, version: int | None, data: str | None) -> Summary | None:
    """Decode a stored summary, unless it is missing, damaged or outdated.

    If the task cannot be loaded, no summary of it can be made again, so any version will do.
    """
    if data is None:
        return None
    with suppress(TaskError):
        if version != summariser_of(task).version:
            return None
    try:
        return _decode(data)
    except msgspec.DecodeError:
        return None


async def make(db: Database, episodes: Sequence[tuple[str, str]]) -> Made:
    """Summarise and store complete episodes, given by id and task. One that fails spoils no other."""
    made = Made({}, {})
    for start in range(0, len(episodes), _AT_ONCE):
        logs = await read_logs(db, [episode for episode, _ in episodes[start : start + _AT_ONCE]])
        # In a thread, since planning in a hard world can take seconds.
        await asyncio.to_thread(_summarise_all, logs, made)
    rows = [
        {"episode": id, "version": summariser_of(task).version, "data": msgspec.json.encode(summary).decode()}
        for id, task in episodes
        if (summary := made.summaries.get(id))
    ]
    if rows:
        insert = db.insert(summaries)
        new = {"version": insert.excluded.version, "data": insert.excluded.data}
        async with db.write(lock="summaries") as connection:
            await connection.execute(insert.on_conflict_do_update(index_elements=["episode"], set_=new), rows)
    return made


def _summarise_all(logs: dict[str, list[Record]], made: Made) -> None:
    for episode, log in logs.items():
        try:
            made.summaries[episode] = summarise(log)
        except Exception as error:
            made.failures[episode] = describe(error)
