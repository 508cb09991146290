"""Small random worlds, and a game to play in them without any service."""

import math

from hypothesis import strategies as st

from give_core.task import RefusedError
from give_schemas import hunt
from give_schemas.episode import Ended
from give_schemas.hunt import HuntConfig, HuntOptions, Move, Press, Take, Turn, Walk
from give_tasks.hunt import planner, worldfile
from give_tasks.hunt.geometry import side_of, tile_of
from give_tasks.hunt.rules import Hunt
from give_tasks.hunt.waypoints import waypoints
from give_tasks.hunt.worlds import load_world
from tests.support.seats import seat_of

HUNT = Hunt()
FORWARD, BACKWARD, LEFT, RIGHT = Move("forward"), Move("backward"), Turn("left"), Turn("right")

_WALLS = [
    "0,0 west",
    "0,0 south",
    "1,0 south",
    "0,1 north",
    "2,0 south",
    "3,0 east",
    "3,1 north",
    "2,1 north",
]
_EFFECTS = [
    "open d1",
    "close d1",
    "toggle d1",
    "toggle d2",
    "arm a1",
    "disarm a1",
    "toggle a1",
    "move picture",
]
HALL = """
world hall
2 | a a a a b b
1 | a a a a b b
0 | a a a a b b
start 0,0 north
door d1 3,0 east open
alarm a1 2,2 armed
safe 5,2 north
button b1 red 3,0 south: toggle d1
button b2 blue 2,2 north: move picture
button b3 green 0,1 west: disarm a1
button b4 white 4,0 south
code b4
"""
OUT = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


@st.composite
def small_worlds(draw):
    """Two rooms of four tiles, wired at random. Some cannot be won."""
    choose = lambda *options: draw(st.sampled_from(options))  # noqa: E731
    walls = draw(st.permutations(_WALLS))
    lines = [
        "world small\n1 | a a b b\n0 | a a b b\nstart 0,0 north",
        f"door d1 1,0 east {choose('open', 'closed')}",
        f"door d2 2,1 west {choose('open', 'closed')}",
        f"alarm a1 {choose('1,0', '2,0', '2,1', '3,1')} {choose('armed', 'disarmed')}",
        f"safe {walls[0]}",
        f"button b1 red {walls[1]}: move picture",
        "code " + " ".join(draw(st.lists(st.sampled_from(["b2", "b3", "b4"]), min_size=1, max_size=3))),
    ]
    for number in range(2, 6):
        effects = draw(st.lists(st.sampled_from(_EFFECTS + ["alarm"] * (number > 3)), max_size=2))
        lines.append(f"button b{number} blue {walls[number]}{': ' if effects else ''}{', '.join(effects)}")
    return worldfile.parse("\n".join(lines))


class Play:
    """One game. `log` has each event with its time."""

    def __init__(self, world="classic", **config):
        self.world = load_world(world) if isinstance(world, str) else world
        self.config = HuntConfig(self.world, **config)
        self.state = HUNT.start(self.config, 0)
        self.now = 0.0
        self.log = []

    @property
    def outcome(self):
        return next((event.outcome for event, _ in self.log[-1:] if isinstance(event, Ended)), None)

    def do(self, *commands):
        """Returns the events of the last command."""
        for command in commands:
            self.state, events = HUNT.step(self.state, seat_of(HUNT, command), command, self.now)
            self.log += [(event, self.now) for event in events]
        return list(events)

    def attempt(self, command):
        try:
            return self.do(command)
        except RefusedError:
            return []

    def plan(self, allow_backward=True):
        return planner.plan(self.world, self.state.situation, self.state.code_progress, allow_backward)

    def walk_to(self, tile, facing):
        for action in planner.route(self.world, self.state.situation, tile):
            self.do(action)
        while side_of(self.state.situation.pose.heading) != facing:
            self.do(RIGHT)

    def press(self, *buttons):
        for button in buttons:
            self.walk_to(*self.state.mechanics.layout.places[button])
            events = self.do(Press(button))
        return events


def actions_at(state):
    """Every action that might be allowed now."""
    pose = state.situation.pose
    buttons = state.mechanics.layout.buttons_on(tile_of(pose), side_of(pose.heading))
    return [FORWARD, BACKWARD, LEFT, RIGHT, Take(), *(Press(button.id) for button in buttons)]


class Roam(Play):
    def __init__(self, world=None, **config):
        super().__init__(world or worldfile.parse(HALL), options=HuntOptions(movement="free"), **config)

    @property
    def pose(self):
        return self.state.situation.pose

    @property
    def at(self):
        return self.pose.x, self.pose.y

    @property
    def instruction(self):
        return self.state.progress.instructions[-1].text

    def walk(self, *path, heading=0.0, after=1.0):
        self.now += after
        return self.do(Walk(heading, path))

    def go(self, *points, heading=0.0):
        for point in points:
            for _ in range(math.ceil(math.dist(self.at, point) / 0.4)):
                if not self.outcome:
                    self.walk(point, heading=heading, after=0.2)

    def use_next(self):
        """Go by the waypoints to the plan's next press or take, and do it."""
        use = next(action for action in self.plan() if isinstance(action, Press | Take))
        wall = self.state.mechanics.layout.places[getattr(use, "button", hunt.TROPHY)].wall
        self.go(*waypoints(self.world, self.state.situation, self.state.code_progress))
        self.walk(heading=90.0 * list(OUT).index(wall))
        self.do(use)
