"""What an instruction can mean. Turns and bearings are quarters clockwise: -1 is left and 2 is behind."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Description:
    kind: str
    """An object's kind, `doorway`, `wall`, `arrow`, `turning`, or `it` for whatever was mentioned last."""
    colour: str | None = None
    place: str | None = None
    """Among the others that fit: a slot, such as `top-left`."""
    rank: tuple[str, int] | None = None
    """Counting from 1, and from `left`, `right`, `top`, `bottom`, `near` or `far`."""
    bearing: int | None = None
    """From the player."""
    wall: int | None = None
    relations: tuple["Relation", ...] = ()
    is_open: bool | None = None
    other: bool = False
    """Not the one that was mentioned last."""
    highlighted: bool = False


class Relation(NamedTuple):
    name: Literal[
        "near", "nearest", "above", "below", "left", "right", "between", "opposite", "corner", "not"
    ]
    anchors: tuple[Description, ...] = ()


@dataclass(frozen=True)
class Turn:
    quarters: int
    slight: bool = False
    """Less than a quarter, where the player can make such a turn."""


@dataclass(frozen=True)
class Walk:
    """Go straight. With no count and no goal, go on until stopped."""

    steps: int | None = None
    backward: bool = False
    goal: Description | None = None
    until: Literal["level", "past", "seen"] = "level"


@dataclass(frozen=True)
class Face:
    what: Description
    turning: int = 1
    """Which way to look for it."""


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


@dataclass(frozen=True)
class Mention:
    what: Description


@dataclass(frozen=True)
class Avoid:
    what: Description


@dataclass(frozen=True)
class Signal:
    name: Literal["stop", "repeat", "quit", "search", "warmer", "colder"]


Step = Turn | Walk | Face | Approach | Cross | Use | Mention | Avoid | Signal

IT, WALL, TROPHY, DOORWAY = map(Description, ("it", "wall", "trophy", "doorway"))


class Reading(NamedTuple):
    steps: tuple[Step, ...]
    """In the order in which to do them, and only as far as the text was understood."""
    complete: bool = True
