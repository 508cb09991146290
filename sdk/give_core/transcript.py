"""What a task provides for its episodes to be read."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from give_core.summary import Summary
from give_schemas.base import Event
from give_schemas.episode import Noted, Started
from give_schemas.task_runs import Line, Span, Turn


class Script(NamedTuple):
    opening: list[Line]
    turns: Sequence[Callable[[], Turn]]
    """Each is made only if it is shown, since it may have a picture to draw."""


class Transcriber(ABC):
    @abstractmethod
    def script(self, started: Started, events: Sequence[Event]) -> Script:
        """The log may stop anywhere."""

    @abstractmethod
    def result(self, summary: Summary) -> str:
        """Say how an episode ended in a few words, for a list."""


def line(label: str, *parts: str | Span) -> Line:
    return Line(label, [Span(part) if isinstance(part, str) else part for part in parts])


def note(event: Noted) -> Line:
    return line("System's note", event.text)


def split(events: Sequence[Event], first: type[Event]) -> list[list[Event]]:
    """Turns that each begin with a `first`. Notes from before the first turn join it."""
    starts = [index for index, event in enumerate(events) if isinstance(event, first)]
    turns = [list(events[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=False)]
    if turns:
        turns[0][1:1] = events[: starts[0]]
    return turns
