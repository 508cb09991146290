"""One episode as a human giver is told it: their seat's share, and the advice of the task's `Aid`."""

import asyncio
import time
from collections import deque

import msgspec

from give_core.aid import Aid
from give_matchmaker.frames import Frames
from give_plugins.registry import rules_of
from give_schemas.base import Refusal, Role
from give_schemas.browser import Frame, Shown, Update
from give_schemas.bus import Attached, Projected
from give_schemas.episode import Started
from give_schemas.giver import FromGiver, Opening
from give_service.edge import Edge

MAX_CONVERSATION = 200
RECORDS_AT_ONCE = 2_000
MAX_UNSENT = 1_000
"""Updates that may gather while the log is being read. Past that the socket is closed."""


class GiverEpisode:
    """It listens to the link, which may not wait; `relay` does whatever takes time."""

    def __init__(
        self,
        edge: Edge,
        episode: str,
        seat: Role,
        holder: str,
        frames: Frames[FromGiver],
        aid: Aid,
        patience: float,
    ) -> None:
        self.episode = episode
        self.paired_at = time.time()
        self.ending: str | None = None
        """The code with which the link has closed."""
        self._edge = edge
        self._frames = frames
        self._unsent: deque[Attached | Update] = deque()
        self._changed = asyncio.Event()
        self._aid = aid
        self._advice: Frame | None = None
        self._patience = patience
        self._unanswered_since: float | None = None
        self.link = edge.attach(episode, seat, holder, self)

    def attached(self, snapshot: Attached) -> None:
        due = not snapshot.key and self._aid.needs_answer("started")
        self._unanswered_since = snapshot.at if due else None
        self._put(snapshot)

    def updated(self, events: list[Projected], acked: int | None, refusals: list[Refusal]) -> None:
        self._put(Update([Shown(each.seq, each.at, each.event) for each in events], acked or 0, refusals))
        if acked is not None:
            self._unanswered_since = None
        for event in events:
            self._mind_silence(event)

    def _mind_silence(self, event: Projected) -> None:
        """End the episode of a giver who has walked off and left the page open."""
        if self.link.away:  # Nobody is waiting for an answer.
            self._unanswered_since = None
        elif self._unanswered_since is None:
            self._unanswered_since = event.at if self._aid.needs_answer(event.type) else None
        elif event.at - self._unanswered_since > self._patience:
            self._unanswered_since = None
            self.link.abort("system_failed", f"The giver was silent for {self._patience:g} s.")

    def closed(self, code: str) -> None:
        self.ending = code
        self._changed.set()

    def _put(self, message: Attached | Update) -> None:
        if len(self._unsent) >= MAX_UNSENT:
            self._frames.socket.close()
        else:
            self._unsent.append(message)
            self._changed.set()

    async def relay(self) -> None:
        """Returns once the link has closed, and all that it brought has been sent."""
        opened = False
        while self._unsent or not self.ending:
            await self._changed.wait()
            self._changed.clear()
            while self._unsent:
                if isinstance(message := self._unsent.popleft(), Attached):
                    await self._open(message)
                    opened = True
                else:
                    self._frames.say(message)
                    if opened:
                        self._aid.follow(message.events)
            if opened and not self.ending:
                self._advise(await asyncio.to_thread(self._aid.advice))

    async def _open(self, snapshot: Attached) -> None:
        (first,) = await self._edge.read(self.episode, 0, 1)
        started = msgspec.json.decode(first.data, type=Started)
        rules, seat, limits = rules_of(started.task), self.link.role, started.limits
        conversation: deque[Shown] = deque(maxlen=MAX_CONVERSATION)
        for after in range(1, snapshot.seq if self._aid.conversation else 1, RECORDS_AT_ONCE):
            upto = min(snapshot.seq, after + RECORDS_AT_ONCE)
            for record in await self._edge.read(self.episode, after, upto):
                event = rules.event(record) if record.type in self._aid.conversation else None
                own = event if record.seat in (None, seat) else None  # A seat is not sent its own words.
                if event and (shown := rules.task.project(event, seat) or own):
                    conversation.append(Shown(record.seq, record.at, msgspec.Raw(msgspec.json.encode(shown))))
        view = self._aid.opened(snapshot.view)
        game = (self.episode, snapshot.seq, snapshot.at, limits.seconds, view, snapshot.key)
        self._frames.say(Opening(*game, [*conversation], limits.away_seconds))

    def _advise(self, advice: Frame | None) -> None:
        if advice and advice != self._advice:
            self._advice = advice
            self._frames.say(advice)
