"""The treasure hunt: worlds, commands, events and what each role sees.

East is +x and north is +y. The tile (x, y) is the unit square centred on that point. A wall stands on every
edge between two different rooms, or between a room and no room, unless an opening or a door is there.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from give_schemas.base import Command, Event, Text
from give_schemas.questionnaire import Answer

Tile = tuple[int, int]
Side = Literal["north", "east", "south", "west"]
Colour = Literal["red", "green", "blue", "yellow", "purple", "white"]
LandmarkKind = Literal["chair", "couch", "lamp", "flower", "table", "bookshelf", "clock", "statue"]
Slot = Literal[
    "centre", "left", "right", "top", "bottom", "top-left", "top-right", "bottom-left", "bottom-right"
]
"""Where a button sits on its wall, for someone who faces that wall."""

PICTURE, SAFE, TROPHY = "picture", "safe", "trophy"
"""The ids of the three objects that every world has once."""

Movement = Literal["grid", "free"]
Coordinate = Annotated[float, Meta(ge=-10_000, le=10_000)]
MAX_WAYPOINTS = 32
MAX_UTTERANCE_CHARS = 200


class Pose(Struct, frozen=True, cache_hash=True):
    """A position, and a heading in degrees clockwise from north. On the grid both are whole steps."""

    x: float
    y: float
    heading: float


class Edge(Struct, frozen=True):
    """One side of one tile."""

    tile: Tile
    wall: Side


class Room(Struct, frozen=True):
    id: str
    name: str
    tiles: tuple[Tile, ...]


class Door(Struct, frozen=True):
    id: str
    tile: Tile
    wall: Side


class Button(Struct, frozen=True):
    """Ids are `b` and a number, so that they tell the player's browser nothing about the wiring."""

    id: str
    tile: Tile
    wall: Side
    colour: Colour
    slot: Slot = "centre"


class AlarmTile(Struct, frozen=True):
    id: str
    tile: Tile


class Landmark(Struct, frozen=True):
    """Furniture. It blocks nothing, and stands against `wall` of its tile."""

    id: str
    kind: LandmarkKind
    tile: Tile
    wall: Side


class Scene(Struct, frozen=True, cache_hash=True):
    """All that can be seen of a world, and nothing of how it works."""

    rooms: tuple[Room, ...]
    safe: Edge
    """Where the picture hangs, with the safe behind it and the trophy inside."""
    openings: tuple[Edge, ...] = ()
    doors: tuple[Door, ...] = ()
    buttons: tuple[Button, ...] = ()
    alarm_tiles: tuple[AlarmTile, ...] = ()
    landmarks: tuple[Landmark, ...] = ()


class Effect(Struct, frozen=True):
    """One thing that a button does. `target` is a door, an alarm tile or the picture; `alarm` has none."""

    button: str
    kind: Literal["open", "close", "toggle", "arm", "disarm", "move", "alarm"]
    target: str | None = None


class Situation(Struct, frozen=True, cache_hash=True):
    """The visible part of a game's state. The tuples are sorted."""

    pose: Pose
    open_doors: tuple[str, ...] = ()
    armed_tiles: tuple[str, ...] = ()
    picture_aside: bool = False
    safe_open: bool = False
    trophy_taken: bool = False


class World(Struct, frozen=True, cache_hash=True):
    name: str
    scene: Scene
    start: Situation
    effects: tuple[Effect, ...] = ()
    code: tuple[str, ...] = ()
    """The buttons that open the safe, in order."""
    description: str = ""


class HuntOptions(Struct, frozen=True, forbid_unknown_fields=True):
    """What a study may change about the game. The defaults are the game of the first GIVE."""

    movement: Movement = "grid"
    """Whether the player steps from tile to tile, or walks freely."""
    talk: bool = False
    """The player may type or speak to the system."""
    arrows: bool = False
    """An instruction may carry an arrow on the floor."""
    highlights: bool = False
    """An instruction may highlight an object."""
    read_aloud: bool = False
    """The browser speaks each instruction."""


class HuntConfig(Struct, frozen=True):
    world: World
    tutorial: bool = False
    """The rules give the instructions themselves, and the alarm only warns."""
    player_answers: dict[str, Answer] = {}
    options: HuntOptions = HuntOptions()


class Move(Command, frozen=True, tag="move"):
    direction: Literal["forward", "backward"]


