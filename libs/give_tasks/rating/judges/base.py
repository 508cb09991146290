"""The base class of a judge."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from give_schemas.rating import Card, RatingAnswer, RatingQuestion


@dataclass(frozen=True)
class Sheet:
    """All that a rater is shown of one item. It names no system."""

    card: Card
    questions: Sequence[RatingQuestion]
    instructions: str
    media: Mapping[str, bytes] = field(default_factory=dict)
    """The bytes of each of the card's `Media`, by its name."""


@dataclass(frozen=True)
class Verdict:
    """Answers by question id, with what they cost. One that is absent or does not fit counts as missing."""

    answers: Mapping[str, RatingAnswer]
    reply: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Judge(ABC):
    """Rates items in a person's place. One instance rates several items at once."""

    version = ""
    """Ratings are cached and reported by it. By default it is a hash of the class's source file."""

    @abstractmethod
    async def rate(self, sheet: Sheet) -> Mapping[str, RatingAnswer] | Verdict:
        """Answer as a person does: a place on a scale from 1, a choice's text, a letter, or a `Marking`."""
