"""Shows a human giver a shortest safe way to win."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from give_core.aid import Aid
from give_schemas import hunt
from give_schemas.browser import Shown
from give_schemas.giver import Plan, Step
from give_tasks.hunt.planner import TooComplexError
from give_tasks.hunt.sdk.world import World

MAX_STEPS = 200


class _Change(msgspec.Struct):
    """What any event may say of the game's state."""

    type: str
    pose: hunt.Pose | None = None
    situation: hunt.Situation | None = None
    code_progress: int | None = None


class PlanAid(Aid):
    conversation = ("instructed", "said", "help_requested")

    _view: hunt.SystemView
    _planned: hunt.SystemView | None = None

    def opened(self, view: msgspec.Raw) -> msgspec.Raw:
        """Leave the player's answers out: one stranger is not shown what another has answered."""
        self._view = replace(msgspec.json.decode(view, type=hunt.SystemView), player_answers={})
        return msgspec.Raw(msgspec.json.encode(self._view))

    def follow(self, events: Sequence[Shown]) -> None:
        """A status follows each move that can change the plan, so smaller moves are passed over."""
        for shown in events:
            change, view = msgspec.json.decode(shown.event, type=_Change), self._view
            if change.situation:
                self._view = replace(
                    view, situation=change.situation, code_progress=change.code_progress or 0
                )
            elif change.type == "status" and change.pose and change.pose != view.situation.pose:
                self._view = replace(view, situation=replace(view.situation, pose=change.pose))

    def advice(self) -> Plan | None:
        if (view := self._view) is self._planned:
            return None
        self._planned = view
        try:
            actions = World(view.world, view.situation, view.code_progress).plan(allow_backward=False)
        except TooComplexError:  # The giver can go on without advice.
            actions = []
        return Plan([Step(each.kind, each.target, each.after) for each in actions[:MAX_STEPS]])

    def needs_answer(self, type: str) -> bool:
        return type not in ("status", "pointer_refused")
