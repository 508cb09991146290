"""Whether a study's questions suit its items."""

from collections.abc import Sequence

from give_core.scales import scale_fault
from give_schemas.errors import FieldError
from give_schemas.questionnaire import Preference
from give_schemas.rating import BestWorst, Esa, Markdown, Mqm, RatingItem
from give_schemas.study import RatingSettings
from give_tasks.rating.judging import gold_keys
from give_tasks.rating.passages import media_of

_ITEMS = ("rating", "items")


def check_items(items: Sequence[RatingItem], settings: RatingSettings) -> None:
    """Raises a `FieldError` whose trail starts at the study."""
    questions = settings.questions
    for index, question in enumerate(questions):
        trail = ("rating", "questions", index)
        if any(question.id == earlier.id for earlier in questions[:index]):
            raise FieldError((*trail, "id"), f"'{question.id}' is there twice")
        if not isinstance(question, Mqm | Esa | BestWorst) and (fault := scale_fault(question)):
            raise FieldError((*trail, fault[0]), fault[1])
        if question.expected:
            raise FieldError(
                (*trail, "expected"), "this is asked of every item: give items gold answers instead"
            )
    comparing = next((each for each in questions if isinstance(each, Preference | BestWorst)), None)
    marking = next((each for each in questions if isinstance(each, Mqm | Esa)), None)
    fewest = 3 if any(isinstance(each, BestWorst) for each in questions) else 2
    for item in items:
        if comparing and len(item.outputs) == 1:
            raise FieldError(
                _ITEMS,
                f"item {item.id!r} has no alternatives for the A/B question '{comparing.id}' to compare",
            )
        if comparing and len(item.outputs) < fewest:
            raise FieldError(_ITEMS, f"item {item.id!r} needs three alternatives or more for `best_worst`")
        if not comparing and len(item.outputs) > 1:
            raise FieldError(
                _ITEMS, f"item {item.id!r} has alternatives, but no question is of the kind `ab`"
            )
        if marking and (comparing or not isinstance(item.outputs[0].content, str | Markdown)):
            raise FieldError(
                _ITEMS, f"item {item.id!r} must have one text, in which '{marking.id}' marks errors"
            )
        try:
            gold_keys(item, questions)
        except ValueError as error:
            raise FieldError(_ITEMS, f"item {item.id!r}: {error}") from None
    if settings.play_to_end and all(each.kind == "image" for item in items for each in media_of(item)):
        raise FieldError(("rating", "play_to_end"), "this has no effect, since no item has audio or video")
    if all(item.gold for item in items):
        raise FieldError(
            _ITEMS,
            "every item has a gold answer; such items only check the raters, so nothing is left to rate",
        )
