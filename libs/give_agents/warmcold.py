"""The `warmcold` baseline."""

from pathlib import Path

from give import Action, Direction, Updates
from give.geometry import TROPHY
from give_agents.guide import Guide, source_version
from give_agents.landmark import routes
from give_agents.landmark.routes import Routes, Stance, routes_to
from give_agents.versions import as_released

OPENING = "I can only say warmer or colder."


class Warmcold(Guide):
    """Says after each action whether it brought the player nearer to winning, and nothing else."""

    version = as_released(source_version([Path(__file__), Path(routes.__file__)]))

    def __init__(self) -> None:
        super().__init__()
        self._routes: Routes | None = None
        self._target: str | None = None
        self._distance = 0
        self._verdict = ""

    async def connection_established(self) -> None:
        await self._replan()
        await self.say(OPENING)

    async def handle_move_turn_action(self, direction: Direction) -> None:
        if not self.alarm_sounded():
            before, self._distance = self._distance, self._measure()
            await self._judge(warmer=self._distance < before)

    async def handle_action(self, action: Action, updates: Updates) -> None:
        if action.kind != "take" and not self.alarm_sounded(action.target):
            wanted = self._target
            await self._replan()
            await self._judge(warmer=action.target == wanted)

    async def handle_did_not_understand(self) -> None:
        await self.remind("")

    async def remind(self, opening: str) -> None:
        # The text must change, or the player may not notice that there is a new instruction.
        text = self._verdict or OPENING
        await self.say(text.replace(".", "!") if text == self.said else text)

    async def _judge(self, *, warmer: bool) -> None:
        self.notice_activity()
        self._verdict = "Warmer." if warmer else "Colder."
        await self.remind("")

    async def _replan(self) -> None:
        plan = await self.plan(allow_backward=False)
        self._target = next((action.target for action in plan if action.target), None)
        self._routes = None
        if self._target:
            layout, situation = self.world.layout, self.world.situation
            place = layout.scene.safe if self._target == TROPHY else layout.buttons[self._target]
            goal = Stance(place.tile, place.wall)
            self._routes = routes_to(layout, situation.open_doors, situation.armed_tiles, goal)
        self._distance = self._measure()

    def _measure(self) -> int:
        """Return the steps and turns to the next object. In a game that cannot be won, nothing is warmer."""
        return (
            self._routes.distance(Stance(self.world.tile, self.world.orientation.name)) if self._routes else 0
        )
