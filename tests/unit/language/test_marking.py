"""Marks, worked out by hand."""

from statistics import fmean

import pytest

from give_tasks.language.lesson import Question, Word
from give_tasks.language.marking import mark


def words(text):
    return tuple(Word(word, frozenset({word.removesuffix("zu"), word + "zu"})) for word in text.split())


CATS = Question(words("three catzu"), words("these are"))
PARTS = Question(words("ears eyes tail"), words("cat has and and"), follow_up="what else?")
COLOURS = ["red", "green", "blue", "pink", "grey"]


@pytest.mark.parametrize(
    ("answer", "points"),
    [
        ("three catzu", 100),
        ("These are THREE catzu!", 100),
        ("thesezu are three catzu", 100),
        ("three cat", 75),
        ("thre catzu", 75),
        ("threx catzu", 75),
        ("threee catzu", 75),
        ("catzu three", 75),
        ("three", 50),
        ("three big catzu", 44),
        ("three three catzu", 44),
        ("three dogzu", 12),
        ("threecatzu", 0),
        ("these are", 0),
        ("", 0),
        ("?!\x00", 0),
    ],
)
def test_an_answer_earns_by_its_closeness(answer, points):
    assert mark(CATS, answer).points == points


def test_a_list_earns_the_same_at_once_or_item_by_item_in_any_order():
    assert mark(PARTS, "cat has tail and eyes and ears") == (100, ("ears", "eyes", "tail"))
    assert mark(PARTS, "tail").points == 33
    assert mark(PARTS, "tail and eyes", ["tail"]) == (34, ("eyes",))
    assert mark(PARTS, "ears", ["tail", "eyes"]).points == 33


def test_an_item_earns_only_once():
    assert mark(PARTS, "tail", ["tail"]) == (0, ())


@pytest.mark.parametrize("known", ["", "cat"])
@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_naming_every_candidate_earns_less_than_guessing_one(count, known):
    question = Question(words(f"red {known}"), ())
    guess = fmean(mark(question, f"{colour} {known}").points for colour in COLOURS[:count])
    assert mark(question, " ".join([*COLOURS[:count], known])).points < guess
