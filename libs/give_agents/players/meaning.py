"""What an instruction can mean.

Turns and bearings are quarters clockwise: -1 is left and 2 is behind. A compass point counts them from north.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

PLACES = frozenset(("junction", "corner", "wall", "end", "dead_end", "turning", "hall", "spot", "room"))
"""The kinds that are parts of the floor plan, and not objects."""
WAYS = frozenset(("door", "doorway"))
USABLE = frozenset(("button", "trophy"))


@dataclass(frozen=True)
class Description:
    kind: str
    """An object's kind, one of `PLACES`, `doorway`, `furniture`, `arrow`, or `it` for the last topic."""
    colour: str | None = None
    place: str | None = None
    """Among the others that fit: a slot, such as `top-left`."""
    rank: tuple[str, int] | None = None
    """Counting from 1, and from `left`, `right`, `top`, `bottom`, `near` or `far`."""
    bearing: int | None = None
    """From the player."""
    wall: int | None = None
    compass: int | None = None
    """In place of `wall`, or for a place of `bearing`."""
    relations: tuple["Relation", ...] = ()
    is_open: bool | None = None
    other: bool = False
    """Not the one that was mentioned or used last."""
    highlighted: bool = False
    used: int | None = None
    """Among the buttons pressed or the doors passed: 0 is the first and -1 the last."""
    any_one: bool = False
    """Whichever fits will do."""
    quality: str | None = None
    """Of a place: `empty`, `long`, `short`, `tee` or `cross`."""
    distance: int | None = None
    """In steps along its bearing."""
    id: str | None = None
    """Set by the player, once it knows which object is meant."""

    def joined(self, more: "Description") -> "Description":
        """Add what a later description says of the same thing."""
        blank = Description(more.kind)
        news: dict[str, Any] = {
            name: value for name, value in vars(more).items() if value != getattr(blank, name)
        }
        kind = more.kind if self.kind in ("it", "one") and more.kind != "it" else self.kind
        news.update(kind=kind, relations=self.relations + more.relations)
        return replace(self, **news)


RelationName = Literal[
    "near",
    "nearest",
    "furthest",
    "above",
    "below",
    "left",
    "right",
    "between",
    "opposite",
    "not",
    "with",
    "at",
]


class Relation(NamedTuple):
    name: RelationName
    anchors: tuple[Description, ...] = ()


@dataclass(frozen=True)
class Turn:
    quarters: int
    slight: bool = False
    """Less than a quarter, where the player can make such a turn."""
    into_way: bool = False
    """As in "take a left", which needs a way to the left."""
    compass: bool = False
    """`quarters` is a compass point."""


@dataclass(frozen=True)
class Walk:
    """Go straight. With no count and no goal, go on until stopped."""

    steps: int | None = None
    backward: bool = False
    goal: Description | None = None
    offset: int = 0
    """Steps beyond the goal, or before it."""
    in_junctions: bool = False
    """`steps` and `offset` count junctions."""
    roughly: bool = False
    passing: tuple[Description, ...] = ()
    heading: tuple[Description, ...] = ()
    """What lies at its bearing when the walk begins, as in "towards the lamp"."""
    straight: bool = False
    """The instruction says not to turn."""
    winding: bool = False
    """The instruction says to follow the bends."""
    up_to: bool = False
    """Being level with the goal is not enough."""
    until_seen: bool = False
    may_stay: bool = False
    """As in "at the lamp, turn left", which is no walk for a player who is there."""


@dataclass(frozen=True)
class Face:
    """Turn until each thing is at its bearing, which is ahead if it has none."""

    what: tuple[Description, ...]
    turning: int = 0
    """Which way to turn, if that was said."""
    optional: bool = False
    """Only a description of where the player should be. It is no failure if no turn makes it true."""


@dataclass(frozen=True)
class Approach:
    what: Description


@dataclass(frozen=True)
class Cross:
    doorway: Description


@dataclass(frozen=True)
class Use:
    """Press a button or take the trophy."""

    what: Description
    times: int = 1
    implied: bool = False
    """The instruction has no verb, as in "the blue one"."""


@dataclass(frozen=True)
class Mention:
    what: Description
    expected: bool = False
    """It says where the player should be by now."""


@dataclass(frozen=True)
class Avoid:
    what: Description


@dataclass(frozen=True)
class Anchor:
    """Ties the compass to the world: the player faces this point, or else `what` lies that way."""

    compass: int
    what: Description | None = None
    on_wall: bool = False


@dataclass(frozen=True)
class If:
    what: Description
    holds: bool
    """Whether `then` is for the case that something fits `what`."""
    then: tuple["Step", ...]
    otherwise: tuple["Step", ...] = ()


@dataclass(frozen=True)
class Signal:
    name: Literal["stop", "repeat", "quit", "search", "warmer", "colder", "instead"]
    """After `instead`, the steps take the place of the last instruction's turn."""


Step = Turn | Walk | Face | Approach | Cross | Use | Mention | Avoid | Anchor | If | Signal

IT, WALL, END, TROPHY, DOORWAY = map(Description, ("it", "wall", "end", "trophy", "doorway"))
ENTRANCE = Description("doorway", used=-1)


class Reading(NamedTuple):
    steps: tuple[Step, ...]
    """In the order in which to do them, and only as far as the text was understood."""
    complete: bool = True
    certain: bool = True
    """False if words were passed over. If such a reading leads nowhere, the player blames its own English."""


class LostError(Exception):
    """The instruction cannot be carried out from here."""


class UnsureError(LostError):
    """No reading of the instruction fits the place, or several do, so the player may have misread it."""
