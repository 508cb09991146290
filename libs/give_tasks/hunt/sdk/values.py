"""The small values that callbacks receive and queries return."""

from enum import StrEnum
from typing import Literal, NamedTuple, Self

from msgspec import Struct

from give_schemas.hunt import Colour, Pose, Side, Slot, Tile
from give_tasks.hunt.facts import Fact
from give_tasks.hunt.geometry import side_of, tile_of


class Position(NamedTuple):
    """East is +x and north is +y, in tiles. On the grid both are whole numbers."""

    x: float
    y: float

    @property
    def tile(self) -> Tile:
        return tile_of(Pose(self.x, self.y, 0))


class Orientation(str):
    """Where the player faces. As a string it is the nearest compass side, so it may equal "north"."""

    degrees: float
    """Clockwise from north."""

    def __new__(cls, degrees: float) -> Self:
        self = super().__new__(cls, side_of(degrees))
        self.degrees = degrees
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[float]]:
        return type(self), (self.degrees,)

    @property
    def name(self) -> Side:
        return side_of(self.degrees)


class Utterance(str):
    """What the player said. It is a string that also tells how."""

    spoken: bool
    confidence: float | None
    """The speech recogniser's, from 0 to 1. It is None if the text was typed or corrected."""

    def __new__(cls, text: str, *, spoken: bool = False, confidence: float | None = None) -> Self:
        self = super().__new__(cls, text)
        self.spoken, self.confidence = spoken, confidence
        return self


class Direction(StrEnum):
    """A step or a turn. Each is also its plain string."""

    FORWARD = "forward"
    BACKWARD = "backward"
    LEFT = "left"
    RIGHT = "right"


class Action(Struct, frozen=True):
    """One thing that the player did, or that a plan wants done."""

    kind: Literal["forward", "backward", "left", "right", "press", "take"]
    target: str | None
    """The id of the button or of the trophy."""
    before: Pose
    after: Pose

    def __str__(self) -> str:
        return f"{self.kind} {self.target}" if self.target else self.kind


class Updates(Struct, frozen=True):
    """The facts that an action made true and false. It is falsy if the action changed nothing."""

    added: frozenset[Fact]
    removed: frozenset[Fact]

    def __bool__(self) -> bool:
        return bool(self.added or self.removed)


class Thing(Struct, frozen=True):
    """An object's lasting properties."""

    id: str
    kind: str
    """`button`, `door`, `alarm_tile`, `picture`, `safe`, `trophy`, or a kind of furniture."""
    tile: Tile
    wall: Side | None
    """The side of its tile. An alarm tile has none."""
    room: str
    colour: Colour | None = None
    slot: Slot | None = None
    """Where a button sits on its wall, for someone who faces that wall."""
    is_landmark: bool = False


class Relation(Struct, frozen=True):
    """Where something lies for someone at a pose, in tiles and as the crow flies."""

    ahead: float
    """Negative if it is behind."""
    right: float
    """Negative if it is to the left."""
    distance: float
    direction: Literal["here", "ahead", "behind", "left", "right"]
