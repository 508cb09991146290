"""Exact conditional logistic regression of success on one of two conditions, within strata.

Conditioning on each stratum's number of successes removes the strata's own parameters. So the result holds
for any number of strata of any size, and when a condition always or never succeeds. With one stratum this
is Fisher's test, and with one stratum for each pair of observations it is McNemar's.
"""

import math
from collections import Counter

import numpy as np
from scipy import optimize, special

from give_analysis.statistics.results import Interval
from give_analysis.statistics.sample import Floats, ratio

_LOG_ODDS_LIMIT = 60


def exact_logistic(
    won_a: Floats, n_a: Floats, won_b: Floats, n_b: Floats, alpha: float
) -> tuple[float, Interval]:
    """The two-sided p-value and the odds ratio, from each stratum's counts."""
    n, won = n_a + n_b, won_a + won_b
    fewest, most = np.maximum(0, won - n_b), np.minimum(n_a, won)
    if (fewest == most).all():
        return 1.0, Interval()
    # Weights are worked out near the estimate, where they matter: under the null they may underflow.
    start = math.log(
        (ratio(won_a * (n_b - won_b), n).sum() + 0.5) / (ratio(won_b * (n_a - won_a), n).sum() + 0.5)
    )
    weights = np.ones(1)
    for margins, repeats in Counter(map(tuple, np.c_[n_a, n_b, won][fewest < most].tolist())).items():
        one = _hypergeometric(*margins, log_odds=start)
        for _ in range(repeats):
            weights = np.convolve(weights, one)
    possible = np.flatnonzero(weights > 0)
    excess = possible - (won_a.sum() - fewest.sum())
    logs = np.log(weights[possible])

    def chance(log_odds: float, of: Floats) -> float:
        tilted = logs + (log_odds - start) * excess
        scaled = np.exp(tilted - tilted.max())
        return float(scaled @ of / scaled.sum())

    def odds_at(of: Floats, target: float) -> float:
        root = optimize.brentq(lambda x: chance(x, of) - target, -_LOG_ODDS_LIMIT, _LOG_ODDS_LIMIT, xtol=1e-9)
        return math.exp(root)

    upper, lower = (excess >= 0).astype(float), (excess <= 0).astype(float)
    p = min(1.0, 2 * chance(0, upper), 2 * chance(0, lower))
    if upper.all():
        return p, Interval(0.0, 0.0, odds_at(lower, alpha / 2))
    if lower.all():
        return p, Interval(None, odds_at(upper, alpha / 2), None)
    return p, Interval(odds_at(excess, 0), odds_at(upper, alpha / 2), odds_at(lower, alpha / 2))


def _hypergeometric(n_a: float, n_b: float, won: float, *, log_odds: float) -> Floats:
    """The chances of each possible number of a's successes, from the fewest up."""
    k = np.arange(max(0, won - n_b), min(n_a, won) + 1)
    cells = np.array([k, n_a - k, won - k, n_b - won + k])
    weights: Floats = special.softmax(log_odds * k - special.gammaln(cells + 1).sum(axis=0))
    return weights
