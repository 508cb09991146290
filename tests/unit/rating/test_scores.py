"""Error spans, direct assessment and best-worst scaling: what is accepted, and how it is scored."""

import json

import numpy as np
import pytest

from benchmarks.calibration import judges
from benchmarks.calibration.checks import simulate
from give_analysis.statistics.crossed import Score
from give_core.answers import AnswerError
from give_schemas.questionnaire import Likert, Preference
from give_schemas.rating import BestWorst, Card, DirectAssessment, ErrorSpan, Esa, Marking, Mqm
from give_tasks.rating.answers import check_answer
from give_tasks.rating.findings import findings_of
from give_tasks.rating.judges.base import Sheet
from give_tasks.rating.judges.llm import read_reply
from give_tasks.rating.spans import penalty

Q = {"id": "q", "text": "Q"}
CARD = Card(1, "", ("🙂 ab", "b", "c"))


def test_the_weights_are_those_of_wmt():
    kinds = [("major", "Style"), ("minor", "Style"), ("minor", "Fluency/Punctuation"), ("neutral", "Style")]
    kinds += [("major", "Fluency/Punctuation"), ("major", "Non-translation!")]
    assert [penalty(Marking((ErrorSpan(0, 1, *each),))) for each in kinds] == [5, 1, 0.1, 0, 5, 25]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (Mqm(**Q), Marking((ErrorSpan(3, 5, "minor", "Style"),))),
        (Mqm(**Q), Marking((ErrorSpan(0, 1, "minor", "Taste"),))),
        (Mqm(**Q), Marking((ErrorSpan(0, 1, "critical", "Style"),))),
        (Esa(**Q), Marking(())),
        (BestWorst(**Q), ["A", "A"]),
        (BestWorst(**Q), ["A", "D"]),
        (Likert(**Q), Marking(())),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(question, answer):
    with pytest.raises(AnswerError, match="does not fit"):
        check_answer(question, answer, CARD)


def means(question, rows):
    votes = [
        judges.vote(Score(0, rater, str(n)), systems, given) for n, (rater, systems, given) in enumerate(rows)
    ]
    return [
        {name: g.mean.value for name, g in each.groups.items()} for each in findings_of("q", question, votes)
    ]


def test_standardising_undoes_a_kind_raters_favour():
    rows = [("kind", "a", 100), ("kind", "b", 90), ("kind", "b", 90), ("harsh", "a", 20), ("harsh", "a", 20)]
    z, raw = means(DirectAssessment(**Q), [*rows, ("harsh", "b", 10), ("flat", "b", 50)])
    assert raw["a"] < raw["b"]
    assert z == pytest.approx({"a": 4 / 3 / 3**0.5, "b": -4 / 3 / 3**0.5})


def test_best_worst_scores_are_best_less_worst_over_appearances():
    rows = [("r", "abc", ["A", "C"]), ("r", "abc", ["A", "B"]), ("s", "bcd", ["C", "B"])]
    assert means(BestWorst(**Q), rows) == [pytest.approx({"a": 1, "b": -1 / 3, "c": -2 / 3, "d": 1})]


@pytest.mark.parametrize(
    ("question", "value", "answer"),
    [
        (Likert(**Q), "agree", 4),
        (Likert(**Q), 4, 4),
        (Likert(**Q), "3 or 4", None),
        (Likert(**Q), "3-4", None),
        (Likert(**Q), True, None),
        (DirectAssessment(**Q), "NaN", None),
        (Preference(**Q), "Option B", "B"),
        (BestWorst(**Q), {"best": "c", "worst": "a"}, ["C", "A"]),
        (
            Esa(**Q),
            {"errors": [{"text": "ab", "severity": "Major"}], "score": 5},
            Marking((ErrorSpan(2, 4, "major"),), 5),
        ),
        (Mqm(**Q), {"errors": [{"text": "invented", "severity": "major", "category": "Style"}]}, None),
        (Mqm(**Q), {"errors": ""}, None),
    ],
)
def test_a_models_answer_is_read_or_missing_and_never_guessed(question, value, answer):
    reply = f"Sure!\n```json\n{json.dumps({'q': value})}\n```"
    assert read_reply(reply, Sheet(CARD, [question], "")).get("q") == answer


def test_the_prediction_powered_interval_covers_under_a_biased_judge_and_is_shorter():
    [(rate, _)] = simulate("judge", lambda random: judges.judged(60, 300, 0.95, random), 300).values()
    assert 0.92 < rate < 0.99
    assert judges.powered(100, 1_000, 0.95, np.random.default_rng(0)).gain > 1.3
