"""Floor plans, drawn with matplotlib. The data coordinates are the world's: tile (x, y) is centred there."""

from io import BytesIO
from textwrap import fill
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Polygon, Rectangle
from matplotlib.ticker import MaxNLocator

from give_schemas.hunt import Button, Colour, Side, Tile, World
from give_tasks.hunt.geometry import SIDES, VECTORS, layout, side_of, tile_of
from give_tasks.hunt.sketch import wiring

FLOOR_LAYER, HEAT_LAYER, OBJECT_LAYER = 0, 1, 2
"""Values of `zorder`. What is drawn at `HEAT_LAYER` covers the floor and nothing else."""

_INK, _FLOOR, _DOOR, _ALARM, _SAFE, _FURNITURE = (
    "#22262b", "#f4f2ed", "#a8641c", "#d1352b", "#e0a800", "#9aa1a9"
)  # fmt: skip
_COLOURS: dict[Colour, str] = {
    "red": "#d92b2b",
    "green": "#1a9850",
    "blue": "#2166e0",
    "yellow": "#f5d400",
    "purple": "#a02be0",
    "white": "#ffffff",
}
_INCHES_PER_TILE = 0.8


def draw_world(ax: Axes, world: World, *, labels: bool) -> None:
    """The world as it starts, with north up. Labels, and with them the axes, need about 2 cm a tile."""
    tiles = layout(world.scene).tiles
    squares = [[_point(tile, "north", *corner) for corner in _box(0.5, -0.5, 0.5)] for tile in tiles]
    ax.add_collection(PolyCollection(squares, fc=_FLOOR, ec="#e0ddd5", lw=0.4, zorder=FLOOR_LAYER))
    _draw_walls(ax, world)
    _draw_objects(ax, world)
    xs, ys = zip(*tiles, strict=True)
    ax.set(xlim=(min(xs) - 0.7, max(xs) + 0.7), ylim=(min(ys) - 0.7, max(ys) + 0.7), aspect="equal")
    ax.spines[:].set_visible(False)
    if labels:
        _draw_labels(ax, world)
        ax.tick_params(length=0, labelsize=8, labelcolor="#666666")
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_locator(MaxNLocator(100, integer=True))
    else:
        ax.set(xticks=[], yticks=[])


def legend_handles(*, labels: bool = False) -> list[Line2D | Patch]:
    """The key to `draw_world`, for `legend(handles=...)`."""
    return [
        Line2D([], [], marker="^", color=_INK, ls="", label="start"),
        Line2D(
            [], [], marker="o", mfc=_COLOURS["blue"], mec=_INK, ls="", label="button" + " (7 is b7)" * labels
        ),
        Line2D([], [], color=_DOOR, lw=3, label="closed door"),
        Line2D([], [], color=_DOOR, lw=2, ls=":", label="open door"),
        Patch(fill=False, ec=_ALARM, hatch="////", label="armed tile"),
        Patch(fill=False, ec=_ALARM, ls=":", label="disarmed tile"),
        Patch(fc=_SAFE, ec=_INK, label="safe"),
        Patch(fc=_FURNITURE, label="furniture"),
    ]


def labelled_map(world: World, image_format: str) -> bytes:
    """A whole image, with a key and the wiring, in a format that matplotlib writes."""
    xs, ys = zip(*layout(world.scene).tiles, strict=True)
    width, depth = (_INCHES_PER_TILE * (max(axis) - min(axis) + 1.4) for axis in (xs, ys))
    figure = Figure(figsize=(width, depth))
    ax = figure.add_axes((0, 0, 1, 1))
    draw_world(ax, world, labels=True)
    ax.set_title(world.name, loc="left", weight="bold")
    key = ax.legend(
        handles=legend_handles(labels=True), loc="upper left", bbox_to_anchor=(1, 1), frameon=False
    )
    notes = "\n".join(fill(line, 44, subsequent_indent="    ") for line in wiring(world))
    ax.annotate(notes, (0.04, -0.04), xycoords=key, va="top", linespacing=1.5, annotation_clip=False)
    image = BytesIO()
    with rc_context({"svg.fonttype": "none", "pdf.fonttype": 42}):
        dpi = min(150, 6000 / max(width, depth))
        figure.savefig(image, format=image_format, bbox_inches="tight", dpi=dpi)
    return image.getvalue()


