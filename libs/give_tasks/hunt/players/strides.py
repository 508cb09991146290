"""Cuts a deed into the reports that a browser would send in free movement."""

import math

from give_schemas.hunt import Pose, Walk
from give_tasks.hunt.body import REPORT_SECONDS, SPEED, TURN_RATE
from give_tasks.hunt.geometry import HEADINGS, neighbour, opposite, side_of, tile_of, turn_between
from give_tasks.hunt.players.player import Decision

STRIDE_SECONDS = REPORT_SECONDS
LONGEST_STRIDE, WIDEST_STRIDE = SPEED * STRIDE_SECONDS, TURN_RATE * STRIDE_SECONDS
"""The most tiles and degrees that the keys allow in that time."""
LONGEST_WALK = 100.0


def strides(pose: Pose, decision: Decision) -> list[Walk]:
    """A deed of the grid leads to the middle of the next tile, or to the next compass side."""
    facing = side_of(pose.heading)
    skew = turn_between(HEADINGS[facing], pose.heading)
    match decision.deed:
        case "left" | "right":
            return _glide(pose, (-90 if decision.deed == "left" else 90) - skew, 0, 0)
        case "forward" | "backward":
            x, y = neighbour(tile_of(pose), facing if decision.deed == "forward" else opposite(facing))
            return _glide(pose, -skew, x - pose.x, y - pose.y)
        case "walk":
            if not (abs(decision.turn) <= 360 and abs(decision.distance) <= LONGEST_WALK):
                raise ValueError(
                    f"a walk may turn by up to 360 degrees and go up to {LONGEST_WALK:.0f} tiles, "
                    f"not {decision.turn} and {decision.distance}"
                )
            heading, distance = math.radians(pose.heading + decision.turn), decision.distance
            return _glide(pose, decision.turn, distance * math.sin(heading), distance * math.cos(heading))
    return []


def _glide(pose: Pose, turn: float, dx: float, dy: float) -> list[Walk]:
    """Turn on the spot, and set off with the last part of the turn."""
    turns = math.ceil(abs(turn) / WIDEST_STRIDE - 1e-6)
    steps = math.ceil(math.hypot(dx, dy) / LONGEST_STRIDE - 1e-6)
    headings = [round(pose.heading + turn * n / turns, 1) % 360 for n in range(1, turns + 1)]
    points = [(pose.x + dx * n / steps, pose.y + dy * n / steps) for n in range(1, steps + 1)]
    last = headings[-1] if headings else pose.heading
    return [
        *map(Walk, headings[:-1] if points else headings),
        *(Walk(last, ((round(x, 3), round(y, 3)),)) for x, y in points),
    ]
