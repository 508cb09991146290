"""One simulated player, who times the instruction that answers each action."""

import asyncio
from collections import Counter
from itertools import cycle
from time import perf_counter
from typing import NamedTuple

import msgspec

from give_schemas import browser
from give_schemas.base import Refusal
from give_schemas.episode import Quit
from give_schemas.hunt import Display, Move, Pose, Turn
from give_tasks.hunt.commands.bench.client import BusyError, EpisodeSocket, Visitor

CIRCUIT = (Move("forward"), Turn("right"))
"""Round a square of four tiles, which is legal for ever from the start of `classic`."""


class SeenEvent(msgspec.Struct):
    type: str = "instructed"
    number: int = 0
    text: str = ""
    outcome: str = ""
    pose: Pose | None = None


class _View(msgspec.Struct):
    instructions: list[SeenEvent] = []


_decode_event = msgspec.json.Decoder(SeenEvent).decode


class RoundTrip(NamedTuple):
    due: float
    answered: float


class BenchPlayer:
    rate = 1
    """How many times a second `act` is due."""

    def __init__(self, problems: Counter[str]) -> None:
        self.socket: EpisodeSocket | None = None
        self.greeted = asyncio.Event()
        self.ended = asyncio.Event()
        self.round_trips: list[RoundTrip] = []
        """The measured actions that have been answered."""
        self.awaited: dict[int, float | None] = {}
        """By command number: when each action without an answer was due, or None if it is not measured."""
        self.missed: list[float] = []
        """When the measured actions were due that were refused, or could not be sent."""
        self.confirmations: list[RoundTrip] = []
        """In free movement, the measured poses that the world has confirmed."""
        self._problems = problems
        self._actions = cycle(CIRCUIT)
        self._answers = 0

    async def arrive(self, url: str, study: str) -> None:
        """Return once the first instruction is here."""
        visitor = Visitor(url)
        while self.socket is None:
            try:
                self.socket = await visitor.enter(await visitor.arrive(study), self.receive)
            except BusyError:
                self._problems["a request was answered with 503, and tried again"] += 1
                await asyncio.sleep(1)
        await self.greeted.wait()

    @property
    def connected(self) -> bool:
        return self.socket is not None and not self.socket.closed.is_set() and not self.ended.is_set()

    def act(self, due: float | None) -> None:
        """Make the next action, whether or not the last has been answered. `due` has it measured."""
        if self.socket and self.connected and self.greeted.is_set():
            self.awaited[self.socket.do(next(self._actions))] = due
        elif due is not None and self.greeted.is_set():
            self.missed.append(due)

    @property
    def expecting(self) -> bool:
        return bool(self.awaited)

    def unconfirmed(self) -> list[float]:
        """List when the measured poses were due that the world has not confirmed, in free movement."""
        return []

    def unanswered(self) -> list[float]:
        return [*self.missed, *(due for due in self.awaited.values() if due is not None)]

    def quit(self) -> None:
        if self.socket and self.connected:
            self.socket.do(Quit())
        elif self.socket and not self.ended.is_set():
            self._problems["a socket closed early"] += 1

    def receive(self, frame: browser.ToBrowser) -> None:
        if isinstance(frame, browser.Update):
            for refusal in frame.refusals:
                self._refused(refusal)
            for shown in frame.events:
                self._see(_decode_event(shown.event))
        elif isinstance(frame, browser.Snapshot):
            for event in msgspec.json.decode(frame.view, type=_View).instructions:
                self._see(event)
        elif isinstance(frame, browser.Error) and not self.ended.is_set():
            self._problems[f"the socket reported an error: {frame.code}"] += 1

    def _refused(self, refusal: Refusal) -> None:
        self._problems[f"a command was refused: {refusal.code}"] += 1
        if (due := self.awaited.pop(refusal.n, None)) is not None:
            self.missed.append(due)

    def _see(self, event: SeenEvent) -> None:
        if event.type == "instructed":
            self._instructed(event, perf_counter())
        elif event.type == "ended":
            if event.outcome != "cancelled":
                self._problems[f"a game ended as {event.outcome}"] += 1
            self.ended.set()

    def _instructed(self, instruction: SeenEvent, now: float) -> None:
        assert self.socket
        self.socket.do(Display(instruction.number))
        self.greeted.set()
        answers = int(instruction.text.partition(".")[0])
        while self._answers < answers and self.awaited:
            self._answers += 1
            if (due := self.awaited.pop(next(iter(self.awaited)))) is None:
                continue
            if self._answers == answers:
                self.round_trips.append(RoundTrip(due, now))
            else:  # Its own instruction never came.
                self.missed.append(due)
