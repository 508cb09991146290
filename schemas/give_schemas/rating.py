"""The rating task: the items that people judge, and the commands and events of an episode."""

from typing import Literal

from msgspec import Struct

from give_schemas.base import Command, Event
from give_schemas.questionnaire import Answer, Item

LETTERS = "ABCDE"
"""The neutral names of an item's alternatives, of which there can be this many."""
TIE = "tie"

Purpose = Literal["ordinary", "gold", "repeat"]
"""Only ordinary ratings are results. The others say how carefully a participant worked."""


class Turn(Struct, frozen=True):
    speaker: str
    text: str


Passage = str | tuple[Turn, ...]
"""A text, or a dialog log."""


class Output(Struct, frozen=True, omit_defaults=True):
    """What is judged. No browser is sent `system`."""

    content: Passage
    system: str = ""


class RatingItem(Struct, frozen=True, omit_defaults=True):
    id: str
    outputs: tuple[Output, ...]
    """One, or the alternatives to compare."""
    context: Passage = ""
    gold: dict[str, tuple[str, ...]] = {}
    """The right answers as the file has them, by question id; "" stands for a study's only question."""
    copy: int = 0
    """In an episode: how many earlier rows of the file have the same content."""


class Showing(Struct, frozen=True):
    """An item at one place in an episode."""

    item: RatingItem
    order: tuple[int, ...]
    """For each letter on the page, the index of its output in the item."""
    purpose: Purpose


class RatingConfig(Struct, frozen=True):
    items: str
    """The upload that the items are from."""
    questions: tuple[Item, ...]
    showings: tuple[Showing, ...]


class Card(Struct, frozen=True):
    """All that a participant is told of an item."""

    number: int
    """Its place in the episode, from 1."""
    context: Passage
    contents: tuple[Passage, ...]


class RaterView(Struct, frozen=True):
    questions: tuple[Item, ...]
    total: int
    card: Card | None
    """None once every item is rated."""


class Rate(Command, frozen=True, tag="rate"):
    number: int
    answers: dict[str, Answer]


class Rated(Event, frozen=True, tag="rated"):
    number: int
    item: str
    purpose: Purpose
    answers: dict[str, Answer]
    """As given: a letter is that of the page. A skipped question has None."""


class Presented(Event, frozen=True, tag="presented"):
    """The next item is due. The first has no such event: it is due from the start."""

    card: Card
