"""Generated lessons, read back with the language's own dictionary."""

from collections import Counter
from itertools import combinations, groupby
from random import Random

import pytest

from give_schemas.language import LanguageConfig
from give_tasks.language.curriculum import lesson_of
from give_tasks.language.grammar import FUNCTION_WORDS
from give_tasks.language.lesson import Question
from give_tasks.language.marking import mark, words_of
from give_tasks.language.pictures import KINDS, describe
from give_tasks.language.topics import Subject

CASES = [(seed, 240) for seed in range(5)] + [(seed, 120) for seed in range(5, 12)] + [(12, 501)]


def language_of(seed):
    return Subject(Random(f"language {seed}")).language


@pytest.fixture(params=CASES, ids=str)
def taught(request):
    seed, steps = request.param
    lexicon = language_of(seed).lexicon
    english = {form: meaning for meaning, word in lexicon.items() for form in word.forms}
    lesson = lesson_of(LanguageConfig(steps=steps), seed)
    assert len(lesson) == steps
    return lesson, lambda text: [english[word] for word in words_of(text)]


def key(step):
    return " ".join(word.text for word in step.question.wanted)


def is_true(meanings, scene):
    """Whether some kind of thing in the scene has all that a sentence says of it."""
    said = set(meanings) - set(FUNCTION_WORDS)
    things = describe(scene).objects
    counts = Counter(thing.name for thing in things)
    for thing in things:
        own = {thing.name, thing.colour, thing.location, str(counts[thing.name])}
        whole = [
            {part.name for part in thing.objects},
            *({part.name, part.feature} for part in thing.objects),
        ]
        if any(said <= own | parts for parts in whole):
            return True
    return False


def test_every_statement_and_every_expected_answer_is_true_of_its_picture(taught):
    lesson, english = taught
    for step in lesson:
        for phrase in step.phrases:
            assert is_true(english(phrase), step.scene)
        if step.question:
            assert is_true(english(f"{step.phrases[-1]} {key(step)}"), step.scene)
        assert step.phrases[-1].endswith("?") == bool(step.question)


def test_nothing_is_asked_before_its_words_and_its_kind_of_question_have_been_shown(taught):
    lesson, english = taught
    heard, shown = set(), set()

    def kind(question):
        return frozenset(english(question)) & set(FUNCTION_WORDS)

    for step in lesson:
        if step.question:
            questions = list(filter(None, [*step.phrases, step.question.follow_up]))
            assert set(english(" ".join([key(step), *questions]))) <= heard
            assert set(map(kind, questions)) <= shown
        else:
            heard.update(english(" ".join(step.phrases)))
            shown.update(kind(phrase) for phrase in step.phrases if phrase.endswith("?"))


def test_an_unseen_combination_has_never_been_said_or_asked(taught):
    lesson, english = taught
    together = set()
    for step in lesson:
        said = english(" ".join([*step.phrases, key(step) if step.question else ""]))
        content = set(said) - set(FUNCTION_WORDS)
        if step.question and step.question.unseen:
            (thing,) = content & set(KINDS)
            parts = {part.name for part in KINDS[thing].parts} if step.stage == "features" else set()
            assert together.isdisjoint(frozenset({thing, other}) for other in content - parts - {thing})
        together.update(map(frozenset, combinations(content, 2)))


def test_the_stages_come_in_order_and_the_last_quarter_examines_them_all(taught):
    lesson, _ = taught
    stages = ["naming", "parts", "features", "location", "counting"]
    teaching, review = lesson[: len(lesson) * 3 // 4], lesson[len(lesson) * 3 // 4 :]
    assert [stage for stage, _ in groupby(step.stage for step in teaching)] == stages
    assert {step.stage for step in review} == set(stages)
    assert {step.stage for step in review if step.question.unseen} >= {"features", "location", "counting"}


def test_each_seed_has_a_language_of_its_own():
    languages = [language_of(seed) for seed in range(24)]
    assert len({language.word("what").text for language in languages}) == 24
    assert len({language.order for language in languages}) == 6
    assert {language.affixes["plural"].before for language in languages} == {True, False}
    assert {language.adjective_first for language in languages} == {True, False}


def test_the_same_seed_gives_the_same_lesson():
    assert lesson_of.__wrapped__(LanguageConfig(), 0) == lesson_of(LanguageConfig(), 0)


def test_no_word_is_close_to_another():
    for one, other in combinations(language_of(0).lexicon.values(), 2):
        assert mark(Question((one,), ()), " ".join(other.forms)).found == ()
