"""From the text of a world file to a `World`, or to the line and cause of its first mistake."""

import re
from collections.abc import Callable
from typing import Literal, get_args

from give_schemas import hunt
from give_schemas.base import WORLD_FORMAT
from give_schemas.errors import later_format
from give_schemas.hunt import PICTURE, SAFE, TROPHY, Side, Slot, Tile
from give_tasks.hunt.facts import PLAYER
from give_tasks.hunt.geometry import SIDES, both_faces, neighbour, pose_at, tile_of
from give_tasks.hunt.worldfile.floorplan import MARK, ROW, read_rows
from give_tasks.hunt.worldfile.lines import Line, WorldFileError, quoted

MAX_CHARS = 200_000
MAX_OBJECTS = 500
MAX_CODE = 200
MAX_EFFECTS = 16

_Kind = Literal["open", "close", "toggle", "arm", "disarm", "move", "alarm"]
_BUTTON_ID = "b[0-9]{1,6}"
_USUAL_SLOTS: dict[int, tuple[Slot, ...]] = {
    1: ("centre",),
    2: ("left", "right"),
    3: ("top-left", "top-right", "bottom"),
    4: ("top-left", "top-right", "bottom-left", "bottom-right"),
}
_REQUIRED = {
    "world": "world my-world",
    "start": "start 0,0 north",
    "safe": "safe 0,0 west",
    "code": "code b1 b2",
}


def parse(text: str, source: str = "world") -> hunt.World:
    """Raises `WorldFileError`, which names `source`. The world may still be impossible to win."""
    if len(text) > MAX_CHARS:
        raise WorldFileError(source, None, f"the file has more than {MAX_CHARS:,} characters")
    rows: list[tuple[Line, int, str]] = []
    statements: list[tuple[str, Line]] = []
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = Line(source, number, raw.strip())
        if row := ROW.fullmatch(line.text):
            rows.append((line, int(row[1]), row[2]))
        elif line.optional(("format",)):
            _check_format(line, first=not (rows or statements))
        elif line.words:
            statements.append((line.choice("a kind of line", _Reader.STATEMENTS), line))
    if not rows:
        raise WorldFileError(source, None, "there is no floor plan; its rows look like '0 | a a a'")
    for keyword, example in _REQUIRED.items():
        if all(keyword != found for found, _ in statements):
            raise WorldFileError(source, None, f"there is no '{keyword}' line, such as '{example}'")
    reader = _Reader(read_rows(rows))
    order = list(_Reader.STATEMENTS)
    for keyword, line in sorted(statements, key=lambda statement: order.index(statement[0])):
        _Reader.STATEMENTS[keyword](reader, line)
        line.finish()
    return reader.world()


def _check_format(line: Line, *, first: bool) -> None:
    """Check the format's line.

    It comes first, so that a later format is named as the cause, and not a line that is new in it.
    """
    number = int(line.matching("a format's number, such as 1", "[1-9][0-9]{0,8}"))
    if number > WORLD_FORMAT:
        line.fail(later_format(number, WORLD_FORMAT))
    if not first:
        line.fail("the 'format' line must come before all others")
    line.finish()


