"""Questionnaires and their items."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from give_schemas.base import Name, Text

Answer = str | float | list[str] | None
"""What a participant gave for one item; None if it was left out."""
Choices = Annotated[tuple[Text, ...], Meta(min_length=2, max_length=300)]
Labels = Annotated[tuple[Text, ...], Meta(min_length=2, max_length=11)]
AGREEMENT = ("Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree")
Direction = Literal["higher", "lower", "middle", "neither"]
"""Which values are the better ones."""


Answers = Annotated[tuple[Text, ...], Meta(max_length=300)]


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A test of one answer. Every part that is given must hold, and no rule holds for a missing answer."""

    item: Annotated[str, Meta(max_length=150)] = ""
    """`ITEM` or `QUESTIONNAIRE.ITEM`. A row of a matrix is the item `MATRIX.ROW`."""
    factor: Annotated[str, Meta(max_length=48)] = ""
    """In place of `item`: one of the design's factors, whose level is tested."""
    any_of: Answers = ()
    """Choices or labels. A ranking's answer is its first choice."""
    none_of: Answers = ()
    at_least: float | None = None
    """A slider's value, or a place on a scale, from 1."""
    at_most: float | None = None


Rules = Rule | Annotated[tuple[Rule, ...], Meta(max_length=50)]
"""One rule, or a list of them."""


def listed(rules: Rules) -> tuple[Rule, ...]:
    return (rules,) if isinstance(rules, Rule) else rules


class BaseItem(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    id: Name
    text: Text
    required: bool = True
    expected: Answers = ()
    """The labels or choices that pass an attention check, or a quiz's question. No browser is sent them."""
    show_if: Rules = ()
    """The item is asked only if all of these hold."""


class ChoiceItem(BaseItem, frozen=True, kw_only=True):
    choices: Choices
    shuffle: bool = False
    """Each participant gets the choices in an order of their own, which is recorded."""
    keep_last: Annotated[int, Meta(ge=0, le=300)] = 0
    """How many choices, such as "None of these", stay at the end when the others are shuffled."""


class Likert(BaseItem, frozen=True, tag="likert", kw_only=True):
    """Answered with a whole number, where 1 stands for the first label."""

    labels: Labels = AGREEMENT
    """2 to 11 labels. By default five, from "Strongly disagree" to "Strongly agree"."""
    better: Direction = "neither"
    """Which end of the scale the report treats as good."""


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


class SingleChoice(ChoiceItem, frozen=True, tag="single", kw_only=True):
    """Answered with the text of one choice."""


class MultipleChoice(ChoiceItem, frozen=True, tag="multiple", kw_only=True):
    """Answered with a list of the choices' texts."""


class OpenEnded(BaseItem, frozen=True, tag="text", kw_only=True):
    """Answered with free text."""

    max_length: Annotated[int, Meta(ge=1, le=10_000)] = 2_000


class Preference(BaseItem, frozen=True, tag="ab", kw_only=True):
    """Which of the systems that the participant met, or of an item's alternatives, was better.

    Answered with a neutral letter, `A` for the first one shown, or with `tie`.
    """

    allow_tie: bool = True


class Ranking(ChoiceItem, frozen=True, tag="ranking", kw_only=True):
    """Answered with a list of all the choices' texts, the first place first."""


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: Name
    text: Text
    better: Direction | None = None
    """For a row that is worded the other way round. By default the matrix's."""
    expected: Answers = ()


class Matrix(BaseItem, frozen=True, tag="matrix", kw_only=True):
    """Several statements on one scale. Each is answered and analysed as the Likert item `MATRIX.ROW`."""

    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=50)]
    labels: Labels = AGREEMENT
    better: Direction = "neither"
    shuffle: bool = False
    """Each participant gets the rows in an order of their own, which is recorded."""

    def scales(self) -> list[Likert]:
        return [
            Likert(
                id=f"{self.id}.{row.id}",
                text=f"{self.text} {row.text}",
                required=self.required,
                expected=row.expected,
                show_if=self.show_if,
                labels=self.labels,
                better=row.better or self.better,
            )
            for row in self.rows
        ]


Item = Likert | Slider | SingleChoice | MultipleChoice | OpenEnded | Preference
"""What a task can ask in an episode, too."""
QUESTIONNAIRE_ONLY = ("show_if", "shuffle", "keep_last")
"""An item's settings that do not work in an episode."""
AnsweredItem = Item | Ranking
"""What has one answer."""
FormItem = Item | Ranking | Matrix


class AnswerQuota(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    when: Rules
    """Those for whom all of these hold count towards the quota."""
    limit: Annotated[int, Meta(ge=1, le=1_000_000)]
    """How many such people are admitted."""


class Quiz(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Makes a page a comprehension quiz, whose right answers are the items' `expected`."""

    retries: Annotated[int, Meta(ge=0, le=20)] = 2
    """How many more attempts follow the first."""
    on_failure: Literal["screened_out", "failed_checks", "continue"] = "screened_out"
    """`continue` only flags the person. The others are exits."""


class Questionnaire(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One page of questions."""

    id: Name
    title: Text
    introduction: str = ""
    shuffle: bool = False
    """Each participant gets the items in an order of their own, which is recorded."""
    items: Annotated[tuple[FormItem, ...], Meta(min_length=1, max_length=200)]
    show_if: Rules = ()
    """The page is shown only if all of these hold."""
    screen_out: Rules = ()
    """Somebody for whom any of these holds leaves as `screened_out`."""
    quotas: Annotated[tuple[AnswerQuota, ...], Meta(max_length=100)] = ()
    """Somebody who falls under a quota that is full leaves as `screened_out`."""
    quiz: Quiz | None = None

    @property
    def questions(self) -> list[AnsweredItem]:
        """The items, with each matrix as its rows."""
        return [one for item in self.items for one in (item.scales() if isinstance(item, Matrix) else [item])]

    def __post_init__(self) -> None:
        ids = [item.id for item in self.items]
        ids += [row.id for item in self.items if isinstance(item, Matrix) for row in item.scales()]
        if repeated := sorted({id for id in ids if ids.count(id) > 1}):
            raise ValueError(f"more than one item has the id {repeated[0]!r}")
