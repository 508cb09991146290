"""The state of a game, and how events change it."""

from collections.abc import Iterable
from math import floor

from msgspec import Struct
from msgspec.structs import replace

from give_schemas import hunt
from give_schemas.base import Event
from give_schemas.episode import Ended
from give_tasks.hunt.body import SLACK_SECONDS, SPEED, shows_on_grid
from give_tasks.hunt.mechanics import Mechanics
from give_tasks.hunt.pointing import for_player
from give_tasks.hunt.talking import rested_after


class HuntProgress(Struct, frozen=True, omit_defaults=True):
    """All that changes during a game."""

    situation: hunt.Situation
    code_progress: int = 0
    instructions: tuple[hunt.Instructed, ...] = ()
    """The last two, as the player has them."""
    unprompted: int = 0
    """Steps, turns and presses since the last instruction."""
    status_due: float = 0.0
    lesson: hunt.LessonAdvanced | None = None
    over: bool = False
    rested_at: float = 0.0
    """When the player may again say a whole burst of things."""
    walked_until: float = -SLACK_SECONDS
    """Free movement: when the ground covered so far would have been covered at full speed."""

    @property
    def instruction_count(self) -> int:
        return self.instructions[-1].number if self.instructions else 0


class State(Struct, frozen=True):
    config: hunt.HuntConfig
    mechanics: Mechanics
    progress: HuntProgress

    @property
    def situation(self) -> hunt.Situation:
        return self.progress.situation

    @property
    def moves_freely(self) -> bool:
        return self.config.options.movement == "free"

    @property
    def code_progress(self) -> int:
        return self.progress.code_progress

    def after(self, events: Iterable[Event], at: float) -> "State":
        progress = self.progress
        for event in events:
            progress = _fold(progress, event, at)
        return self if progress is self.progress else State(self.config, self.mechanics, progress)


def _fold(now: HuntProgress, event: Event, at: float) -> HuntProgress:
    # The frequent events come first, since each `case` takes as long as five of these comparisons.
    if type(event) is hunt.Status:
        due = floor(at) + 1.0
        return now if due == now.status_due else replace(now, status_due=due)
    if type(event) is hunt.Moved or type(event) is hunt.Turned:
        return replace(now, situation=replace(now.situation, pose=event.pose), unprompted=now.unprompted + 1)
    if type(event) is hunt.Instructed:
        return replace(now, instructions=(*now.instructions[-1:], for_player(event)), unprompted=0)
    match event:
        case hunt.Walked():
            return replace(
                now,
                situation=replace(now.situation, pose=event.pose),
                unprompted=now.unprompted + shows_on_grid(event),
                walked_until=max(now.walked_until, at - SLACK_SECONDS) + event.distance / SPEED,
            )
        case hunt.Pressed():
            code = now.code_progress if event.code_progress is None else event.code_progress
            return replace(now, situation=event.situation, code_progress=code, unprompted=now.unprompted + 1)
        case hunt.Taken():
            return replace(now, situation=replace(now.situation, trophy_taken=True))
        case hunt.AlarmSounded():
            return replace(now, situation=replace(now.situation, pose=event.pose))
        case hunt.Said():
            return replace(now, rested_at=rested_after(now.rested_at, at))
        case hunt.LessonAdvanced():
            return replace(now, lesson=event)
        case Ended():
            return replace(now, over=True)
    return now
