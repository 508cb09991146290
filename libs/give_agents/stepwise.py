"""The `stepwise` baseline."""

from collections import deque

from give import Action, Direction, Updates
from give_agents.guide import Guide, button_noun

MOVES = {
    "forward": ("Go one step forward.", "Go another step forward."),
    "left": ("Turn left.", "Turn left again."),
    "right": ("Turn right.", "Turn right again."),
}
"""Each move's wording, and the one to use if that is on the screen already."""
CONTROLS = {
    "forward": "Use the up arrow, just once.",
    "left": "Use the left arrow, just once.",
    "right": "Use the right arrow, just once.",
    "press": "Click or tap it.",
    "take": "Click or tap it.",
}


class Stepwise(Guide):
    """Names the next action of a shortest plan, one action in each instruction."""

    def __init__(self) -> None:
        super().__init__()
        self._steps: deque[Action] = deque()

    async def connection_established(self) -> None:
        await self._replan()

    async def handle_move_turn_action(self, direction: Direction) -> None:
        if not self.stuck and not self.alarm_sounded():
            await self._follow(direction, None)

    async def handle_action(self, action: Action, updates: Updates) -> None:
        if action.kind != "take" and not self.alarm_sounded(action.target):
            await self._follow(action.kind, action.target)

    async def handle_did_not_understand(self) -> None:
        self.notice_activity()
        if self.stuck:
            await self.apologise()
            return
        hint = CONTROLS[self._steps[0].kind]
        if self.said.endswith(hint):
            await self._instruct("There is only one thing to do.")
        else:
            await self._instruct(closing=hint)

    async def remind(self, opening: str) -> None:
        await self._instruct(opening)

    async def _follow(self, kind: str, target: str | None) -> None:
        self.notice_activity()
        if self._steps and (self._steps[0].kind, self._steps[0].target) == (kind, target):
            self._steps.popleft()
            await self._instruct(again=(self._steps[0].kind, self._steps[0].target) == (kind, target))
        else:
            await self._replan()

    async def _replan(self) -> None:
        self._steps = deque(await self.plan(allow_backward=False))
        if self._steps:
            self.stuck = False
            await self._instruct()
        elif not self.stuck:
            await self.apologise()

    async def _instruct(self, opening: str = "", closing: str = "", *, again: bool = False) -> None:
        step, layout = self._steps[0], self.world.layout
        if step.kind == "take":
            plain = repeated = "Take the trophy."
        elif step.target:
            plain = f"Press the {button_noun(layout.buttons[step.target], layout)} in front of you."
            repeated = plain.replace(".", " again.")
        else:
            plain, repeated = MOVES[step.kind]
        # The text must change, or the player may not notice that there is a new instruction.
        text = repeated if again and self.said != repeated else plain
        if text == self.said and not (opening or closing):
            opening = "Not quite."
        await self.say(opening, text, closing, refers_to=step.target)
