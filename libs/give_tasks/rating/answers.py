"""Checks a rater's answers about one item, whoever the rater is."""

from collections.abc import Mapping, Sequence

from give_core.answers import AnswerError, check
from give_schemas.rating import (
    LETTERS,
    MAX_SPANS,
    BestWorst,
    Card,
    Esa,
    Marking,
    Mqm,
    RatingAnswer,
    RatingQuestion,
)
from give_tasks.rating.passages import text_of


def check_answers(
    questions: Sequence[RatingQuestion], given: Mapping[str, RatingAnswer], card: Card
) -> dict[str, RatingAnswer]:
    """Return an answer for every question, with None for those left out. Raises `AnswerError`."""
    if unknown := sorted(given.keys() - {question.id for question in questions}):
        raise AnswerError("unknown_item", "The questionnaire has no such item.", unknown[0][:64])
    return {question.id: check_answer(question, given.get(question.id), card) for question in questions}


def check_answer(question: RatingQuestion, answer: RatingAnswer, card: Card) -> RatingAnswer:
    letters = tuple(LETTERS[: len(card.contents)])
    if not isinstance(question, Mqm | Esa | BestWorst):
        if not isinstance(answer, Marking):
            return check([question], {question.id: answer}, letters)[question.id]
    elif answer is None:
        if question.required:
            raise AnswerError("unanswered", "Please answer this question.", question.id)
        return None
    elif isinstance(question, BestWorst):
        if isinstance(answer, list) and len(answer) == len(set(answer) & set(letters)) == 2:
            return answer
    elif isinstance(answer, Marking) and _fits(question, answer, len(text_of(card.contents[0]))):
        return answer
    raise AnswerError("invalid_answer", "This answer does not fit the question.", question.id)


def _fits(question: Mqm | Esa, marking: Marking, length: int) -> bool:
    if isinstance(question, Mqm):
        categories, severities, is_scored = question.categories, question.severities, marking.score is None
    else:
        categories, severities = ("",), ("minor", "major")
        is_scored = marking.score is not None and 0 <= marking.score <= 100
    return (
        is_scored
        and len(marking.spans) <= MAX_SPANS
        and all(0 <= span.start <= span.end <= length and not span.in_source for span in marking.spans)
        and all(span.category in categories and span.severity in severities for span in marking.spans)
    )
