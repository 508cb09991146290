"""Whether a study's questions suit its items."""

from collections.abc import Sequence

from give_core.scales import scale_fault
from give_schemas.errors import FieldError
from give_schemas.questionnaire import Preference
from give_schemas.rating import RatingItem
from give_schemas.study import RatingSettings
from give_tasks.rating.judging import gold_keys

_ITEMS = ("rating", "items")


def check_items(items: Sequence[RatingItem], settings: RatingSettings) -> None:
    """Raises a `FieldError` whose trail starts at the study."""
    questions = settings.questions
    for index, question in enumerate(questions):
        trail = ("rating", "questions", index)
        if any(question.id == earlier.id for earlier in questions[:index]):
            raise FieldError((*trail, "id"), f"'{question.id}' is there twice")
        if fault := scale_fault(question):
            raise FieldError((*trail, fault[0]), fault[1])
        if question.expected:
            raise FieldError(
                (*trail, "expected"), "this is asked of every item: give items gold answers instead"
            )
    comparing = next((question for question in questions if isinstance(question, Preference)), None)
    for item in items:
        if comparing and len(item.outputs) == 1:
            raise FieldError(
                _ITEMS,
                f"item {item.id!r} has no alternatives for the A/B question '{comparing.id}' to compare",
            )
        if not comparing and len(item.outputs) > 1:
            raise FieldError(
                _ITEMS, f"item {item.id!r} has alternatives, but no question is of the kind `ab`"
            )
        try:
            gold_keys(item, questions)
        except ValueError as error:
            raise FieldError(_ITEMS, f"item {item.id!r}: {error}") from None
    if all(item.gold for item in items):
        raise FieldError(
            _ITEMS,
            "every item has a gold answer; such items only check the raters, so nothing is left to rate",
        )
