import math

import pytest

from give_analysis.statistics.ranking import Contest, rank


def games(a, b, wins, losses, ties=0):
    return [Contest(a, b, score) for score in [1] * wins + [0] * losses + [0.5] * ties]


def test_two_systems_match_the_log_odds_and_their_error():
    [pair] = rank(games("b", "a", 5, 15)).pairs
    half = 2.0930 * math.sqrt((1 / 15 + 1 / 5) * 20 / 19)
    assert (pair.a, pair.chance.value) == ("a", pytest.approx(0.75))
    assert pair.chance.low == pytest.approx(1 / (1 + math.exp(half) / 3), abs=1e-4)


def test_strengths_in_the_ratio_4_2_1_are_recovered_with_ties_as_halves():
    found = rank(games("a", "b", 3, 1, ties=2) + games("b", "c", 2, 1) + games("a", "c", 4, 1))
    assert [s.strength.value for s in found.strengths] == pytest.approx([math.log(2), 0, -math.log(2)])


def test_repeating_a_participants_answer_adds_no_certainty():
    once = [Contest("a", "b", c.score, f"p{n}") for n, c in enumerate(games("a", "b", 15, 5))]
    assert rank(once * 10).pairs[0].p == pytest.approx(rank(once).pairs[0].p)


def test_a_system_that_never_lost_gets_no_strength_but_a_sign_test():
    found = rank(games("z", "a", 6, 0) + games("a", "b", 2, 1))
    assert [(s.name, s.group) for s in found.strengths] == [("z", 1), ("a", 2), ("b", 2)]
    assert found.strengths[0].strength.value is None
    assert [pair.p for pair in found.pairs[:2]] == [2 / 64, None]
    assert "won every comparison" in found.caveats[0]


def test_systems_that_no_chain_links_are_not_compared():
    found = rank(games("a", "b", 2, 1) + games("c", "d", 1, 3))
    assert [(p.a, p.b) for p in found.pairs if p.chance.value] == [("a", "b"), ("d", "c")]
    assert "No chain" in found.caveats[0]


def test_ties_alone_one_participant_and_nothing_claim_no_certainty():
    tied = rank(games("a", "b", 0, 0, ties=4)).pairs[0]
    assert tied.chance.low < 0.2 and tied.p == 1
    assert rank([Contest("a", "b", score, "one") for score in (1, 1, 0)]).pairs[0].p is None
    assert rank([]).strengths == []
