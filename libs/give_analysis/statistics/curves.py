"""Success by time, over all games."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from give_analysis.statistics.estimates import effective_size, wilson
from give_analysis.statistics.results import Curve, Curves
from give_analysis.statistics.sample import Columns, Observations, check_probability, read, sums


def success_curves(
    observations: Observations,
    *,
    conditions: Sequence[str] | None = None,
    alpha: float = 0.05,
    points: int = 101,
) -> Curves:
    """The share of games won by each time. A value is the time to success, or None for a failure.

    A failure stays in the denominator for ever. Censoring it would assume that a player who gave up was as
    likely to win as one who played on.
    """
    check_probability("alpha", alpha)
    if points < 2:
        raise ValueError(f"a curve needs at least 2 points, not {points}")
    given = Columns.of(observations)
    won_at = given.value
    sample, names = read(replace(given, value=np.zeros(len(won_at))), "binary", conditions)
    times = np.linspace(0, won_at[np.isfinite(won_at)].max(initial=0) or 1, points).tolist()
    curves, caveats = [], []
    for code, name in enumerate(names):
        rows = sample.where(sample.condition == code)
        if not len(rows):
            caveats.append(f"{name} has no observations.")
            continue
        curve = Curve(name, len(rows), [], [], [])
        own, sizes = won_at[rows.position], sums(rows.cluster, rows.size)
        for time in times:
            won = own <= time
            share = float(won.mean())
            low, high = wilson(share, effective_size(sums(rows.cluster, won), sizes, alpha), alpha)
            curve.share.append(share)
            curve.low.append(low)
            curve.high.append(high)
        curves.append(curve)
    method = (
        "Curves show the share of all games won by each time, with failures never succeeding. "
        f"Bands are pointwise {100 * (1 - alpha):g}% Wilson intervals."
    )
    return Curves(times, curves, method, caveats)
