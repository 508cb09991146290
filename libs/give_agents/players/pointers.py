"""What a player makes of an arrow or a highlight that it can see."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from give import Pose
from give.geometry import SIDES, VECTORS, side_of, tile_of
from give.players import Seen, View
from give_agents.players.meaning import Description, Step, Turn, Walk


def pointed_at(view: View, what: Description) -> Seen | None:
    """The arrow, if that is what is described, or the highlighted object, if its kind and colour fit."""
    if what.kind == "arrow" and (arrow := view.arrow):
        distance = math.dist((arrow.x, arrow.y), (view.pose.x, view.pose.y))
        return Seen(
            "arrow",
            "arrow",
            tile_of(arrow),
            side_of(arrow.heading),
            None,
            None,
            False,
            False,
            0,
            -1,
            distance,
        )
    thing = view.highlight
    if thing is None or what.colour not in (None, thing.colour):
        return None
    return (
        thing if what.kind in (thing.kind, "it") or (what.kind, thing.kind) == ("doorway", "door") else None
    )


def heeding_arrow(steps: Iterable[Step], look: Callable[[], View]) -> Iterator[Step]:
    """Let an arrow settle how far to walk and which way to turn. Draw each step only when its time comes."""
    arrow: Pose | None = None
    for step in steps:
        view = look()
        arrow = view.arrow or arrow
        yield _corrected(step, view, arrow) if arrow else step


def _corrected(step: Step, view: View, arrow: Pose) -> Step:
    (x, y), (dx, dy) = tile_of(arrow), VECTORS[view.facing]
    x, y = x - view.tile[0], y - view.tile[1]
    right, ahead = x * dy - y * dx, x * dx + y * dy
    match step:
        case Turn(-1 | 1, slight=False) if (right, ahead) == (0, 0):
            quarters = (SIDES.index(side_of(arrow.heading)) - SIDES.index(view.facing)) % 4
            return {1: Turn(1), 3: Turn(-1)}.get(quarters, step)
        case Walk(None, backward=False, goal=None) if right == 0 and ahead > 1:
            return Walk(ahead)
        # An arrow on the next tile, or far from where the count ends, shows only the direction.
        case Walk(int(count), backward=False) if right == 0 and ahead > 1 and abs(count - ahead) == 1:
            return replace(step, steps=ahead)
    return step
