"""Watches the player, and speaks when an instruction is done, has gone wrong or was not understood."""

from collections import deque
from pathlib import Path

from give import Action, Direction, Orientation, Position, Updates, Utterance, World
from give.geometry import TROPHY, Tile
from give_agents.guide import REMINDERS, Guide, alarm_buttons, source_version
from give_agents.landmark import wording
from give_agents.landmark.answers import answer, reworded
from give_agents.landmark.choice import Use, Walk, choose, stance_in
from give_agents.landmark.pointing import arrow_for
from give_agents.landmark.questions import understand
from give_agents.landmark.routes import Leg, Routes, Stance, routes_to
from give_agents.landmark.stretches import choose_stretch
from give_agents.landmark.watch import Cue, Halt, Watch
from give_agents.versions import as_released

MOST_TURNS_IN_A_ROW = 3
"""A player on their own way to an object who turns more often than this is taken to be looking for it."""


class Landmark(Guide):
    """Gives a stretch of the way at a time, and describes each button as soon as it can be told apart."""

    version = as_released(source_version(Path(__file__).parent.glob("*.py")))

    _target: str
    _routes: Routes
    _asked: Walk | Use

    def __init__(self) -> None:
        super().__init__()
        self._before = self.world
        """The world before the event being handled."""
        self._later: deque[str] = deque()
        """The objects to use after the target, in order."""
        self._expected: list[Stance] = []
        """What is left of the leg that was asked for."""
        self._lead = False
        self._turns = 0
        self._help_requests = 0
        self._warned_of: set[Tile] = set()
        """The armed tiles pointed out on the way to this target."""
        self._called_safe: set[Tile] = set()
        self._presses = 0
        self._watch = Watch(self.world) if self.options.movement == "free" else None
        self._looked_from: set[Tile] = set()
        """Where the player has been sent looking on the way to this target. Once is enough."""

    async def connection_established(self) -> None:
        if await self._replan():
            await self._instruct(wording.GREETING)

    async def handle_pose(self, position: Position, orientation: Orientation) -> None:
        if not self._watch or self.stuck or self.alarm_sounded():
            return
        self._before = self.world
        if not self._watch.is_reacting(self.now):
            self.notice_activity()
        if cue := self._watch.moved(self.world, self.now):
            await self._take_cue(cue)
        elif self._watch.done_on and self._holds_at_rest():
            await self._instruct()

    async def handle_status_information(
        self, position: Position, orientation: Orientation, visible_objects: tuple[str, ...]
    ) -> None:
        if self._watch and not self.stuck and not self.alarm_sounded():
            await self._take_cue(self._watch.waited(self.world, self.now))
        await super().handle_status_information(position, orientation, visible_objects)

    async def handle_move_turn_action(self, direction: Direction) -> None:
        if self._watch:
            return
        previous, self._before = stance_in(self._before), self.world
        stance = stance_in(self._before)
        if self.stuck or (self._before.situation.armed_tiles and self.alarm_sounded()):
            return
        self.notice_activity()
        if self.said.startswith(wording.STOP):
            # The warning was true of the last stance alone, so it must leave the screen.
            await self._instruct("" if stance in self._expected else self._correction(previous, stance))
        elif isinstance(self._asked, Use) and not self._asked.there:
            await self._watch_approach(previous, stance, self._asked)
        elif stance in self._expected:
            del self._expected[: self._expected.index(stance) + 1]
            if not self._expected:
                await self._instruct()
        else:
            await self._instruct(self._correction(previous, stance))

    async def handle_action(self, action: Action, updates: Updates) -> None:
        before, self._before = self._before, self.world
        if self.stuck or action.kind == "take" or self.alarm_sounded(action.target):
            return
        self.notice_activity()
        if action.target == self._target:
            self._aim_at_next()
            praise = wording.PRAISE[self._presses % len(wording.PRAISE)]
            self._presses += 1
            opening = wording.outcome(before, self.world) or praise
            await self._instruct(opening, again=action.target == self._target)
        elif await self._replan():
            self._lead = True
            await self._instruct(wording.mistake(before, self.world))

    async def handle_did_not_understand(self) -> None:
        """Ask for less, in other words. Every second time, name the control to use."""
        if self.stuck:
            await self.apologise()
            return
        self.notice_activity()
        self._lead = True
        name_control = self._help_requests % 2 == 1
        self._help_requests += 1
        asked = self._choose(self.world)
        if isinstance(asked, Walk) and self._watch:
            text = wording.steer_simply(asked, name_control=name_control)
        elif isinstance(asked, Walk):
            leg = asked.leg
            asked = Walk(Leg(leg.start, leg.turn, 0 if leg.turn else leg.steps))
            text = wording.direct_simply(asked.leg, name_control=name_control)
        else:
            text = wording.request_simply(self._target, self.world.layout, name_control=name_control)
        await self._ask(asked, text)

    async def handle_utterance(self, utterance: Utterance) -> None:
        """Answer, and say what to do now, since the answer takes the last instruction off the screen."""
        reply = None if self.stuck else answer(understand(utterance), self.world, self._routes, self._target)
        if reply is None or reply.simplify:
            await self.handle_did_not_understand()
            return
        self.notice_activity()
        self._lead |= reply.lead
        await self._instruct(reworded(reply.text) if self.said.startswith(reply.text) else reply.text)

    async def remind(self, opening: str) -> None:
        # A player who is idle once may have looked away. One who stops half-way, or stays idle, is lost.
        self._lead |= not opening or self.said.startswith(REMINDERS)
        await self._instruct(opening)

    async def _replan(self) -> bool:
        """Aim for the first object that a shortest plan uses. Return whether there is a plan."""
        plan = await self.plan(allow_backward=False)
        self._later = deque(action.target for action in plan if action.target)
        if plan:
            self._aim_at_next()
        else:
            await self.apologise()
        return bool(plan)

    def _aim_at_next(self) -> None:
        target = self._later.popleft()
        layout, situation = self.world.layout, self.world.situation
        place = layout.scene.safe if target == TROPHY else layout.buttons[target]
        self._target = target
        self._routes = routes_to(
            layout.bare, situation.open_doors, situation.armed_tiles, Stance(place.tile, place.wall)
        )
        self._lead = False
        self._warned_of.clear()
        self._looked_from.clear()

    def _choose(self, world: World) -> Walk | Use:
        if not self._watch:
            return choose(world, self._routes, self._target, lead=self._lead)
        look = world.tile not in self._looked_from
        return choose_stretch(world, self._routes, self._target, lead=self._lead, look=look)

    def _holds_at_rest(self) -> bool:
        """Whether what there is to say now will still be right when the player has stopped to read it."""
        if not isinstance(self._asked, Walk) or not self._asked.rest:
            return False
        now, then = (self._choose(world) for world in (self.world, self.world.at(self._asked.rest)))
        return now.words == then.words if isinstance(now, Walk) and isinstance(then, Walk) else now == then

    async def _take_cue(self, cue: Cue | Halt | None) -> None:
        if isinstance(cue, Halt):
            await self.say(cue.text)
        elif cue:
            self._lead |= cue.lead
            await self._instruct(cue.opening)

    async def _watch_approach(self, previous: Stance, stance: Stance, use: Use) -> None:
        """Leave alone a player who is on a direct way to the object described, and lead any other."""
        goal = self._routes.goal
        if stance == goal:
            if not use.description.lasting or self._risky_press():
                await self._instruct(wording.ARRIVED)
            else:
                self._asked, self._expected = use._replace(there=True), []
            return
        self._turns = self._turns + 1 if stance.tile == previous.tile else 0
        if _apart(stance.tile, goal.tile) > _apart(previous.tile, goal.tile):
            opening = self._correction(previous, stance)
        elif self._faces_lookalike(stance):
            opening = wording.WRONG_PLACE
        elif self._turns > MOST_TURNS_IN_A_ROW:
            opening = ""
        else:
            return
        self._lead = True
        await self._instruct(opening)

    def _correction(self, previous: Stance, stance: Stance) -> str:
        routes = self._routes
        if routes.faces_alarm(stance):
            return wording.STOP
        if routes.distance(stance) < routes.distance(previous):
            return ""
        if stance == previous.stepped() and self._has_walked(previous):
            return wording.TOO_FAR
        return wording.WRONG_WAY[self.said.startswith(wording.WRONG_WAY[0])]

    def _has_walked(self, stance: Stance) -> bool:
        """Whether this stance ends the straight that was asked for."""
        return (
            isinstance(self._asked, Walk)
            and self._asked.leg.steps > 0
            and stance == self._asked.leg.walk()[-1]
        )

    def _faces_lookalike(self, stance: Stance) -> bool:
        layout = self.world.layout
        target = layout.buttons.get(self._target)
        return target is not None and any(
            other.colour == target.colour for other in layout.buttons_on(*stance)
        )

    def _risky_press(self) -> bool:
        group = self.world.layout.buttons_on(*self._routes.goal)
        return not alarm_buttons(self.world).isdisjoint(button.id for button in group)

    async def _instruct(self, opening: str = "", *, again: bool = False) -> None:
        asked = self._choose(self.world)
        text = (
            wording.direct(asked)
            if isinstance(asked, Walk)
            else wording.request(asked, self._target, again=again)
        )
        await self._ask(asked, text, opening)

    async def _ask(self, asked: Walk | Use, text: str, opening: str = "") -> None:
        self._asked, self._turns = asked, 0
        if self._watch:
            self._watch.expect(asked, self._routes, self.world, self.now)
            if isinstance(asked, Walk) and asked.until == "facing":
                self._looked_from.add(self.world.tile)
        self._expected = asked.leg.stances()[1:] if isinstance(asked, Walk) else []
        warning = "" if opening == wording.STOP else self._warning(asked)
        if text in self.said and " ".join(filter(None, (opening, text, warning))) == self.said:
            # The text must change, or the player may not notice that there is a new instruction.
            opening = "Once more:"
        target = self._target if isinstance(asked, Use) else None
        arrow = arrow_for(asked, self._routes) if self.options.arrows else None
        await self.say(opening, text, warning, refers_to=target, arrow=arrow, highlight=target)

    def _warning(self, asked: Walk | Use) -> str:
        routes, layout = self._routes, self._routes.layout
        if isinstance(asked, Use):
            warn = asked.there and self._risky_press() and not self.said.endswith(wording.NOT_THE_OTHERS)
            return wording.NOT_THE_OTHERS if warn else ""
        if not layout.alarm_tiles:
            return ""
        walk = asked.leg.walk()
        if asked.leg.steps > 0 and routes.faces_alarm(walk[-1]):
            return wording.KEEP_OFF if self._watch else wording.NO_FURTHER
        tiles = [stance.tile for stance in walk[1:]]
        passed = {alarm for tile in tiles for alarm in routes.alarms_beside(tile)}
        if passed - self._warned_of:
            self._warned_of |= passed
            return wording.KEEP_OFF
        crossed = {tile for tile in tiles if layout.alarm_at(tile)}
        if crossed - self._called_safe:
            self._called_safe |= crossed
            return wording.SAFE_TO_CROSS
        return ""


def _apart(one: Tile, other: Tile) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