def _draw_walls(ax: Axes, world: World) -> None:
    floor = layout(world.scene)
    walls = [_edge(tile, side) for tile in floor.tiles for side in SIDES if floor.has_wall(tile, side)]
    ax.add_collection(LineCollection(walls, color=_INK, lw=1.4, capstyle="projecting", zorder=OBJECT_LAYER))
    for door in world.scene.doors:
        style, width = (":", 2) if door.id in world.start.open_doors else ("-", 3)
        xs, ys = zip(*_edge(door.tile, door.wall), strict=True)
        ax.plot(xs, ys, color=_DOOR, ls=style, lw=width, solid_capstyle="butt", zorder=OBJECT_LAYER)


def _draw_objects(ax: Axes, world: World) -> None:
    scene = world.scene

    def shape(tile: Tile, side: Side, corners: list[tuple[float, float]], **style: Any) -> None:
        ax.add_patch(Polygon([_point(tile, side, *at) for at in corners], zorder=OBJECT_LAYER, **style))

    for alarm in scene.alarm_tiles:
        look: dict[str, Any] = {"hatch": "////"} if alarm.id in world.start.armed_tiles else {"ls": ":"}
        corner = alarm.tile[0] - 0.42, alarm.tile[1] - 0.42
        ax.add_patch(Rectangle(corner, 0.84, 0.84, fill=False, ec=_ALARM, zorder=OBJECT_LAYER, **look))
    for landmark in scene.landmarks:
        shape(landmark.tile, landmark.wall, _box(0.3, 0.24, 0.46), fc=_FURNITURE, lw=0)
    shape(scene.safe.tile, scene.safe.wall, _box(0.36, 0.26, 0.48), fc=_SAFE, ec=_INK, lw=0.6)
    for button in scene.buttons:
        colour = _COLOURS[button.colour]
        ax.add_patch(Circle(_place(button), 0.14, fc=colour, ec=_INK, lw=0.5, zorder=OBJECT_LAYER + 0.1))
    pose = world.start.pose
    shape(tile_of(pose), side_of(pose.heading), [(0, 0.24), (-0.18, -0.16), (0.18, -0.16)], fc=_INK)


def _draw_labels(ax: Axes, world: World) -> None:
    scene, floor = world.scene, layout(world.scene)

    def write(at: tuple[float, float], text: str, wall: Side | None = None, **style: Any) -> None:
        style = {"size": 7, "color": _INK, "rotation": 90 if wall in ("east", "west") else 0, **style}
        ax.text(*at, text, ha="center", va="center", parse_math=False, zorder=OBJECT_LAYER + 1, **style)

    backing = {"fc": "white", "ec": "none", "pad": 1}
    for button in scene.buttons:
        ink = _INK if button.colour in ("yellow", "white") else "white"
        write(_place(button), button.id[1:], color=ink, weight="bold")
    for door in scene.doors:
        write(_point(door.tile, door.wall, 0, 0.5), door.id, door.wall, color=_DOOR, bbox=backing)
    for alarm in scene.alarm_tiles:
        write(alarm.tile, alarm.id, color=_ALARM, bbox=backing)
    for landmark in scene.landmarks:
        write(_point(landmark.tile, landmark.wall, 0, 0.08), landmark.kind, landmark.wall)
    write(_point(scene.safe.tile, scene.safe.wall, 0, 0.36), "safe", scene.safe.wall)
    taken = {place.tile for place in floor.places.values()} | {tile_of(world.start.pose)}
    for room in scene.rooms:
        if free := [tile for tile in room.tiles if tile not in taken]:
            x, y = (sum(axis) / len(room.tiles) for axis in zip(*room.tiles, strict=True))
            middle = min(free, key=lambda tile: (tile[0] - x) ** 2 + (tile[1] - y) ** 2)
            write(middle, fill(room.name, 9), size=9, color="#6b7178", style="italic")


def _place(button: Button) -> tuple[float, float]:
    """A wall's buttons are drawn as the player sees them, with the top towards the wall."""
    right = 0.16 * (("right" in button.slot) - ("left" in button.slot))
    return _point(button.tile, button.wall, right, 0.04 if "bottom" in button.slot else 0.34)


def _point(tile: Tile, side: Side, right: float, ahead: float) -> tuple[float, float]:
    """A point as measured by someone who stands on the tile and faces that side."""
    dx, dy = VECTORS[side]
    return tile[0] + ahead * dx + right * dy, tile[1] + ahead * dy - right * dx


def _box(half_width: float, near: float, far: float) -> list[tuple[float, float]]:
    return [(-half_width, near), (half_width, near), (half_width, far), (-half_width, far)]


def _edge(tile: Tile, side: Side) -> list[tuple[float, float]]:
    return [_point(tile, side, -0.5, 0.5), _point(tile, side, 0.5, 0.5)]
