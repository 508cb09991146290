"""The co-writing task: a system drafts a story's missing sentence, and a simulated writer gives feedback.

A sentence is a row of slots, one for each word. Slots and sentences count from 0, and rounds from 1.
"""

from typing import Literal

from msgspec import Struct

from give_schemas.base import Command, Event

MAX_SENTENCES = 50
MAX_SENTENCE_CHARS = 1_000
MAX_DRAFT_CHARS = 2_000
"""A longer draft is cut."""
MAX_SLOTS = 100
MAX_ROUNDS = 200

Form = Literal["rounds", "single"]


class Story(Struct, frozen=True):
    id: str
    sentences: tuple[str, ...]


class CowriteConfig(Struct, frozen=True):
    """One story with all of the writer's random choices, which are thus the same for every system."""

    story: Story
    gap: int
    """The sentence that is missing."""
    keyword_order: tuple[int, ...]
    """Slots, in the order in which their words become keywords."""
    rounds: int
    form: Form = "rounds"
    first_keywords: int = 0
    """How many keywords the first round has."""
    first_accepts: tuple[int, ...] = ()
    """The slots that are filled before the first round."""

    @property
    def missing(self) -> str:
        return self.story.sentences[self.gap]


class Write(Command, frozen=True, tag="write"):
    """The whole missing sentence, as the system would have it."""

    text: str


class Prompted(Event, frozen=True, tag="prompted"):
    """The writer asks for a draft."""

    round: int
    slots: tuple[str | None, ...]
    """The accepted words, with None for each open slot."""
    keywords: tuple[str, ...]
    """In lower case, the newest last."""


class Drafted(Event, frozen=True, tag="drafted"):
    """A draft, and what the writer made of it."""

    round: int
    text: str
    accepted: tuple[int, ...] = ()
    """The open slots that it filled correctly."""
    changed: tuple[int, ...] = ()
    """The slots whose accepted word it changed or left out."""
    surplus: int = 0
    """How many more words it has than there are slots. Negative if it is too short."""
    exact: bool = False


class CowriteView(Struct, frozen=True):
    """What the system is told when it joins."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    ending: str
    """The missing sentence's full stop, question mark or exclamation mark, if it has one."""
    form: Form
    rounds: int
