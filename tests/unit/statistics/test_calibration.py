"""Short runs of the calibration benchmark, on the designs that a simpler method fails."""

from functools import partial

import numpy as np
import pytest

from benchmarks.calibration import games
from benchmarks.calibration.__main__ import DESIGNS
from benchmarks.calibration.checks import simulate
from give_analysis.statistics import Observation, compare

RUNS = 250
LIMIT = 0.05 + 2 * (0.05 * 0.95 / RUNS) ** 0.5


@pytest.mark.parametrize(
    ("design", "figure"),
    [
        ("30% slower, 150 games a cell", "False alarms: interaction, by ranks"),
        ("unequal spreads, 40 pairs", "False alarms: pair, by ranks"),
        ("alpha, Likert, 10 items, 3 raters, correlation 0.6", "Coverage: Krippendorff's alpha"),
        ("alpha, 10% category, 50 items, 2 raters, correlation 0.5", "Coverage: Krippendorff's alpha"),
        ("long-tailed times, 20 and 60 games", "Coverage: mean"),
    ],
)
def test_a_rate_holds(design, figure):
    rate, printed = simulate(design, DESIGNS[design], RUNS)[figure]
    assert printed > 0.95 * RUNS
    assert (1 - rate if figure.startswith("Coverage") else rate) <= LIMIT


def test_a_system_that_is_slow_in_one_world_alone_is_an_interaction():
    def values(luck, gain, world):
        return games.times(luck, gain * (world == 0), world)

    design = partial(games.no_interaction, games.Study("continuous", values, (150, 150), gain=0.6))
    [(found, _)] = simulate("planted", design, 30).values()
    assert found >= 0.85


@pytest.mark.parametrize("sign", [1, -1])
def test_a_means_interval_reaches_towards_the_long_tail(sign):
    values = sign * np.exp(np.arange(12) / 2)
    mean = compare([Observation(value, "a") for value in values], "continuous").estimates[0].mean
    towards, away = (mean.high - mean.value, mean.value - mean.low)[::sign]
    assert away == pytest.approx(2.201 * values.std(ddof=1) / 12**0.5, rel=1e-3)
    assert towards > 1.5 * away
