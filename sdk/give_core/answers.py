"""Checks a participant's answers against their questions."""

from collections.abc import Mapping, Sequence

from give_schemas.questionnaire import (
    Answer,
    AnsweredItem,
    Likert,
    MultipleChoice,
    OpenEnded,
    Preference,
    Ranking,
    SingleChoice,
    Slider,
)


class AnswerError(Exception):
    def __init__(self, code: str, message: str, item: str) -> None:
        super().__init__(message)
        self.code = code
        self.item = item


def check(
    items: Sequence[AnsweredItem], given: Mapping[str, Answer], letters: Sequence[str]
) -> dict[str, Answer]:
    """An answer for every item, in their order, with None for those left out."""
    if unknown_episodes := sorted(given.keys() - {item.id for item in items}):
        raise AnswerError("unknown_item", "The questionnaire has no such item.", unknown_episodes[0][:64])
    answers: dict[str, Answer] = {}
    for item in items:
        answer = given.get(item.id)
        if answer is None or answer == [] or (isinstance(answer, str) and not answer.strip()):
            if item.required:
                raise AnswerError("unanswered", "Please answer this question.", item.id)
            answer = None
        elif not _fits(item, answer, letters):
            raise AnswerError("invalid_answer", "This answer does not fit the question.", item.id)
        answers[item.id] = int(answer) if isinstance(answer, float) and answer.is_integer() else answer
    return answers


def _fits(item: AnsweredItem, answer: Answer, letters: Sequence[str]) -> bool:
    match item, answer:
        case Likert(), float() | int():
            return answer in range(1, len(item.labels) + 1)
        case Slider(), float() | int() as number:
            return item.min <= number <= item.max
        case SingleChoice(), str():
            return answer in item.choices
        case MultipleChoice(), list() as chosen:
            return len(set(chosen)) == len(chosen) and set(chosen) <= set(item.choices)
        case Ranking(), list() as order:
            return sorted(order) == sorted(item.choices)
        case OpenEnded(), str() as text:
            return len(text) <= item.max_length
        case Preference(), str():
            return answer in letters or (item.allow_tie and answer == "tie")
    return False
