"""Checks a participant's answers against a questionnaire."""

from collections.abc import Mapping, Sequence

from give_core.answers import AnswerError
from give_core.answers import check as check_answers
from give_core.scales import places
from give_runtime.http.problems import ProblemError
from give_schemas.questionnaire import (
    Answer,
    Item,
    Likert,
    MultipleChoice,
    Questionnaire,
)


def check(
    questionnaire: Questionnaire, given: Mapping[str, Answer], letters: Sequence[str]
) -> dict[str, Answer]:
    """An answer for every item, in their order, with None for those left out."""
    try:
        return check_answers(questionnaire.items, given, letters)
    except AnswerError as error:
        raise ProblemError(422, error.code, str(error), error.item) from None


def failed_checks(questionnaire: Questionnaire, answers: Mapping[str, Answer]) -> int:
    return sum(not _passes(item, answers[item.id]) for item in questionnaire.items if item.expected)


def _passes(item: Item, answer: Answer) -> bool:
    match item, answer:
        case Likert() as scale, int() as number:
            return any(number in places(scale, text) for text in item.expected)
        case MultipleChoice(), list() as chosen:
            return set(chosen) == set(item.expected)
    return answer in item.expected
