"""The pictures of the language task: what is in one, how it is described, and how it travels."""

from typing import Literal

from msgspec import Struct

Colour = Literal["red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "grey"]
Size = Literal["small", "big"]
Location = Literal[
    "upper-left", "top", "upper-right", "left", "centre", "right", "lower-left", "bottom", "lower-right"
]
"""Row by row, as the viewer sees them."""


class Figure(Struct, frozen=True, omit_defaults=True):
    """One thing in a scene. Its parts follow from its kind."""

    kind: str
    colour: Colour
    size: Size | None = None
    """With no size it is a portrait: alone, in the centre, and as large as the picture."""
    location: Location = "centre"
    features: dict[str, str] = {}
    """By a part's name, such as `{"tail": "short"}`. The other parts look as they usually do."""


class Scene(Struct, frozen=True, omit_defaults=True):
    """All that decides a picture. Each location holds one figure at most."""

    figures: tuple[Figure, ...]
    variant: int = 0
    """Nudges the figures and tints the paper, so that a picture cannot be known by its bytes."""


class Described(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A thing, or a part of one."""

    id: str
    """Unique among its siblings: the name, numbered if there are several of that name."""
    name: str
    feature: str | None = None
    """A part's shape, such as `pointy`."""
    colour: Colour | None = None
    size: Size | None = None
    location: Location
    """A thing's place in the picture, or a part's place in its thing."""
    objects: tuple["Described", ...] = ()


class Description(Struct, frozen=True):
    objects: tuple[Described, ...]


class Picture(Struct, frozen=True, omit_defaults=True):
    """A step's picture. The log always has `scene`; a system gets it only along with `description`."""

    scene: Scene | None = None
    description: Description | None = None
    png: str | None = None
    """In base64. If it is absent, the picture is drawn from `scene` by whoever wants to see it."""
