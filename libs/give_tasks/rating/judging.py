"""Whether an answer is the known one, and whether two answers agree."""

from collections.abc import Callable, Sequence

from give_core.scales import SLIDER_TOLERANCE, places, plain, slider_span
from give_schemas.questionnaire import Answer, Item, Likert, MultipleChoice, OpenEnded, Preference, Slider
from give_schemas.rating import LETTERS, TIE, RatingItem, Showing

Key = Callable[[Answer], bool]
"""Says whether an answer, with letters in the file's order, is right."""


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


def gold_keys(item: RatingItem, questions: Sequence[Item], *, stored: bool = False) -> dict[str, Key]:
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


def _key(question: Item, item: RatingItem, accepted: Sequence[str]) -> Key:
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


def _find(question: Item, offered: Sequence[str], text: str) -> str:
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
