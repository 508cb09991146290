"""The rating task: the items that people judge, and the commands and events of an episode."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from give_schemas.base import Command, Event, Text
from give_schemas.questionnaire import Answer, BaseItem, Direction, Item, Labels, Likert, Slider

LETTERS = "ABCDE"
"""The neutral names of an item's alternatives, of which there can be this many."""
TIE = "tie"

Purpose = Literal["ordinary", "gold", "repeat"]
"""Only ordinary ratings are results. The others say how carefully a participant worked."""


class Turn(Struct, frozen=True):
    speaker: str
    text: str


class Markdown(Struct, frozen=True, tag="markdown"):
    text: str


class Media(Struct, frozen=True, tag="media"):
    kind: Literal["image", "audio", "video"]
    name: str
    """A hash of the stored bytes, and their ending. It is served as `media/NAME`."""


Passage = str | tuple[Turn, ...] | Markdown | Media
"""A text, a dialog log, or something richer."""


class Panel(Struct, frozen=True):
    """Something that is shown above the outputs, such as a source or a reference."""

    label: str
    content: Passage


MQM_CATEGORIES = (
    "Accuracy/Mistranslation",
    "Accuracy/Addition",
    "Accuracy/Omission",
    "Accuracy/Untranslated text",
    "Fluency/Grammar",
    "Fluency/Spelling",
    "Fluency/Punctuation",
    "Fluency/Register",
    "Terminology",
    "Style",
    "Locale convention",
    "Non-translation",
    "Other",
)
MAX_SPANS = 50
Severity = Literal["neutral", "minor", "major", "critical"]


class Mqm(BaseItem, frozen=True, tag="mqm", kw_only=True):
    """Multidimensional Quality Metrics: answered with error spans, each with a category and a severity."""

    categories: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=60)] = MQM_CATEGORIES
    severities: Annotated[tuple[Severity, ...], Meta(min_length=1, max_length=4)] = ("minor", "major")


class Esa(BaseItem, frozen=True, tag="esa", kw_only=True):
    """Error Span Annotation: answered with minor and major error spans, and then a score from 0 to 100."""


class DirectAssessment(Slider, frozen=True, tag="da", kw_only=True):
    """A slider whose answers are standardised for each rater."""

    better: Direction = "higher"


class OpinionScore(Likert, frozen=True, tag="mos", kw_only=True):
    """The five-point scale of a mean opinion score."""

    labels: Labels = ("Bad", "Poor", "Fair", "Good", "Excellent")
    better: Direction = "higher"


class BestWorst(BaseItem, frozen=True, tag="best_worst", kw_only=True):
    """Answered with two letters: the best alternative's, and the worst one's."""


RatingQuestion = Item | Mqm | Esa | DirectAssessment | OpinionScore | BestWorst


class ErrorSpan(Struct, frozen=True, omit_defaults=True):
    """Offsets count Unicode code points, and `end` is excluded. An empty span marks something missing."""

    start: int
    end: int
    severity: Severity
    category: str = ""
    in_source: bool = False
    """Whether the offsets are into the source. Only imported ratings have such spans."""


class Marking(Struct, frozen=True, omit_defaults=True, tag="marking"):
    """The answer to an `mqm` or `esa` question."""

    spans: tuple[ErrorSpan, ...]
    score: float | None = None


RatingAnswer = Answer | Marking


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
    panels: tuple[Panel, ...] = ()
    group: str = ""
    """Shared by the items that hold several systems' outputs for one input."""
    kept: dict[str, str] = {}
    """Columns that are exported, and never shown."""


class Showing(Struct, frozen=True):
    """An item at one place in an episode."""

    item: RatingItem
    order: tuple[int, ...]
    """For each letter on the page, the index of its output in the item."""
    purpose: Purpose


class RatingConfig(Struct, frozen=True, omit_defaults=True):
    items: str
    """The upload that the items are from."""
    questions: tuple[RatingQuestion, ...]
    showings: tuple[Showing, ...]
    play_to_end: bool = False


class Card(Struct, frozen=True, omit_defaults=True):
    """All that a participant is told of an item."""

    number: int
    """Its place in the episode, from 1."""
    context: Passage
    contents: tuple[Passage, ...]
    panels: tuple[Panel, ...] = ()
    preload: tuple[str, ...] = ()
    """The names of the next item's media."""


class RaterView(Struct, frozen=True, omit_defaults=True):
    questions: tuple[RatingQuestion, ...]
    total: int
    card: Card | None
    """None once every item is rated."""
    play_to_end: bool = False


class Rate(Command, frozen=True, tag="rate"):
    number: int
    answers: dict[str, RatingAnswer]


class Rated(Event, frozen=True, tag="rated"):
    number: int
    item: str
    purpose: Purpose
    answers: dict[str, RatingAnswer]
    """As given: a letter is that of the page. A skipped question has None."""


class Presented(Event, frozen=True, tag="presented"):
    """The next item is due. The first has no such event: it is due from the start."""

    card: Card
