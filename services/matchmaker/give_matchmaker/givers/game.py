"""One game as its giver is told it: the system's share, with the conversation so far and the plan."""

import asyncio
import time
from collections import deque

import msgspec
from msgspec.structs import replace

from give import World
from give_matchmaker.frames import Frames
from give_schemas import hunt
from give_schemas.base import Refusal
from give_schemas.browser import Shown, Update
from give_schemas.bus import Attached, Projected
from give_schemas.episode import Limits, Started
from give_schemas.giver import FromGiver, Opening, Plan, Step
from give_service.edge import Edge
from give_tasks.hunt.planner import TooComplexError

MAX_CONVERSATION = 200
MAX_STEPS = 200
RECORDS_AT_ONCE = 2_000
MAX_UNSENT = 1_000
"""Updates that may gather while the log is being read. Past that the socket is closed."""
CONVERSATION = ("instructed", "said", "help_requested")
NOT_ACTIONS = ("status", "pointer_refused")


class GiverEpisode:
    """It listens to the link, which may not wait; `relay` does whatever takes time."""

    def __init__(
        self, edge: Edge, episode: str, holder: str, frames: Frames[FromGiver], patience: float
    ) -> None:
        self.episode = episode
        self.paired_at = time.time()
        self.ending: str | None = None
        """The code with which the link has closed."""
        self._edge = edge
        self._frames = frames
        self._unsent: deque[Attached | Update] = deque()
        self._news = asyncio.Event()
        self._plan: Plan | None = None
        self._patience = patience
        self._unanswered_since: float | None = None
        self.link = edge.attach(episode, "system", holder, self)

    def attached(self, snapshot: Attached) -> None:
        self._unanswered_since = None if snapshot.key else snapshot.at
        self._put(snapshot)

    def updated(self, events: list[Projected], acked: int | None, refusals: list[Refusal]) -> None:
        self._put(Update([Shown(each.seq, each.at, each.event) for each in events], acked or 0, refusals))
        if acked is not None:
            self._unanswered_since = None
        for event in events:
            self._mind_silence(event)

    def _mind_silence(self, event: Projected) -> None:
        """For one who has walked off and left the page open. A status comes each second of the game."""
        if self.link.away:  # Nobody is waiting for an answer.
            self._unanswered_since = None
        elif self._unanswered_since is None:
            self._unanswered_since = None if event.type in NOT_ACTIONS else event.at
        elif event.at - self._unanswered_since > self._patience:
            self._unanswered_since = None
            self.link.abort("system_failed", f"The giver was silent for {self._patience:g} s.")

    def closed(self, code: str) -> None:
        self.ending = code
        self._news.set()

    def _put(self, news: Attached | Update) -> None:
        if len(self._unsent) >= MAX_UNSENT:
            self._frames.socket.close()
        else:
            self._unsent.append(news)
            self._news.set()

    async def relay(self) -> None:
        """Returns once the link has closed, and all that it brought has been sent."""
        view = planned = None
        while self._unsent or not self.ending:
            await self._news.wait()
            self._news.clear()
            while self._unsent:
                if isinstance(news := self._unsent.popleft(), Attached):
                    view = await self._open(news)
                else:
                    self._frames.say(news)
                    view = view and _after(view, news.events)
            if view and view is not planned and not self.ending:
                planned = view
                self._advise(await asyncio.to_thread(_plan, view))

    async def _open(self, snapshot: Attached) -> hunt.SystemView:
        conversation: deque[Shown] = deque(maxlen=MAX_CONVERSATION)
        limits = Limits()
        for after in range(0, snapshot.seq, RECORDS_AT_ONCE):
            upto = min(snapshot.seq, after + RECORDS_AT_ONCE)
            for record in await self._edge.read(self.episode, after, upto):
                if record.seq == 1:
                    limits = msgspec.json.decode(record.data, type=Started).limits
                elif record.type in CONVERSATION:
                    conversation.append(Shown(record.seq, record.at, record.data))
        # One stranger is not shown what another has answered.
        view = replace(msgspec.json.decode(snapshot.view, type=hunt.SystemView), player_answers={})
        shown = msgspec.Raw(msgspec.json.encode(view))
        game = (self.episode, snapshot.seq, snapshot.at, limits.seconds, shown, snapshot.key)
        self._frames.say(Opening(*game, [*conversation], limits.away_seconds))
        return view

    def _advise(self, plan: Plan) -> None:
        if plan != self._plan:
            self._plan = plan
            self._frames.say(plan)


class _Change(msgspec.Struct):
    """What any event may say of the game's state."""

    type: str
    pose: hunt.Pose | None = None
    situation: hunt.Situation | None = None
    code_progress: int | None = None


def _after(view: hunt.SystemView, events: list[Shown]) -> hunt.SystemView:
    """A status follows each move that can change the plan, so smaller ones are passed over."""
    for shown in events:
        change = msgspec.json.decode(shown.event, type=_Change)
        if change.situation:
            view = replace(view, situation=change.situation, code_progress=change.code_progress or 0)
        elif change.type == "status" and change.pose and change.pose != view.situation.pose:
            view = replace(view, situation=replace(view.situation, pose=change.pose))
    return view


def _plan(view: hunt.SystemView) -> Plan:
    try:
        actions = World(view.world, view.situation, view.code_progress).plan(allow_backward=False)
    except TooComplexError:  # The giver can go on without advice.
        actions = []
    return Plan([Step(each.kind, each.target, each.after) for each in actions[:MAX_STEPS]])
