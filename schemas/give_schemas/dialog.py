"""The dialog task: a system opens, and then it and the participant take turns.

A turn is an utterance of the participant's with the system's reply. The opening is the reply of turn 0.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from give_schemas.base import Command, Event, Text
from give_schemas.scenario import Brief

MAX_REPLY_CHARS = 4_000
"""A longer reply is cut. This many fit in one command, whatever the script."""


class Say(Command, frozen=True, tag="say"):
    text: Text
    spoken: bool = False
    confidence: Annotated[float, Meta(ge=0, le=1)] | None = None
    """The speech recogniser's, if it gave one. It implies `spoken`."""


class Finish(Command, frozen=True, tag="finish"):
    """The participant ends the conversation, having had the least number of turns."""


class Reply(Command, frozen=True, tag="reply"):
    """The system's opening, or its answer to an utterance. With no text it only hands over the turn."""

    text: str = ""
    last: bool = False
    """Ends the conversation."""
    full_length: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    """How many characters there were, if the sender has had to cut the text."""


class Said(Event, frozen=True, tag="said"):
    turn: int
    text: str
    spoken: bool = False
    confidence: float | None = None


class Replied(Event, frozen=True, tag="replied"):
    turn: int
    text: str
    last: bool = False
    full_length: int | None = None
    """Set only if the text was cut."""


class Line(Struct, frozen=True):
    role: Literal["participant", "system"]
    text: str


class DialogView(Struct, frozen=True, omit_defaults=True):
    """What either role is told when it joins. Nothing in it names the system."""

    min_turns: int
    max_turns: int
    reply_seconds: float
    speech: bool
    lines: tuple[Line, ...]
    """They alternate, starting with the system's opening. So after an even number, a reply is due."""
    brief: Brief | None = None
    """The participant's task, if the chat has a scenario."""
