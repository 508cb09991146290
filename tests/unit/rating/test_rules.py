from random import Random

import msgspec
import pytest

from give_core.task import RefusedError
from give_schemas.episode import Ended
from give_schemas.questionnaire import Likert, MultipleChoice, Preference, Slider
from give_schemas.rating import Output, Rate, RatingItem
from give_schemas.study import RatingSettings
from give_tasks.rating.items import sample_items
from give_tasks.rating.judging import agree, gold_keys
from give_tasks.rating.rules import Rating
from give_tasks.rating.sequence import make_config
from tests.support.seats import seat_of

SETTINGS = RatingSettings(items="sample", questions=(Preference(id="q", text="Which?"),), repeats_each=2)
*ITEMS, GOLD = sample_items(SETTINGS.questions)
TASK = Rating()
LIKERT, SLIDER = Likert(id="q", text="Q"), Slider(id="q", text="Q")


def test_order_and_sides_are_shuffled_and_repeats_come_well_apart():
    firsts = set()
    for seed in range(100):
        showings = make_config(SETTINGS, ITEMS[:7], [GOLD], Random(seed)).showings
        ids = [showing.item.id for showing in showings]
        gaps = [at - ids.index(ids[at]) - 1 for at, each in enumerate(showings) if each.purpose == "repeat"]
        assert len(gaps) == 2
        assert min(gaps) >= 4
        firsts.add((ids[0], showings[0].order))
    assert len(firsts) == 16
    assert len(make_config(SETTINGS, ITEMS[:1], [], Random(0)).showings) == 1


def test_a_rater_is_told_nothing_but_the_words_and_the_log_gives_the_same_state():
    config = make_config(SETTINGS, ITEMS[:4], [GOLD], Random(1))
    state = folded = TASK.start(config, 0)
    told = []
    for number in range(1, len(config.showings) + 1):
        told.append(TASK.view(state, "participant"))
        state, events = TASK.step(
            TASK.restore(config, TASK.save(state)), "participant", Rate(number, {"q": "B"}), 0
        )
        for event in events:
            folded = TASK.fold(folded, event, 0)
            told.append(TASK.project(event, "participant"))
    assert (events[-1], folded) == (Ended("completed"), state)
    text = msgspec.json.encode(told).decode()
    assert "seven days" in text
    assert not [word for word in ("helpful", "terse", "gold", "repeat", "bus-1", "check") if word in text]


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Rate(2, {"q": "A"}), "wrong_item"),
        (Rate(1, {}), "unanswered"),
        (Rate(1, {"q": "C"}), "invalid_answer"),
        (Rate(1, {"q": "AB"}), "invalid_answer"),
        (Rate(1, {"q": "A", "other": 1}), "unknown_item"),
    ],
)
def test_answers_that_do_not_fit_are_refused(command, code):
    with pytest.raises(RefusedError) as refused:
        TASK.step(
            TASK.start(make_config(SETTINGS, ITEMS, [], Random(0)), 0), seat_of(TASK, command), command, 0
        )
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("question", "gold", "right", "wrong"),
    [
        (LIKERT, ("4-5",), 4, 3),
        (LIKERT, ("strongly AGREE", "1"), 5, 4),
        (SLIDER, ("70..100",), 70, 69),
        (SLIDER, ("50",), 70, 71),
        (MultipleChoice(id="q", text="Q", choices=("x", "y", "z")), ("X", "y"), ["y", "x"], ["x"]),
    ],
)
def test_gold_answers_are_points_ranges_or_labels(question, gold, right, wrong):
    key = gold_keys(RatingItem("i", (Output("a"),), gold={"Q": gold}), [question])["q"]
    assert (key(right), key(wrong)) == (True, False)


def test_a_repeat_may_be_a_point_off_on_a_long_scale_only():
    short = Likert(id="q", text="Q", labels=("no", "perhaps", "yes"))
    assert [agree(LIKERT, 2, 3), agree(LIKERT, 2, 4), agree(short, 2, 3)] == [True, False, False]
