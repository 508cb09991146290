"""The entailment task: does a text entail a hypothesis, contradict it, or leave it open?

An episode is one pair. Pair files, keys and run files are read into the structures at the end.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from give_schemas.base import Command, Event

MAX_JUSTIFICATION_CHARS = 2_500
"""The log cuts a longer one. This many fit in one command, whatever the characters."""

Decision = Literal["YES", "NO", "UNKNOWN"]
"""The text entails the hypothesis, contradicts it, or does neither."""
Gold = Literal["YES", "NO", "UNKNOWN", "NOT_ENTAILED"]
"""A two-way key's "no" is `NOT_ENTAILED`, so that `NO` always means a contradiction."""
Ways = Literal[2, 3]

DECISIONS: tuple[Decision, ...] = ("YES", "NO", "UNKNOWN")


class Pair(Struct, frozen=True, omit_defaults=True):
    """In a bare key, the text and the hypothesis are empty."""

    id: str
    text: str = ""
    hypothesis: str = ""
    task: str = ""
    """The application from which the pair comes, such as `QA`."""
    length: str = ""
    gold: Gold | None = None


class EntailmentConfig(Struct, frozen=True):
    pair: Pair
    ways: Ways | None = None
    """How many labels the pair's key tells apart. None if there is no key."""


class Posed(Event, frozen=True, tag="posed"):
    """All that a system is told."""

    id: str
    text: str
    hypothesis: str


class Decide(Command, frozen=True, tag="decide"):
    decision: Decision
    justification: str | None = None
    """An empty justification is still one."""
    full_length: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    """How many characters there were, if the sender has had to cut the justification."""


class Decided(Event, frozen=True, tag="decided"):
    decision: Decision
    justification: str | None = None
    full_length: int | None = None
    """Set only if the justification was cut."""


class PairSet(Struct, frozen=True):
    """A pair file or a key. Either every pair has a gold label, or none has and `ways` is None."""

    source: str
    pairs: tuple[Pair, ...]
    ways: Ways | None = None
    notices: tuple[str, ...] = ()
    """What the reader had to assume. Show them to the user."""

    @property
    def ids(self) -> list[str]:
        return [pair.id for pair in self.pairs]


class Response(Struct, frozen=True, omit_defaults=True):
    decision: Decision
    justification: str | None = None


class Run(Struct, frozen=True):
    """A submission: a response for each pair's id."""

    tag: str
    justified: bool
    responses: dict[str, Response]


class Fault(Struct, frozen=True):
    """One breach of the submission format."""

    line: int | None
    """None for a fault of the run tag, or for something that is missing."""
    message: str

    def describe(self, source: str) -> str:
        return f"{source}, line {self.line}: {self.message}" if self.line else f"{source}: {self.message}"
