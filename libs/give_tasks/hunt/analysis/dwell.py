"""Where a player spent their time: by tile on the grid, and by far smaller squares in free movement."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil, dist, floor

import msgspec
from msgspec import Struct

from give_core.summary import Summary
from give_core.timeline import Timeline
from give_schemas import hunt
from give_schemas.base import Event
from give_schemas.episode import Record
from give_tasks.hunt.body import SPEED

Spot = tuple[float, float]
"""The centre of a square."""

FREE_SQUARE = 0.25
_SAMPLES_PER_SQUARE = 2


@dataclass
class Heat:
    """Sums over one system's games in one world."""

    games: int = 0
    won: int = 0
    square: float = 1
    seconds: defaultdict[Spot, float] = field(default_factory=lambda: defaultdict(float))
    help: Counter[Spot] = field(default_factory=Counter)
    lost: Counter[Spot] = field(default_factory=Counter)
    stopped: Counter[Spot] = field(default_factory=Counter)


class DwellTimes(Struct, frozen=True, gc=False):
    """Where things happened: the `detail` of a hunt's summary."""

    seconds: list[tuple[float, float, float]]
    """x, y and the time spent there while connected."""
    help: list[Spot]
    """One for each request."""
    end: Spot
    square: float = 1
    """The side of a square, in tiles."""


_decode = msgspec.json.Decoder(DwellTimes).decode


def dwell_of(summary: Summary) -> DwellTimes:
    return _decode(summary.detail)


def follow(timeline: Timeline, log: Iterable[tuple[Record, Event]], config: hunt.HuntConfig) -> DwellTimes:
    """A walk is taken to be straight, at full speed, and to end when it is logged."""
    square = FREE_SQUARE if config.options.movement == "free" else 1

    def spot(x: float, y: float) -> Spot:
        return (floor((x + 0.5) / square) + 0.5) * square - 0.5, (
            floor((y + 0.5) / square) + 0.5
        ) * square - 0.5

    seconds: defaultdict[Spot, float] = defaultdict(float)
    help: list[Spot] = []
    x, y, since = config.world.start.pose.x, config.world.start.pose.y, 0.0
    for record, event in log:
        if isinstance(event, hunt.HelpRequested):
            help.append(spot(x, y))
        elif isinstance(event, hunt.Moved | hunt.Walked | hunt.Pressed):
            to = event.situation.pose if isinstance(event, hunt.Pressed) else event.pose
            now = timeline.attended(record)
            walking = min(now - since, event.distance / SPEED) if isinstance(event, hunt.Walked) else 0
            seconds[spot(x, y)] += now - since - walking
            samples = (
                max(1, ceil(_SAMPLES_PER_SQUARE * dist((x, y), (to.x, to.y)) / square)) if walking else 0
            )
            for share in ((n + 0.5) / samples for n in range(samples)):
                seconds[spot(x + share * (to.x - x), y + share * (to.y - y))] += walking / samples
            x, y, since = to.x, to.y, now
    seconds[spot(x, y)] += timeline.attended(timeline.last) - since
    return DwellTimes([(*at, round(spent, 3)) for at, spent in seconds.items()], help, spot(x, y), square)