class Turn(Command, frozen=True, tag="turn"):
    direction: Literal["left", "right"]


class Walk(Command, frozen=True, tag="walk"):
    """Free movement: go straight to each point of `path` in turn, as far as walls and speed allow."""

    heading: Annotated[float, Meta(ge=0, le=360)]
    path: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(max_length=MAX_WAYPOINTS)] = ()
    """Empty for a turn on the spot."""


class Press(Command, frozen=True, tag="press"):
    button: Annotated[str, Meta(max_length=32)]


class Take(Command, frozen=True, tag="take"):
    """Take the trophy."""


class AskForHelp(Command, frozen=True, tag="ask_for_help"):
    """The H key: "I did not understand"."""


class Say(Command, frozen=True, tag="say"):
    """The player talks to the system, if the option `talk` is on."""

    text: Annotated[str, Meta(min_length=1, max_length=MAX_UTTERANCE_CHARS)]
    spoken: bool = False
    confidence: Annotated[float, Meta(ge=0, le=1)] | None = None
    """The speech recogniser's, if it gave one. It implies `spoken`."""


class Display(Command, frozen=True, tag="display"):
    """The browser has put this instruction on the screen."""

    number: int


class Instruct(Command, frozen=True, tag="instruct"):
    text: Text
    refers_to: Annotated[str, Meta(max_length=32)] | None = None
    arrow: Pose | None = None
    """An arrow in the middle of this pose's tile, pointing along its heading."""
    highlight: str | None = None
    """The id of an object to mark."""


class Moved(Event, frozen=True, tag="moved"):
    direction: Literal["forward", "backward"]
    pose: Pose


class Turned(Event, frozen=True, tag="turned"):
    direction: Literal["left", "right"]
    pose: Pose


class Walked(Event, frozen=True, tag="walked"):
    """Free movement: where a `Walk` ended."""

    pose: Pose
    distance: float = 0.0
    """Along the way taken, in tiles."""
    tiles: tuple[Tile, ...] = ()
    """The tiles entered, in order. Each shares an edge with the one before."""
    turn: float = 0.0
    """The change of heading, in degrees clockwise from -180 to 180."""


class Pressed(Event, frozen=True, tag="pressed"):
    """A press with all that it changed. The player's copy leaves `code_progress` out."""

    button: str
    situation: Situation
    code_progress: int | None = None
    """How many buttons of the code now stand pressed in order."""


class Taken(Event, frozen=True, tag="taken"):
    """The player took the trophy."""


class AlarmSounded(Event, frozen=True, tag="alarm_sounded"):
    source: str
    """The button or the tile."""
    pose: Pose
    """Where the player is afterwards. Only the tutorial puts them back."""


class HelpRequested(Event, frozen=True, tag="help_requested"):
    pass


class Said(Event, frozen=True, tag="said"):
    """What the player typed or spoke, on one line."""

    text: str
    spoken: bool = False
    confidence: float | None = None


class Instructed(Event, frozen=True, tag="instructed"):
    """The player's copy leaves `refers_to` out."""

    number: int
    """Counts from 1."""
    text: str
    refers_to: str | None = None
    arrow: Pose | None = None
    highlight: str | None = None
    """Both pointers are as the player is shown them, and last until the next instruction."""


class PointerRefused(Event, frozen=True, tag="pointer_refused"):
    """An instruction was shown without one of its pointers. The player is not told."""

    number: int
    """The instruction's."""
    pointer: Literal["arrow", "highlight"]
    code: Literal["not_allowed", "off_floor", "unknown_object"]
    reason: str


class Displayed(Event, frozen=True, tag="displayed"):
    number: int


class Status(Event, frozen=True, tag="status"):
    """Goes to the system once a second and after every action."""

    pose: Pose
    visible: tuple[str, ...]


class LessonAdvanced(Event, frozen=True, tag="lesson_advanced"):
    """The tutorial went on to its next lesson."""

    lesson: int
    of: int


class PlayerView(Struct, frozen=True):
    scene: Scene
    situation: Situation
    instructions: tuple[Instructed, ...] = ()
    """The last two, oldest first."""
    lesson: LessonAdvanced | None = None
    """Set in the tutorial only."""
    options: HuntOptions = HuntOptions()


class SystemView(Struct, frozen=True):
    world: World
    situation: Situation
    code_progress: int = 0
    player_answers: dict[str, Answer] = {}
    options: HuntOptions = HuntOptions()
