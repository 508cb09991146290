"""Whether an answer is the known one, and whether two answers agree."""

import re
from collections.abc import Callable, Sequence

from give_schemas.questionnaire import Answer, Item, Likert, MultipleChoice, OpenEnded, Preference, Slider
from give_schemas.rating import LETTERS, TIE, RatingItem, Showing

Key = Callable[[Answer], bool]
"""Says whether an answer, with letters in the file's order, is right."""

SLIDER_TOLERANCE = 0.2
"""The share of a slider's length within which two answers agree."""
_NUMBER = r"[-+]?\d+(?:[.,]\d+)?"
_RANGE = re.compile(rf"({_NUMBER})(?:\s*(?:\.\.|to|-|\N{{EN DASH}})\s*({_NUMBER}))?")


def in_file_order(question: Item, showing: Showing, answer: Answer) -> Answer:
    """An answer with the page's letter replaced by the one that the alternative has in the file."""
    if isinstance(question, Preference) and isinstance(answer, str) and answer != TIE:
        return LETTERS[showing.order[LETTERS.index(answer)]]
    return answer


def agree(question: Item, first: Answer, second: Answer) -> bool | None:
    """Whether somebody answered alike twice. None if there is no telling."""
    if first is None or second is None or isinstance(question, OpenEnded):
        return None
    if isinstance(first, float | int) and isinstance(second, float | int):
        if isinstance(question, Slider):
            return abs(first - second) <= SLIDER_TOLERANCE * (question.max - question.min)
        return abs(first - second) <= (isinstance(question, Likert) and len(question.labels) >= 5)
    return (
        set(first) == set(second) if isinstance(first, list) and isinstance(second, list) else first == second
    )


def gold_keys(item: RatingItem, questions: Sequence[Item]) -> dict[str, Key]:
    """An item's keys by question id. A gold answer that fits no question is a ValueError."""
    closed = [question for question in questions if not isinstance(question, OpenEnded)] or questions
    keys = {}
    for name, accepted in item.gold.items():
        meant = [each for each in questions if _slug(each.id) == _slug(name)] if name else closed
        meant = [each for each in meant if each.id == name] or meant
        if len(meant) != 1:
            fault = f"is for '{name}', which is not a question" if name else "does not name its question"
            raise ValueError(f"the gold answer {fault} ({', '.join(each.id for each in questions)})")
        keys[meant[0].id] = _key(meant[0], item, accepted)
    return keys


def _key(question: Item, item: RatingItem, accepted: Sequence[str]) -> Key:
    if isinstance(question, Likert | Slider):
        spans = [_span(question, text) for text in accepted]
        return lambda answer: isinstance(answer, float | int) and any(a <= answer <= b for a, b in spans)
    if isinstance(question, OpenEnded):
        return lambda answer: isinstance(answer, str) and _plain(answer) in map(_plain, accepted)
    if isinstance(question, Preference):
        offered = (*LETTERS[: len(item.outputs)], *[TIE] * question.allow_tie)
    else:
        offered = question.choices
    right = {_find(question, offered, text) for text in accepted}
    if isinstance(question, MultipleChoice):
        return lambda answer: isinstance(answer, list) and set(answer) == right
    return lambda answer: isinstance(answer, str) and answer in right


def _find(question: Item, offered: Sequence[str], text: str) -> str:
    for choice in (*(each for each in offered if each == text), *offered):
        if _plain(choice) == _plain(text):
            return choice
    raise ValueError(
        f"the gold answer {text[:60]!r} is not one that '{question.id}' offers ({', '.join(offered)[:300]})"
    )


def _span(question: Likert | Slider, text: str) -> tuple[float, float]:
    if isinstance(question, Likert):
        labels = [_plain(label) for label in question.labels]
        if _plain(text) in labels:
            return (place := labels.index(_plain(text)) + 1), place
        least, most, slack = 1.0, float(len(labels)), 0.0
    else:
        least, most, slack = question.min, question.max, SLIDER_TOLERANCE * (question.max - question.min)
    if found := _RANGE.fullmatch(text.strip()):
        low, high = (float(number.replace(",", ".")) for number in (found[1], found[2] or found[1]))
        if least <= low <= high <= most and (slack or (low.is_integer() and high.is_integer())):
            return (low, high) if found[2] else (low - slack, high + slack)
    raise ValueError(
        f"the gold answer {text[:60]!r} does not fit '{question.id}': "
        f"give a point or a range of its scale, {least:g}..{most:g}"
    )


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _slug(name: str) -> str:
    return name.lower().replace("-", "_")
