"""Whether the player pressed the button that was meant, by two rules that share nothing but the presses."""

from msgspec.structs import replace

from give_schemas import hunt
from give_tasks.hunt.mechanics import mechanics
from give_tasks.hunt.planner import TooComplexError, plan


class References:
    """Is told, in order, of each instruction that is shown and of each press."""

    def __init__(self, world: hunt.World) -> None:
        self._mechanics = mechanics(world)
        self._situation, self._code = world.start, 0
        self._instructed = False
        self._named: str | None = None
        self._presses = 0
        self._by_plan: list[bool] | None = []
        self._by_name: list[bool] = []

    def show(self, instruction: hunt.Instructed) -> None:
        self._instructed = True
        if instruction.refers_to is not None:
            is_button = instruction.refers_to in self._mechanics.layout.buttons
            self._named = instruction.refers_to if is_button else None

    def press(self, event: hunt.Pressed) -> None:
        code = self._code if event.code_progress is None else event.code_progress
        if self._instructed:
            self._presses += 1
            if self._named:
                self._by_name.append(event.button == self._named)
            try:
                self._judge(event, code)
            except TooComplexError:
                self._by_plan = None
        self._situation, self._code, self._named = event.situation, code, None

    def parts(self) -> dict[str, tuple[int, int]]:
        by_plan = self._by_plan or []
        return {
            "references": (sum(by_plan), len(by_plan)),
            "declared_references": (sum(self._by_name), len(self._by_name)),
            "declared_coverage": (len(self._by_name), self._presses),
        }

    def _judge(self, event: hunt.Pressed, code: int) -> None:
        """Lengths are compared, and not buttons, so that any of several shortest plans is right."""
        if self._by_plan is None:
            return
        world, there = self._mechanics.world, replace(self._situation, pose=event.situation.pose)
        if (before := plan(world, there, self._code)) is None:
            return
        alarm = self._mechanics.press(there, self._code, event.button).alarm
        after = None if alarm else plan(world, event.situation, code)
        self._by_plan.append(after is not None and len(after) < len(before))
