import numpy as np
import pytest

from give_analysis.statistics import crossed
from give_analysis.statistics.agreement import krippendorff
from give_analysis.statistics.crossed import Score
from give_analysis.statistics.ranking import Contest, rank
from give_analysis.statistics.results import Interval

# Four observers and twelve units, from Krippendorff's "Computing Krippendorff's Alpha-Reliability" (2011).
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
UNITS = [[int(value) for value in unit if value != "."] for unit in zip(*OBSERVERS, strict=True)]


@pytest.mark.parametrize(
    ("level", "published"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)]
)
def test_alpha_matches_the_published_values(level, published):
    found = krippendorff(UNITS, level)
    assert found.alpha.value == pytest.approx(published, abs=5e-4)
    assert found.alpha.low < found.alpha.value < found.alpha.high <= 1
    assert (found.items, found.answers) == (11, 40)


def test_alpha_claims_nothing_without_variation_or_pairs():
    assert krippendorff([[1, 1]] * 9, "interval").alpha == Interval()
    assert krippendorff([[1], [2]], "nominal").alpha == Interval()
    assert krippendorff([[1, 1], [2, 2]] * 5, "ordinal").alpha == Interval(1)


def test_alpha_says_why_it_has_no_interval():
    few = krippendorff(UNITS[:9], "ordinal")
    assert (few.alpha.low, few.alpha.high, few.note) == (None, None, "an interval needs 10 items")
    assert few.alpha.value > 0 and not krippendorff(UNITS[:10], "ordinal").note


def test_a_rare_category_that_was_never_agreed_on_leaves_alpha_open():
    found = krippendorff([[0, 0]] * 42 + [[0, 1]] * 8, "nominal").alpha
    assert found.value < 0 and found.high > 0.3


def test_alphas_interval_narrows_with_the_items():
    found = krippendorff(UNITS * 40, "interval").alpha
    assert 0.8 < found.low < found.high < 0.9


def test_intervals_cover_the_truth_when_both_raters_and_items_differ():
    random, covered, naive, false_alarms, trials = np.random.default_rng(1), 0, 0, 0, 400
    for _ in range(trials):
        raters, items = random.normal(size=20), random.normal(size=24)
        cells = [(r, i) for r in range(20) for i in random.choice(24, 8, replace=False)]
        scores = [Score(raters[r] + items[i] + random.normal(), str(r), str(i)) for r, i in cells]
        mean = crossed.mean(scores)
        covered += mean.low < 0 < mean.high
        naive += abs(mean.value) < 1.96 * np.std([score.value for score in scores]) / len(scores) ** 0.5
        halves = ([score for score in scores if int(score.item) % 2 == half] for half in (0, 1))
        false_alarms += crossed.difference(*halves)[1] < 0.05
    assert 0.92 < covered / trials < 0.99
    assert naive / trials < 0.7
    assert 0.01 < false_alarms / trials < 0.08


def test_many_raters_of_a_few_items_do_not_make_a_ranking_certain():
    scores = [Score(float(item < 4), str(rater), str(item)) for rater in range(40) for item in range(6)]
    scores += [Score(float(rater % 2), str(rater), "6") for rater in range(40)]
    [by_rater] = rank([Contest("x", "y", score.value, score.rater) for score in scores]).pairs
    [both] = crossed.ranking([("x", "y", score) for score in scores]).pairs
    assert (by_rater.differs, both.differs) == (True, False)
    assert both.chance.low < 0.5 < both.chance.value == by_rater.chance.value
