"""The language task: a teacher shows pictures and talks about them, and a system learns to answer.

A step is `presented`, then `responded`, then any number of `followed_up` and `responded`, and last, if it
had a question, `rewarded`.
"""

from typing import Literal

from msgspec import Struct

from give_schemas.base import Command, Event
from give_schemas.picture import Picture

MIN_STEPS, DEFAULT_STEPS, MAX_STEPS = 120, 240, 2_000
FULL_POINTS = 100
"""What a question is worth, its follow-ups included."""

LessonKind = Literal["generated", "demo"]
Form = Literal["simplified", "pictures"]
Stage = Literal["naming", "parts", "features", "location", "counting"]


class LanguageConfig(Struct, frozen=True):
    """The episode's seed decides the language and the pictures of a generated lesson."""

    lesson: LessonKind = "generated"
    form: Form = "simplified"
    steps: int = DEFAULT_STEPS
    """The length of a generated lesson."""
    draw: bool = False
    """Send the pixels in the simplified form too. The SDK needs none, as it draws a scene on demand."""

    def __post_init__(self) -> None:
        if not MIN_STEPS <= self.steps <= MAX_STEPS:
            raise ValueError(f"steps must be from {MIN_STEPS} to {MAX_STEPS:,}, not {self.steps}")


class LanguageView(Struct, frozen=True):
    form: Form
    steps: int


class Respond(Command, frozen=True, tag="respond"):
    """Due after every set of phrases. With no text it is silence."""

    text: str = ""


class Scheduled(Struct, frozen=True, omit_defaults=True):
    """A step that has a question."""

    step: int
    stage: Stage
    unseen: bool = False
    """Its words have all been heard, but never together."""


class Planned(Event, frozen=True, tag="planned"):
    """What there is to earn, so that a lesson that breaks off can be scored. No system sees it."""

    steps: int
    questions: tuple[Scheduled, ...]


class Presented(Event, frozen=True, tag="presented"):
    step: int
    """Counts from 1."""
    picture: Picture
    phrases: tuple[str, ...]
    """A question ends in `?`, and a self-answer in `!`. Only the last can be a question for the system."""
    stage: Stage | None = None
    """Kept from the system, as is `unseen`."""
    unseen: bool = False


class Responded(Event, frozen=True, tag="responded"):
    """An answer with its mark. No system sees it."""

    step: int
    text: str
    expected: str | None = None
    """What would have earned all the points that were left. Absent if nothing was asked."""
    points: int = 0
    found: tuple[str, ...] = ()
    """The expected words that the answer had, or came close to."""


class FollowedUp(Event, frozen=True, tag="followed_up"):
    """More about the same picture."""

    step: int
    phrases: tuple[str, ...]


class Rewarded(Event, frozen=True, tag="rewarded"):
    """The points for all the answers of a step."""

    step: int
    points: int
    possible: int
