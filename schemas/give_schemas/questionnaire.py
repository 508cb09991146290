"""Questionnaires and their items."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from give_schemas.base import Name, Text

Answer = str | float | list[str] | None
"""What a participant gave for one item; None if it was left out."""
Choices = Annotated[tuple[Text, ...], Meta(min_length=2, max_length=300)]
Direction = Literal["higher", "lower", "middle", "neither"]
"""Which values are the better ones."""


class BaseItem(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    id: Name
    text: Text
    required: bool = True
    expected: Annotated[tuple[Text, ...], Meta(max_length=300)] = ()
    """Makes the item an attention check, which these labels or choices pass. No browser is sent them."""


class Likert(BaseItem, frozen=True, tag="likert", kw_only=True):
    """Answered with a whole number, where 1 stands for the first label."""

    labels: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=11)] = (
        "Strongly disagree",
        "Disagree",
        "Neither",
        "Agree",
        "Strongly agree",
    )
    better: Direction = "neither"


class Slider(BaseItem, frozen=True, tag="slider", kw_only=True):
    """Answered with a number from `min` to `max`."""

    min: float = 0
    max: float = 100
    step: Annotated[float, Meta(gt=0)] = 1
    min_label: str = ""
    max_label: str = ""
    better: Direction = "neither"

    def __post_init__(self) -> None:
        if not self.min < self.max:
            raise ValueError("a slider's `min` must be less than its `max`")


class SingleChoice(BaseItem, frozen=True, tag="single", kw_only=True):
    """Answered with the text of one choice."""

    choices: Choices


class MultipleChoice(BaseItem, frozen=True, tag="multiple", kw_only=True):
    """Answered with a list of the choices' texts."""

    choices: Choices


class OpenEnded(BaseItem, frozen=True, tag="text", kw_only=True):
    """Answered with free text."""

    max_length: Annotated[int, Meta(ge=1, le=10_000)] = 2_000


class Preference(BaseItem, frozen=True, tag="ab", kw_only=True):
    """Which of the systems that the participant met, or of an item's alternatives, was better.

    Answered with a neutral letter, `A` for the first one shown, or with `tie`.
    """

    allow_tie: bool = True


Item = Likert | Slider | SingleChoice | MultipleChoice | OpenEnded | Preference


class Questionnaire(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: Name
    title: Text
    introduction: str = ""
    shuffle: bool = False
    """Each participant gets the items in an order of their own, which is recorded."""
    items: Annotated[tuple[Item, ...], Meta(min_length=1, max_length=200)]

    def __post_init__(self) -> None:
        ids = [item.id for item in self.items]
        if repeated := sorted({id for id in ids if ids.count(id) > 1}):
            raise ValueError(f"more than one item has the id {repeated[0]!r}")
