"""Plays a run's episodes on all cores, without the services, and stores them in bulk.

Only episodes that went smoothly are stored. Once a system raises, waits for long, freezes or exits, its
remaining jobs are handed back, for `give_runs.runner`, which tells whose fault it was.
"""

import asyncio
import gc
import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version
from inspect import getattr_static
from itertools import chain, islice
from multiprocessing.pool import Pool
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import bindparam

from give import System
from give.worker import LLM, load_system, set_up_logging
from give_analysis.summaries import summarise, summariser_of
from give_cli.running import new_loop
from give_cli.runs.local_episode import LocalEpisode
from give_logger.store import EventRow, as_rows, insert_events
from give_runs.runner import Job, RunSettings
from give_runs.seat import Participant
from give_runtime.loops import repeat
from give_schemas.bus import RUN_PREFIX
from give_schemas.episode import Started, SystemRef
from give_store.database import Database
from give_store.episodes import new_id, record_episodes
from give_store.runs import keep_alive
from give_store.tables import episodes, summaries

MOST_PROCESSES = 16
CHUNK = 10
"""So many episodes run side by side in one process."""
CHUNK_SECONDS = 15.0
LOAD_SECONDS = 30.0


class Played(NamedTuple):
    events: list[EventRow]
    outcome: str
    summary: str
    note: Any
    """What the caller wants to know of the participant."""


Ended = Callable[[str, str, Any], None]
"""Takes a stored episode's system, outcome and note."""
Noter = Callable[[Participant], Any]


class GamePool:
    def __init__(self, pool: Pool, size: int, task: str, specs: Mapping[str, str]) -> None:
        self._pool, self._free, self._task, self._specs = pool, asyncio.Semaphore(size), task, specs
        self._size = size
        self.versions: dict[str, str] = {}

    async def _call(self, seconds: float, function: Callable[..., Any], *arguments: object) -> Any:
        """Return a function's result from one of the processes, or None if it fails or takes too long."""
        loop, results = asyncio.get_running_loop(), asyncio.Queue[Any]()

        def done(result: object) -> None:
            loop.call_soon_threadsafe(results.put_nowait, result)

        self._pool.apply_async(function, arguments, callback=done, error_callback=lambda _: done(None))
        try:
            return await asyncio.wait_for(results.get(), seconds)
        except TimeoutError:
            return None

    def close(self) -> None:
        self._pool.terminate()

    async def load(self) -> bool:
        """Say whether every system can be played here."""
        found = await self._call(LOAD_SECONDS, _versions, self._task, self._specs)
        self.versions = found or {}
        return bool(found)

    async def play(
        self,
        db: Database,
        settings: RunSettings,
        work: Mapping[str, Iterator[Job]],
        note: Noter,
        ended: Ended,
    ) -> dict[str, Iterator[Job]]:
        """Return the jobs that are left, by system. Each job's `join`, and `note`, must be picklable."""
        turns, failed, release = deque(work), dict[str, list[Job]](), version("give-platform")

        async def lane() -> None:
            while turns:
                turns.rotate(-1)
                name = turns[-1]
                if not (jobs := [] if name in failed else list(islice(work[name], CHUNK))):
                    turns.remove(name)
                    continue
                system = SystemRef(name, self.versions[name], f"{RUN_PREFIX}pool")
                new = {new_id("e"): settings.started(job, system, release) for job in jobs}
                firsts, joins = msgspec.json.encode(new), [job.join for job in jobs]
                async with self._free:
                    played = await self._call(CHUNK_SECONDS, _play, self._specs[name], firsts, joins, note)
                if played is None:
                    failed.setdefault(name, []).extend(jobs)
                    continue
                storing = asyncio.ensure_future(_store(db, new, played, ended))
                try:
                    await asyncio.shield(storing)
                finally:
                    await storing

        # One lane more than processes, so that none of them waits while a chunk is stored.
        lanes = [asyncio.create_task(lane()) for _ in range(self._size + 1)]
        alive = asyncio.create_task(repeat("mark a run alive", 5, lambda: keep_alive(db, settings.run)))
        try:
            await asyncio.gather(*map(asyncio.shield, lanes))
        finally:
            for task in (alive, *lanes):
                task.cancel()
            await asyncio.wait([alive, *lanes])
        return {name: chain(jobs, work[name]) for name, jobs in failed.items()}


async def _store(db: Database, new: Mapping[str, Started], played: Sequence[Played], ended: Ended) -> None:
    current = summariser_of(next(iter(new.values())).task).version
    async with db.write() as connection:
        await record_episodes(connection, new)
        await insert_events(db, connection, [row for each in played for row in each.events])
        rows = [{"episode": id, "data": each.summary} for id, each in zip(new, played, strict=True)]
        await connection.execute(summaries.insert().values(version=current), rows)
        ends = [
            {"episode": id, "outcome": each.outcome, "last_seq": len(each.events)}
            for id, each in zip(new, played, strict=True)
        ]
        whole = episodes.update().values(unsent=None, complete=True, ended_at=time.time())
        await connection.execute(whole.where(episodes.c.id == bindparam("episode")), ends)
    for started, each in zip(new.values(), played, strict=True):
        assert started.system
        ended(started.system.name, each.outcome, each.note)


@asynccontextmanager
async def open_pool(task: str, systems: Mapping[str, str | None]) -> AsyncIterator[GamePool | None]:
    """Start a process for each core. It gives None if any system is remote, or has to be prepared."""
    specs = {name: spec for name, spec in systems.items() if spec and spec != LLM and "://" not in spec}
    if len(specs) < len(systems):
        yield None
        return
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    size = min(cores, MOST_PROCESSES)
    os.environ.setdefault("PYTHONHASHSEED", "0")  # So that a system which walks through a set repeats too.
    with multiprocessing.get_context("spawn").Pool(size, _set_up) as processes:
        pool = GamePool(processes, size, task, specs)
        yield pool if await pool.load() else None


def _set_up() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # What a system prints must not spoil `--json`.
    gc.set_threshold(200_000)  # More objects than a chunk makes, and nearly all of those go by themselves.
    set_up_logging("simulation", quiet=True)


_load = cache(load_system)


def _versions(task: str, specs: Mapping[str, str]) -> dict[str, str] | None:
    """Return the versions, unless a system has a `prepare`, which should load its model only once."""
    classes = {name: _load(spec, task) for name, spec in specs.items()}
    usual = getattr_static(System, "prepare")
    is_plain = (each.task == task and getattr_static(each, "prepare") is usual for each in classes.values())
    return {name: each.version for name, each in classes.items()} if all(is_plain) else None


def _play(spec: str, firsts: bytes, joins: Sequence[Any], note: Noter) -> list[Played]:
    async def one(id: str, started: Started, join: Any) -> Played:
        episode = LocalEpisode(id, started)
        log = await episode.play(_load(spec, started.task), join)
        summary = msgspec.json.encode(summarise(log)).decode()
        return Played(
            as_rows(log), msgspec.json.decode(log[-1].data)["outcome"], summary, note(episode.participant)
        )

    played: list[Played] = []  # As a task's result, the runner would make its whole `repr` twice.

    async def every() -> None:
        new = msgspec.json.decode(firsts, type=dict[str, Started])
        played.extend(await asyncio.gather(*map(one, new, new.values(), joins)))

    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(every())
    return played
