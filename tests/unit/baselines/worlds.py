"""Small worlds for the baselines' tests."""

from functools import cache
from random import Random
from typing import get_args

from give import World
from give.geometry import SIDES, Layout, pose_at
from give_schemas import hunt

GROUPS = [
    ["centre"],
    ["centre"],
    ["centre"],
    ["left", "right"],
    ["top", "bottom"],
    ["top-left", "top-right", "bottom"],
    ["top-left", "top-right", "bottom-left", "bottom-right"],
]


def room(name, west, south, width, depth):
    tiles = tuple((x, y) for x in range(west, west + width) for y in range(south, south + depth))
    return hunt.Room(name, name, tiles)


def one_room(
    *buttons, width=5, depth=5, start=(2, 0), alarms=(), armed=True, landmarks=(), effects=(), code=("b1",)
):
    """The player faces north, and the safe is behind them, already uncovered."""
    tiles = tuple(hunt.AlarmTile(f"a{n}", tile) for n, tile in enumerate(alarms))
    scene = hunt.Scene(
        (room("r", 0, 0, width, depth),),
        hunt.Edge(start, "south"),
        buttons=tuple(hunt.Button(f"b{n}", *button) for n, button in enumerate(buttons, 1)),
        alarm_tiles=tiles,
        landmarks=tuple(hunt.Landmark(kind, kind, tile, wall) for kind, tile, wall in landmarks),
    )
    situation = hunt.Situation(
        pose_at(start, "north"), (), tuple(t.id for t in tiles if armed), picture_aside=True
    )
    return hunt.World("one-room", scene, situation, tuple(hunt.Effect(*effect) for effect in effects), code)


@cache
def crowded(seed):
    """Three rooms with doors, alarms, furniture and many buttons of few colours. It can be won."""
    random = Random(seed)
    while not World(world := _draw(random)).plan():
        pass
    return world


def _draw(random):
    rooms = (room("r1", 0, 0, 5, 5), room("r2", 5, 0, 6, 5), room("r3", 3, 5, 7, 4))
    doors = (
        hunt.Door("d1", (4, random.randrange(5)), "east"),
        hunt.Door("d2", (random.randrange(5, 10), 4), "north"),
    )
    bare = Layout(hunt.Scene(rooms, hunt.Edge((3, 8), "north"), doors=doors))
    walls = [(tile, side) for tile in bare.tiles for side in SIDES if bare.has_wall(tile, side)]
    random.shuffle(walls)
    safe = hunt.Edge(*walls.pop())
    places = [(*wall, slot) for wall in walls[:22] for slot in random.choice(GROUPS)]
    colours = get_args(hunt.Colour)[: random.randint(2, 5)]
    buttons = tuple(
        hunt.Button(f"b{n}", tile, wall, random.choice(colours), slot)
        for n, (tile, wall, slot) in enumerate(places, 1)
    )
    kinds = get_args(hunt.LandmarkKind)
    furniture = tuple(hunt.Landmark(f"m{n}", random.choice(kinds), *w) for n, w in enumerate(walls[18:30]))
    start, *armed = random.sample(sorted(bare.tiles), 5)
    alarms = tuple(hunt.AlarmTile(f"a{n}", tile) for n, tile in enumerate(armed))
    names = random.sample([button.id for button in buttons], 11)
    wiring = [("toggle", "d1"), ("open", "d2"), ("move", "picture"), ("toggle", "a0"), ("alarm", None)]
    effects = tuple(hunt.Effect(names.pop(), *effect) for effect in wiring)
    scene = hunt.Scene(rooms, safe, (), doors, buttons, alarms, furniture)
    situation = hunt.Situation(pose_at(start, random.choice(SIDES)), (), tuple(a.id for a in alarms))
    return hunt.World("crowded", scene, situation, effects, tuple(names[:4]))
