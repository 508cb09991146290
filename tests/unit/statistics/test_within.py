"""The comparison within people, against statsmodels and SciPy."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.stats.power import TTestPower

from give_analysis.statistics import Observation, compare, people_needed


def crossover(values):
    """`values` has a row for each person, with a's and b's value or None. The order alternates."""
    return [
        Observation(value, "ab"[side], "", f"p{person}", 1, (str((person + side) % 2),))
        for person, own in enumerate(values)
        for side, value in enumerate(own)
    ]


def test_with_drop_outs_the_difference_is_that_of_statsmodels_mixed_model():
    random = np.random.default_rng(1)
    values = (random.normal(size=(30, 2)) + 1.5 * random.normal(size=(30, 1))).tolist()
    for person in range(0, 30, 4):
        values[person][1] = None
    rows = [row for row in crossover(values) if row.value is not None]
    design = [[1, row.covariates == ("1",), row.condition == "a"] for row in rows]
    theirs = MixedLM([r.value for r in rows], np.array(design, float), [r.cluster for r in rows]).fit()
    pair = compare(rows, "continuous", covariates=["position"]).pairs[0]
    assert pair.difference.value == pytest.approx(theirs.fe_params[2], abs=1e-4)
    assert pair.correlation == pytest.approx(1 / (1 + theirs.scale / theirs.cov_re[0, 0]), abs=1e-3)


def test_a_whole_crossover_gives_the_textbook_interval():
    """That is Hills and Armitage's: a t test between the two orders, of half the change between periods."""
    values = np.random.default_rng(2).normal(size=(20, 2))
    lead = (values[:, 0] - values[:, 1]) / 2
    theirs = stats.ttest_ind(lead[::2], -lead[1::2]).confidence_interval()
    found = compare(crossover(values.tolist()), "continuous", covariates=["position"]).pairs[0].difference
    assert (found.low, found.high) == pytest.approx(theirs)


def test_five_who_differ_are_too_few_and_nobody_differing_is_no_difference():
    for differ, p in ((5, 2**-4), (0, 1)):
        rows = crossover([(1, 0)] * differ + [(1, 1)] * 15)
        pair = compare(rows, "binary", covariates=["position"]).pairs[0]
        assert pair.p == pytest.approx(p)
        assert pair.difference.low < differ / (differ + 15) < pair.difference.high


def test_one_fixed_order_is_said_to_be_confounded():
    rows = [Observation(p + s, "ab"[s], "", f"p{p}", 1, (str(s),)) for p in range(10) for s in (0, 1)]
    assert "cannot be separated" in compare(rows, "continuous", covariates=["position"]).caveats[0]


@pytest.mark.parametrize(("gap", "correlation"), [(0.2, 0.5), (0.3, 0), (0.5, 0.3)])
def test_a_paired_plan_is_the_paired_t_tests_with_a_margin_for_ranks(gap, correlation):
    theirs = TTestPower().solve_power(gap / (2 - 2 * correlation) ** 0.5, alpha=0.05, power=0.8)
    assert theirs < people_needed(gap, sd=1, each=2, correlation=correlation).total < 1.1 * theirs + 2
