"""What a simulated study is checked for, and how the checks are counted."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from zlib import crc32

import numpy as np

from give_analysis.statistics import Interval

Checks = Mapping[str, bool | None]
"""By figure: whether its interval covered the truth or its test rejected. None if it was not printed."""
Design = Callable[[np.random.Generator], Checks]

MOST_FALSE_ALARMS = 0.065
LEAST_COVERAGE = 0.92
LEAST_POWER = 0.75


def covers(interval: Interval | None, truth: float) -> bool | None:
    if interval is None or (interval.low is None and interval.high is None):
        return None
    above = interval.low is None or interval.low <= truth
    return above and (interval.high is None or truth <= interval.high)


def rejects(p: float | None) -> bool | None:
    return None if p is None else p < 0.05


def simulate(name: str, design: Design, runs: int) -> dict[str, tuple[float, int]]:
    """Each figure's rate among the runs that printed it, and their number. The name is the seed."""
    random, seen = np.random.default_rng(crc32(name.encode())), defaultdict(list)
    for _ in range(runs):
        for figure, outcome in design(random).items():
            if outcome is not None:
                seen[figure].append(outcome)
    return {figure: (float(np.mean(outcomes)), len(outcomes)) for figure, outcomes in seen.items()}


def margin(figure: str, rate: float) -> float:
    """How far a rate is on the right side of its limit. A figure's name starts with the kind of rate."""
    kind = figure.partition(":")[0]
    if kind == "False alarms":
        return MOST_FALSE_ALARMS - rate
    return rate - {"Coverage": LEAST_COVERAGE, "Power": LEAST_POWER}[kind]