class _Reader:
    name: str
    start: hunt.Pose
    safe: hunt.Edge

    def __init__(self, rooms: dict[str, list[Tile]]) -> None:
        self.rooms = rooms
        self.marks = {tile: mark for mark, tiles in rooms.items() for tile in tiles}
        self.room_names: dict[str, str] = {}
        self.about: list[str] = []
        self.openings: list[hunt.Edge] = []
        self.doors: dict[str, hunt.Door] = {}
        self.alarms: dict[str, hunt.AlarmTile] = {}
        self.landmarks: list[hunt.Landmark] = []
        self.buttons: dict[str, tuple[Line, hunt.Colour, hunt.Edge, Slot | None]] = {}
        self.effects: list[hunt.Effect] = []
        self.code: list[str] = []
        self.open_doors: list[str] = []
        self.armed_tiles: list[str] = []
        self._claims: dict[object, int] = {}
        self._objects = 0

    def world(self) -> hunt.World:
        rooms = tuple(
            hunt.Room(mark, self.room_names.get(mark, f"room {mark}"), tuple(sorted(tiles)))
            for mark, tiles in sorted(self.rooms.items())
        )
        slots = self._slots()
        scene = hunt.Scene(
            rooms,
            self.safe,
            tuple(self.openings),
            tuple(self.doors.values()),
            tuple(
                hunt.Button(name, edge.tile, edge.wall, colour, slots[name])
                for name, (_, colour, edge, _) in self.buttons.items()
            ),
            tuple(self.alarms.values()),
            tuple(self.landmarks),
        )
        start = hunt.Situation(self.start, tuple(sorted(self.open_doors)), tuple(sorted(self.armed_tiles)))
        return hunt.World(
            self.name, scene, start, tuple(self.effects), tuple(self.code), " ".join(self.about)
        )

    def _world(self, line: Line) -> None:
        self._claim(line, "world", "the world's name is already given")
        what = "a name of up to 48 letters, digits, - and _"
        self.name = line.matching(what, "[A-Za-z0-9][A-Za-z0-9_-]{0,47}")

    def _about(self, line: Line) -> None:
        if text := line.free_text(1, 2_000):
            self.about.append(text)

    def _room(self, line: Line) -> None:
        mark = line.matching("a room's letter or digit", MARK)
        if mark not in self.rooms:
            line.fail(f"the floor plan has no room '{mark}'")
        self._claim(line, ("room", mark), f"room {mark} is already named")
        self.room_names[mark] = line.free_text(2, 60) or line.word("the room's name")

    def _start(self, line: Line) -> None:
        self._claim(line, "start", "the start is already given")
        self.start = pose_at(*self._edge(line))

    def _opening(self, line: Line) -> None:
        self.openings.append(hunt.Edge(*self._passage(line, "an opening")))

    def _door(self, line: Line) -> None:
        name = self._new_id(line)
        self.doors[name] = hunt.Door(name, *self._passage(line, "a door"))
        if line.choice("a door's state", ("open", "closed")) == "open":
            self.open_doors.append(name)

    def _alarm(self, line: Line) -> None:
        name, tile = self._new_id(line), self._tile(line)
        self._claim(line, ("alarm", tile), "this tile is already an alarm tile")
        self.alarms[name] = hunt.AlarmTile(name, tile)
        if line.choice("an alarm tile's state", ("armed", "disarmed")) == "armed":
            if tile == tile_of(self.start):
                line.fail("the player starts on this tile, so it cannot be armed")
            self.armed_tiles.append(name)

    def _safe(self, line: Line) -> None:
        self._claim(line, "safe", "the safe is already placed")
        self.safe = self._solid_wall(line, "the safe")

    def _landmark(self, line: Line) -> None:
        name = self._new_id(line)
        kind = line.choice("a kind of landmark", get_args(hunt.LandmarkKind))
        tile, wall = self._edge(line)
        self._claim(line, ("landmark", tile, wall), "another landmark already stands here")
        self.landmarks.append(hunt.Landmark(name, kind, tile, wall))

    def _button(self, line: Line) -> None:
        name = self._new_id(line, is_button=True)
        colour = line.choice("a colour", get_args(hunt.Colour))
        edge = self._solid_wall(line, "a button")
        if edge == self.safe:
            line.fail("the picture and the safe take up this wall")
        slot = None
        if line.words and line.words[0] != ":":
            slot = line.choice("a place on the wall, or a colon before the effects", get_args(Slot))
        self.buttons[name] = line, colour, edge, slot
        effects: list[hunt.Effect] = []
        while line.optional(("," if effects else ":",)):
            effects.append(self._effect(line, name))
            if len(effects) > MAX_EFFECTS:
                line.fail(f"a button has at most {MAX_EFFECTS} effects")
        self.effects += effects

    def _effect(self, line: Line, button: str) -> hunt.Effect:
        kind = line.choice("an effect", get_args(_Kind))
        if kind == "alarm":
            return hunt.Effect(button, kind)
        what, targets = {
            "open": ("a door", [*self.doors]),
            "close": ("a door", [*self.doors]),
            "toggle": ("a door or an alarm tile", [*self.doors, *self.alarms]),
            "arm": ("an alarm tile", [*self.alarms]),
            "disarm": ("an alarm tile", [*self.alarms]),
            "move": ("the picture", [PICTURE]),
        }[kind]
        target = line.word(what)
        if target not in targets:
            line.fail(f"'{kind}' needs {what} of this world, and {quoted(target)} is not")
        return hunt.Effect(button, kind, target)

    def _code(self, line: Line) -> None:
        self._claim(line, "code", "the code is already given")
        while line.words or not self.code:
            button = line.word("a button")
            if button not in self.buttons:
                line.fail(f"the code names {quoted(button)}, but there is no such button")
            self.code.append(button)
            line.optional((",",))
        if len(self.code) > MAX_CODE:
            line.fail(f"the code has more than {MAX_CODE} presses")

    STATEMENTS: dict[str, Callable[["_Reader", Line], None]] = {
        "world": _world,
        "about": _about,
        "room": _room,
        "start": _start,
        "opening": _opening,
        "door": _door,
        "alarm": _alarm,
        "safe": _safe,
        "landmark": _landmark,
        "button": _button,
        "code": _code,
    }
    """They are read in this order, whatever their order in the file, so each may rely on those above."""

    def _claim(self, line: Line, thing: object, cause: str) -> None:
        if (first := self._claims.setdefault(thing, line.number)) != line.number:
            line.fail(f"{cause} (see line {first})")

    def _new_id(self, line: Line, *, is_button: bool = False) -> str:
        if is_button:
            name = line.matching("a button's id, which is b and a number", _BUTTON_ID)
        else:
            name = line.matching("an id of 2 to 32 letters, digits, - and _", "[A-Za-z][A-Za-z0-9_-]{1,31}")
            if name in (PICTURE, SAFE, TROPHY, PLAYER) or re.fullmatch(_BUTTON_ID, name):
                line.fail(f"the id '{name}' is reserved")
        self._claim(line, ("id", name), f"the id '{name}' is already used")
        self._objects += 1
        if self._objects > MAX_OBJECTS:
            line.fail(f"the world has more than {MAX_OBJECTS} objects")
        return name

    def _tile(self, line: Line) -> Tile:
        tile = line.tile()
        if tile not in self.marks:
            line.fail(f"there is no floor at {tile[0]},{tile[1]}")
        return tile

    def _edge(self, line: Line) -> tuple[Tile, Side]:
        return self._tile(line), line.choice("a side", SIDES)

    def _passage(self, line: Line, what: str) -> tuple[Tile, Side]:
        tile, side = self._edge(line)
        beyond = self.marks.get(neighbour(tile, side))
        if beyond is None or beyond == self.marks[tile]:
            found = "the same room" if beyond else "no floor"
            line.fail(f"{what} must join two rooms, but {side} of {tile[0]},{tile[1]} is {found}")
        for face in both_faces(tile, side):
            self._claim(line, ("passage", *face), "there is already a door or an opening here")
        return tile, side

    def _solid_wall(self, line: Line, what: str) -> hunt.Edge:
        tile, side = self._edge(line)
        if ("passage", tile, side) in self._claims or self.marks.get(neighbour(tile, side)) == self.marks[
            tile
        ]:
            line.fail(f"{what} needs a solid wall, and the {side} side of {tile[0]},{tile[1]} has none")
        return hunt.Edge(tile, side)

    def _slots(self) -> dict[str, Slot]:
        walls: dict[hunt.Edge, list[str]] = {}
        for name, (line, _, edge, _) in self.buttons.items():
            walls.setdefault(edge, []).append(name)
            if len(walls[edge]) > len(_USUAL_SLOTS):
                line.fail(f"one wall of a tile holds at most {len(_USUAL_SLOTS)} buttons")
        slots: dict[str, Slot] = {}
        for names in walls.values():
            for index, name in enumerate(names):
                line, _, _, slot = self.buttons[name]
                slots[name] = slot or _USUAL_SLOTS[len(names)][index]
                for other in names[:index]:
                    if _overlap(slots[name], slots[other]):
                        line.fail(f"{name} ({slots[name]}) overlaps {other} ({slots[other]})")
        return slots


def _overlap(one: Slot, other: Slot) -> bool:
    words = {*one.split("-"), *other.split("-")}
    return not ({"left", "right"} <= words or {"top", "bottom"} <= words)
