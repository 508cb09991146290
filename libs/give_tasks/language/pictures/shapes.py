"""What the things are drawn with. Each fits a square of 100 by 100, with y running downwards."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from give_schemas.picture import Colour

Point = tuple[float, float]
Paint = Literal["body", "light", "dark", "ink", "white", "blush", "glass", "leaf", "wood", "gold"]
"""`body` is the figure's colour, and `light` and `dark` are shades of it. The rest never change."""


class Shape(NamedTuple):
    points: tuple[Point, ...]
    paint: Paint
    width: float = 0
    """With a width it is a line, and without one an area."""
    outlined: bool = True


Drawing = Sequence[Shape]
"""From back to front."""


class Part(Struct, frozen=True):
    """All of a thing's parts of one name, such as both its ears."""

    name: str
    looks: Mapping[str | None, Sequence[Drawing]]
    """A drawing of each of them, for every feature that they can have. The usual feature is first."""
    behind: bool = False
    """Drawn before the body."""

    @property
    def feature(self) -> str | None:
        return next(iter(self.looks))

    @property
    def features(self) -> tuple[str, ...]:
        return tuple(feature for feature in self.looks if feature)

    @property
    def count(self) -> int:
        return len(self.looks[self.feature])

    def chosen(self, features: Mapping[str, str]) -> str | None:
        """Return this part's feature in a figure that has `features`."""
        return features.get(self.name, self.feature)


class Kind(NamedTuple):
    name: str
    colour: Colour
    """The one that suits it. It can have any."""
    body: Drawing
    parts: tuple[Part, ...] = ()


def polygon(*points: Point, paint: Paint = "body", outlined: bool = True) -> Shape:
    return Shape(points, paint, outlined=outlined)


def box(left: float, top: float, right: float, bottom: float, paint: Paint = "body") -> Shape:
    return polygon((left, top), (right, top), (right, bottom), (left, bottom), paint=paint)


def arc(x: float, y: float, rx: float, ry: float, start: int = 0, end: int = 360) -> tuple[Point, ...]:
    """Part of an ellipse, in degrees clockwise from the right."""
    angles = (math.radians(degrees) for degrees in range(start, end + 1, 10))
    return tuple((x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles)


def oval(x: float, y: float, rx: float, ry: float, paint: Paint = "body", outlined: bool = True) -> Shape:
    return Shape(arc(x, y, rx, ry), paint, outlined=outlined)


def disc(x: float, y: float, radius: float, paint: Paint = "body", outlined: bool = True) -> Shape:
    return oval(x, y, radius, radius, paint, outlined)


def curve(*points: Point) -> tuple[Point, ...]:
    """The Bézier curve with these control points."""

    def at(t: float) -> Point:
        n = len(points) - 1
        weights = [math.comb(n, i) * t**i * (1 - t) ** (n - i) for i in range(n + 1)]
        pairs = list(zip(weights, points, strict=True))
        return sum(w * x for w, (x, _) in pairs), sum(w * y for w, (_, y) in pairs)

    return tuple(at(step / 18) for step in range(19))


def line(*points: Point, width: float = 1.4, paint: Paint = "ink") -> Shape:
    return Shape(points, paint, width, outlined=paint != "ink")


def blade(x: float, y: float, length: float, width: float, paint: Paint = "body") -> Shape:
    """A leaf's shape, pointed at both ends, which grows upwards from (x, y)."""
    tip, waist = (x, y - length), y - length / 2
    sides = curve((x, y), (x - width, waist), tip) + curve(tip, (x + width, waist), (x, y))
    return Shape(sides, paint)


def turned(drawing: Drawing, degrees: float, x: float, y: float) -> Drawing:
    """Clockwise about (x, y)."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def turn(point: Point) -> Point:
        dx, dy = point[0] - x, point[1] - y
        return x + dx * cos - dy * sin, y + dx * sin + dy * cos

    return [shape._replace(points=tuple(map(turn, shape.points))) for shape in drawing]


def mirrored(drawing: Drawing) -> Drawing:
    return [shape._replace(points=tuple((100 - x, y) for x, y in shape.points)) for shape in drawing]


def pair(*shapes: Shape) -> list[Drawing]:
    """A part, and its twin on the other side."""
    return [shapes, mirrored(shapes)]
