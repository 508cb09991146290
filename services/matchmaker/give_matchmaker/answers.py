"""Checks a participant's answers against a questionnaire."""

from collections.abc import Mapping

from give_runtime.web import ProblemError
from give_schemas.hunt import Answer
from give_schemas.questionnaire import (
    Item,
    Likert,
    MultipleChoice,
    OpenEnded,
    Questionnaire,
    SingleChoice,
    Slider,
)


def check(questionnaire: Questionnaire, given: Mapping[str, Answer]) -> dict[str, Answer]:
    """An answer for every item, in their order, with None for those left out."""
    if strangers := sorted(given.keys() - {item.id for item in questionnaire.items}):
        raise ProblemError(422, "unknown_item", "The questionnaire has no such item.", strangers[0][:64])
    answers: dict[str, Answer] = {}
    for item in questionnaire.items:
        answer = given.get(item.id)
        if answer is None or answer == [] or (isinstance(answer, str) and not answer.strip()):
            if item.required:
                raise ProblemError(422, "unanswered", "Please answer this question.", item.id)
            answer = None
        elif not _fits(item, answer):
            raise ProblemError(422, "invalid_answer", "This answer does not fit the question.", item.id)
        answers[item.id] = int(answer) if isinstance(answer, float) and answer.is_integer() else answer
    return answers


def _fits(item: Item, answer: Answer) -> bool:
    match item, answer:
        case Likert(), float() | int():
            return answer in range(1, len(item.labels) + 1)
        case Slider(), float() | int() as number:
            return item.min <= number <= item.max
        case SingleChoice(), str():
            return answer in item.choices
        case MultipleChoice(), list() as chosen:
            return len(set(chosen)) == len(chosen) and set(chosen) <= set(item.choices)
        case OpenEnded(), str() as text:
            return len(text) <= item.max_length
    return False
