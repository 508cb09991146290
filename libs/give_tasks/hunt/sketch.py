"""A labelled map of a world, in plain text."""

from collections import defaultdict
from textwrap import fill

from give_schemas.hunt import Side, Tile, World
from give_tasks.hunt.geometry import layout, side_of, tile_of

_ARROWS: dict[Side, str] = {"north": "^", "east": ">", "south": "v", "west": "<"}
_KEY = "^ > v < start    S safe    ! armed tile    _ disarmed tile    * furniture    b1+ several buttons"


def sketch(world: World) -> str:
    """The floor plan with north up, then a key, the wiring, and the objects of each room."""
    return "\n".join([world.name, *_plan(world), _KEY, "", *wiring(world), "", *_inventory(world)])


def wiring(world: World) -> list[str]:
    """A line for the code, and one for each button that has effects."""
    effects = defaultdict(list)
    for effect in world.effects:
        effects[effect.button].append(f"{effect.kind} {effect.target or ''}".rstrip())
    return [f"code: {' '.join(world.code)}", *(f"{name}: {', '.join(its)}" for name, its in effects.items())]


def _plan(world: World) -> list[str]:
    floor, contents = layout(world.scene), _contents(world)
    width = max(3, *map(len, contents.values()))
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*floor.tiles, strict=True))

    def edge(tile: Tile, side: Side, wall: str, closed: str, opened: str) -> str:
        if door := floor.door_at(tile, side):
            return opened if door.id in world.start.open_doors else closed
        return wall if floor.has_wall(tile, side) else " "

    def corner(x: int, y: int) -> str:
        """South-west of the tile."""
        across = any(edge((at, y), "south", *"---") != " " for at in (x - 1, x))
        upright = any(edge((x, at), "west", *"|||") != " " for at in (y - 1, y))
        return " -|+"[across + 2 * upright]

    lines = []
    for y in range(ys.stop, ys.start - 1, -1):
        columns = range(xs.start, xs.stop + 1)
        if y in ys:
            cells = (edge((x, y), "west", *"|D:") + contents.get((x, y), "").center(width) for x in columns)
            lines.append(f"{y:>3} {''.join(cells)}")
        lines.append("    " + "".join(corner(x, y) + edge((x, y), "south", *"-D:") * width for x in columns))
    lines.append("    " + "".join(f" {x:^{width}}" for x in xs))
    return [*(line.rstrip() for line in lines), "", "D closed door    : open door    . floor"]


def _contents(world: World) -> dict[Tile, str]:
    scene = world.scene
    buttons = defaultdict(list)
    for button in scene.buttons:
        buttons[button.tile].append(button.id)
    marks = [
        (tile_of(world.start.pose), _ARROWS[side_of(world.start.pose.heading)]),
        (scene.safe.tile, "S"),
        *((tile, names[0] + "+" * (len(names) > 1)) for tile, names in buttons.items()),
        *((alarm.tile, "!" if alarm.id in world.start.armed_tiles else "_") for alarm in scene.alarm_tiles),
        *((landmark.tile, "*") for landmark in scene.landmarks),
    ]
    contents: dict[Tile, str] = defaultdict(str)
    for tile, mark in marks:
        contents[tile] += mark
    return dict.fromkeys(layout(scene).tiles, ".") | contents


def _inventory(world: World) -> list[str]:
    scene, floor = world.scene, layout(world.scene)
    things = [
        *((button.tile, f"{button.id} {button.colour}") for button in scene.buttons),
        *((door.tile, f"door {door.id}") for door in scene.doors),
        *((alarm.tile, f"alarm {alarm.id}") for alarm in scene.alarm_tiles),
        *((landmark.tile, str(landmark.kind)) for landmark in scene.landmarks),
    ]
    rooms = defaultdict(list)
    for (x, y), label in things:
        # No-break spaces keep each entry on one line.
        rooms[floor.tiles[x, y].id].append(f"{label} ({x},{y})".replace(" ", "\xa0"))
    return [
        fill(f"{room.name}: {', '.join(rooms[room.id])}", 100, subsequent_indent="  ").replace("\xa0", " ")
        for room in scene.rooms
        if room.id in rooms
    ]
