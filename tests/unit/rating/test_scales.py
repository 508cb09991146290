import pytest

from give_matchmaker.answers import wrong_answers
from give_schemas.errors import FieldError
from give_schemas.questionnaire import Likert, Questionnaire, SingleChoice, Slider
from give_schemas.rating import Output, RatingItem
from give_schemas.study import RatingSettings, StudyFile
from give_studies.studyfile import resolve
from give_tasks.rating.items import check_items, sample_items
from give_tasks.rating.judging import gold_keys


def likert(labels, **rest):
    return Likert(id="q", text="Q", labels=tuple(labels.split(",")), **rest)


def key(question, gold, **options):
    return gold_keys(RatingItem("i", (Output("a"),), gold={"q": (gold,)}), [question], **options).get("q")


@pytest.mark.parametrize(
    ("labels", "written", "passing"),
    [
        ("0,1,2,3,4,5", "4..5", "4,5"),
        ("0,1,2,3,4,5", "4.0", "4"),
        ("0,1,2,3,4,5", "0-1", "0,1"),
        ("-2,-1,0,1,2", "-2..-1", "-2,-1"),
        ("0 (none),1,2,3 = all", "2 to 3", "2,3 = all"),
        ("5,4,3,2,1", "4..5", "5,4"),
        ("0,0.5,1", "0,5", "0.5"),
        ("Bad,2,3,Good", "3..4", "3,Good"),
        ("Bad,Fair,Good", "2..3", "Fair,Good"),
        ("0,1-2,3-5,More", "1-2", "1-2"),
    ],
)
def test_a_number_means_the_same_in_a_gold_answer_and_in_an_attention_check(labels, written, passing):
    scale = likert(labels, expected=(written,))
    form = Questionnaire(id="f", title="F", items=(scale,))
    points = list(enumerate(scale.labels, 1))
    assert [label for at, label in points if key(scale, written)(at)] == passing.split(",")
    assert [label for at, label in points if not wrong_answers(form, {"q": at})] == passing.split(",")


@pytest.mark.parametrize(
    ("question", "gold", "message"),
    [
        (likert("0,1,2,3,4,5"), "5..6", "of its scale, 0..5"),
        (likert("0,2,4"), "1", "of its scale, 0..4"),
        (likert("Never,1,2,Always"), "2..3", "only some of its labels are numbers"),
        (Slider(id="q", text="Q", step=10), "41..44", "never stops there"),
    ],
)
def test_a_gold_answer_that_nobody_can_give_is_refused_and_if_stored_judges_nobody(question, gold, message):
    with pytest.raises(ValueError, match=message):
        key(question, gold)
    assert key(question, gold, stored=True) is None


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (likert("1,2,2,3"), "'2' is there twice"),
        (likert("1,3,2"), "out of order"),
        (likert("3,2,1", better="higher"), "could mean either end"),
        (Slider(id="q", text="Q", max=10, step=3), "never reach 10"),
        (Slider(id="q", text="Q", max=0.5), "never reach 0.5"),
        (SingleChoice(id="q", text="Q", choices=("x", "x")), "'x' is there twice"),
    ],
)
def test_a_scale_that_cannot_work_is_refused_in_items_and_questionnaires(question, message):
    form = Questionnaire(id="f", title="F", items=(question,))
    with pytest.raises(FieldError, match=message):
        resolve(StudyFile(id="s", title="S", systems=("x",), worlds=("classic",), after=(form,)))
    with pytest.raises(FieldError, match=message):
        check_items(sample_items(), RatingSettings(items="sample", questions=(question,)))


def test_the_samples_gold_item_wants_the_lower_half_of_a_scale_from_zero():
    scale = likert("0,1,2,3", better="higher")
    passes = gold_keys(sample_items([scale])[-1], [scale])["q"]
    assert [passes(place) for place in (1, 2, 3, 4)] == [True, True, False, False]
