"""Admission in rounds, with one simulated person moving at a time, so that a rehearsal repeats."""

import asyncio
from collections.abc import Coroutine
from contextvars import ContextVar
from typing import Any, cast

from give_matchmaker.admission import Admission, HangUp
from give_matchmaker.applicants import Applicant
from give_matchmaker.catalogue import Procedure
from give_matchmaker.load_monitor import LoadMonitor
from give_schemas.episode import Started
from give_schemas.study import Mode
from give_service.edge import Edge
from give_store.context import Context
from give_store.episodes import new_id

_visit = ContextVar["Visit"]("visit")


class Visit:
    """One person's coroutine. It runs only inside `resume`, and only until it next pauses."""

    def __init__(self, work: Coroutine[Any, Any, None]) -> None:
        self._go, self._paused = asyncio.Event(), asyncio.Event()
        self.task = asyncio.create_task(self._run(work))
        self.task.add_done_callback(lambda _: work.close())
        self.task.add_done_callback(lambda _: self._paused.set())

    async def _run(self, work: Coroutine[Any, Any, None]) -> None:
        _visit.set(self)
        await self._go.wait()
        await work

    async def resume(self) -> None:
        self._paused.clear()
        self._go.set()
        await self._paused.wait()
        if self.task.done():
            self.task.result()

    @staticmethod
    async def pause() -> None:
        """Wait for the next round."""
        visit = _visit.get()
        visit._go.clear()
        visit._paused.set()
        await visit._go.wait()


class _Starts(dict[str, Started]):
    """Takes the place of the matchmaker's edge, and keeps the episodes that it would have started."""

    def new_episode(self) -> str:
        return new_id("e")

    def start(self, id: str, started: Started, gateways: object) -> None:
        self[id] = started

    def trouble(self) -> None:
        return None


class AdmissionInRounds(Admission):
    def __init__(self, context: Context) -> None:
        self._starts = _Starts()
        super().__init__(context, cast(Edge, self._starts), LoadMonitor(1))

    @property
    def waiting(self) -> list[Applicant]:
        return list(self._waiting)

    async def ask(self, applicant: Applicant, seconds_left: float, hang_up: HangUp | None = None) -> bool:
        self._waiting.add(applicant)
        await Visit.pause()
        self._waiting.discard(applicant)
        return True

    async def is_full(self, procedure: Procedure, mode: Mode) -> bool:
        self._full.clear()  # An answer that is a second old would depend on the machine's speed.
        return await super().is_full(procedure, mode)

    async def round(self) -> dict[str, Started]:
        """Seat whoever can be seated, and return the new episodes."""
        self._arrived.set()
        await self.admit()
        new = dict(self._starts)
        self._starts.clear()
        return new
