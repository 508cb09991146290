import itertools
import json
import math

import msgspec
import numpy as np
import pytest
from scipy import stats
from scipy.stats.contingency import odds_ratio
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from give_analysis.statistics import (
    Observation,
    breakdown,
    compare,
    detectable_difference,
    games_needed,
    sample_size,
    success_curves,
)
from give_analysis.statistics.letters import letter_groups

pytestmark = pytest.mark.filterwarnings("error")


def games(name, won, n, world=""):
    return [Observation(i < won, name, world) for i in range(n)]


def limits(interval):
    return pytest.approx((interval.low, interval.high), rel=1e-5)


def test_success_agrees_with_the_libraries():
    result = compare(games("a", 17, 20) + games("b", 9, 20) + games("c", 3, 20), "binary")
    assert proportion_confint(17, 20, method="wilson") == limits(result.estimates[0].mean)
    pair, table = result.pairs[0], [[17, 3], [9, 11]]
    assert pair.p == pytest.approx(stats.fisher_exact(table).pvalue)
    assert tuple(odds_ratio(table).confidence_interval()) == limits(pair.effect)
    holm = multipletests([pair.p for pair in result.pairs], method="holm")[1]
    assert [pair.p_holm for pair in result.pairs] == pytest.approx(holm)
    assert [e.letters for e in result.estimates] == ["a", "b", "b"]


def test_times_agree_with_the_libraries():
    a, b = np.arange(1.0, 21) ** 2, np.arange(1.0, 21) * 4
    result = compare([Observation(x, n) for n, xs in (("a", a), ("b", b)) for x in xs], "continuous")
    assert tuple(stats.ttest_1samp(a, 0).confidence_interval()) == limits(result.estimates[0].mean)
    assert limits(result.estimates[0].median) == (6**2, 15**2)
    assert result.pairs[0].effect.value == pytest.approx(stats.mannwhitneyu(a, b).statistic / 400)


def test_paired_items_get_mcnemars_test():
    items = [(1, 0)] * 12 + [(0, 1)] * 3 + [(1, 1)] * 40
    rows = [Observation(x, "ab"[k], "", str(i)) for i, xs in enumerate(items) for k, x in enumerate(xs)]
    assert compare(rows, "binary").pairs[0].p == pytest.approx(stats.binomtest(12, 15).pvalue)


def test_an_easier_world_does_not_make_a_better_system():
    rows = games("a", 90, 100, "easy") + games("a", 2, 10, "hard")
    rows += games("b", 9, 10, "easy") + games("b", 20, 100, "hard")
    pair = compare(rows, "binary").pairs[0]
    assert (pair.difference.value, pair.effect.value, pair.p) == pytest.approx((0, 1, 1), abs=0.02)


def test_separation_gives_a_test_and_one_limit():
    pair = compare(games("a", 3000, 3000) + games("b", 0, 3000), "binary").pairs[0]
    assert pair.differs and pair.effect.value is None and pair.effect.low > 1000 and pair.caveats


def test_letters_are_shared_exactly_by_those_that_do_not_differ():
    pairs = list(itertools.combinations("vwxyz", 2))
    for chosen in itertools.product((False, True), repeat=len(pairs)):
        letters = letter_groups("vwxyz", itertools.compress(pairs, chosen))
        assert tuple(set(letters[a]).isdisjoint(letters[b]) for a, b in pairs) == chosen
        assert all(letters.values())


def test_failures_stay_in_a_curves_denominator():
    result = success_curves([Observation(t, "a") for t in (10, 20, None, None)], points=3)
    assert (result.times, result.curves[0].share) == ([0, 10, 20], [0, 0.25, 0.5])
    assert result.curves[0].high[2] == pytest.approx(proportion_confint(2, 4, method="wilson")[1])


def test_sample_sizes_match_the_formulae_and_invert():
    assert sample_size(0.1, baseline=0.5).per_condition == 408
    assert sample_size(0.5, sd=1).per_condition == 67
    result = compare(games("a", 40, 100) + games("b", 50, 100), "binary")
    assert games_needed(result, detectable_difference(result).difference + 1e-6).per_condition == 100


def test_a_value_of_the_wrong_kind_is_refused():
    with pytest.raises(ValueError, match="not a binary value"):
        compare([Observation(3, "a")], "binary")


@pytest.mark.parametrize("kind", ["binary", "continuous", "count", "ordinal", "proportion"])
def test_tiny_and_degenerate_samples_give_finite_results(kind):
    rng = np.random.default_rng(1)
    for _ in range(100):
        systems, worlds, people, values = rng.integers(1, (4, 4, 12, 5))
        rows = [
            Observation(
                (1, 0, None, math.nan)[rng.integers(values)],
                f"s{rng.integers(systems)}",
                f"w{rng.integers(worlds)}",
                str(rng.integers(people)) if people < 9 else None,
                int(rng.integers(3)),
            )
            for _ in range(rng.integers(20))
        ]
        result = compare(rows, kind, conditions=["unseen"])
        split = breakdown(rows, kind, [("x", "y", None)[rng.integers(3)] for _ in rows])
        plans = [detectable_difference(result), games_needed(result, 0.1)]
        json.dumps(
            msgspec.to_builtins([result, split, plans, success_curves(rows, points=3)]), allow_nan=False
        )
        msgspec.json.encode([result, split, plans])
        assert "unseen has no observations." in result.caveats
        assert len(rows) > 6 or not any(pair.differs for pair in result.pairs)
