"""Whether an answer is the known one, and whether two answers agree."""

from collections.abc import Callable, Sequence

from give_core.scales import SLIDER_TOLERANCE, places, plain, slider_span
from give_schemas.questionnaire import Likert, MultipleChoice, OpenEnded, Preference, Slider
from give_schemas.rating import (
    LETTERS,
    TIE,
    BestWorst,
    Esa,
    Marking,
    Mqm,
    RatingAnswer,
    RatingItem,
    RatingQuestion,
    Showing,
)
from give_tasks.rating.spans import WEIGHTS, penalty, score

Key = Callable[[RatingAnswer], bool]
"""Says whether an answer, with letters in the file's order, is right."""


def in_file_order(question: RatingQuestion, showing: Showing, answer: RatingAnswer) -> RatingAnswer:
    """An answer with the page's letter replaced by the one that the alternative has in the file."""
    if isinstance(question, Preference) and isinstance(answer, str) and answer != TIE:
        return LETTERS[showing.order[LETTERS.index(answer)]]
    if isinstance(question, BestWorst) and isinstance(answer, list):
        return [LETTERS[showing.order[LETTERS.index(letter)]] for letter in answer]
    return answer


def agree(question: RatingQuestion, first: RatingAnswer, second: RatingAnswer) -> bool | None:
    """Whether somebody answered alike twice. None if there is no telling."""
    if first is None or second is None or isinstance(question, OpenEnded):
        return None
    if isinstance(first, Marking) and isinstance(second, Marking):
        if first.score is not None and second.score is not None:
            return abs(first.score - second.score) <= SLIDER_TOLERANCE * 100
        return abs(penalty(first) - penalty(second)) < WEIGHTS["major"]
    if isinstance(question, BestWorst) and isinstance(first, list) and isinstance(second, list):
        return first[0] != second[1] and first[1] != second[0]
    if isinstance(first, float | int) and isinstance(second, float | int):
        if isinstance(question, Slider):
            return abs(first - second) <= SLIDER_TOLERANCE * (question.max - question.min)
        return abs(first - second) <= (isinstance(question, Likert) and len(question.labels) >= 5)
    return (
        set(first) == set(second) if isinstance(first, list) and isinstance(second, list) else first == second
    )


def gold_keys(
    item: RatingItem, questions: Sequence[RatingQuestion], *, stored: bool = False
) -> dict[str, Key]:
    """An item's keys by question id. A gold answer that fits no question is a ValueError.

    With `stored`, the item has been shown already, and a gold answer that does not fit judges nobody.
    """
    closed = [question for question in questions if not isinstance(question, OpenEnded)] or questions
    keys = {}
    for name, accepted in item.gold.items():
        meant = [each for each in questions if _slug(each.id) == _slug(name)] if name else closed
        meant = [each for each in meant if each.id == name] or meant
        if len(meant) != 1:
            fault = f"is for '{name}', which is not a question" if name else "does not name its question"
            raise ValueError(f"the gold answer {fault} ({', '.join(each.id for each in questions)})")
        try:
            keys[meant[0].id] = _key(meant[0], item, accepted)
        except ValueError:
            if not stored:
                raise
    return keys


def _key(question: RatingQuestion, item: RatingItem, accepted: Sequence[str]) -> Key:
    if isinstance(question, Mqm | Esa):
        scale = Slider(id=question.id, text=question.text, step=0.1)
        ranges = [
            span for text in accepted for span in _spans(scale, text if ".." in text else f"{text}..{text}")
        ]
        return lambda answer: isinstance(answer, Marking) and any(a <= score(answer) <= b for a, b in ranges)
    if isinstance(question, BestWorst):
        if len(ends := [_find(question, LETTERS[: len(item.outputs)], text) for text in accepted]) != 2:
            raise ValueError(
                f"the gold answer to '{question.id}' is the best and the worst letter, as in A|C"
            )
        return lambda answer: answer == ends
    if isinstance(question, Likert | Slider):
        spans = [span for text in accepted for span in _spans(question, text)]
        return lambda answer: isinstance(answer, float | int) and any(a <= answer <= b for a, b in spans)
    if isinstance(question, OpenEnded):
        return lambda answer: isinstance(answer, str) and plain(answer) in map(plain, accepted)
    if isinstance(question, Preference):
        offered = (*LETTERS[: len(item.outputs)], *[TIE] * question.allow_tie)
    else:
        offered = question.choices
    right = {_find(question, offered, text) for text in accepted}
    if isinstance(question, MultipleChoice):
        return lambda answer: isinstance(answer, list) and set(answer) == right
    return lambda answer: isinstance(answer, str) and answer in right


def _find(question: RatingQuestion, offered: Sequence[str], text: str) -> str:
    for choice in (*(each for each in offered if each == text), *offered):
        if plain(choice) == plain(text):
            return choice
    raise ValueError(
        f"the gold answer {text[:60]!r} is not one that '{question.id}' offers ({', '.join(offered)[:300]})"
    )


def _spans(question: Likert | Slider, text: str) -> list[tuple[float, float]]:
    try:
        if isinstance(question, Likert):
            return [(place, place) for place in places(question, text)]
        return [slider_span(question, text)]
    except ValueError as error:
        raise ValueError(f"the gold answer {text[:60]!r} does not fit '{question.id}': {error}") from None


def _slug(name: str) -> str:
    return name.lower().replace("-", "_")
