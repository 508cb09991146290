"""Checks a system's pointers before they are sent, since a malformed one would take its text with it."""

from math import isfinite
from numbers import Real

from give_schemas.hunt import Pose


def checked(arrow: object, highlight: object) -> tuple[Pose | None, str | None]:
    if highlight is not None and not isinstance(highlight, str):
        raise TypeError(f"highlight must be an object's id, such as 'b1', not {highlight!r}")
    if arrow is None:
        return None, highlight
    if isinstance(arrow, Pose):
        numbers: tuple[object, ...] = (arrow.x, arrow.y, arrow.heading)
        finite = [float(number) for number in numbers if isinstance(number, Real) and isfinite(number)]
        if len(finite) == len(numbers):
            return Pose(*finite), highlight
    raise TypeError(f"arrow must be a Pose of three finite numbers, such as Pose(3, 4, 90), not {arrow!r}")
