"""What an automatic task provides to `give task run`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol

from msgspec import Struct

from give_analysis.summaries import Summary
from give_schemas.base import Outcome
from give_store.database import Database


class Item(NamedTuple):
    """What one episode is about."""

    material: str
    """A name that no other item of the run has. Systems are compared, and runs resumed, by it."""
    config: Struct


class Tally(Protocol):
    """Gathers one system's measures, in memory that does not grow with the run."""

    def add(self, summary: Summary, outcome: Outcome) -> None:
        """Count an episode. They come in the order of the items, with the system's failures."""

    def measures(self) -> dict[str, Any]:
        """Plain JSON with no timings, so that the same seed gives the same. There may be no episodes."""


class Inputs(ABC):
    """A subclass is a dataclass. Its fields are the task's own options, and its docstring is their help."""

    task: ClassVar[str]
    partner: ClassVar[str]
    """Who puts the questions, such as `writer`. It is logged as the player."""
    baseline: ClassVar[str]
    """The system that runs if none is named."""
    unit: ClassVar[str]
    """What the items are called, in the plural."""
    headline: ClassVar[Mapping[str, str]]
    """The measures that the terminal shows, each a number or None, with their labels."""

    @abstractmethod
    def items(self, input: Path | None, seed: int, limit: int | None) -> Iterator[Item]:
        """Stream the items of a file, or of the built-in sample. Raises `UserError`.

        The same arguments must give the same items. At most `limit` items are taken.
        """

    @abstractmethod
    def tally(self) -> Tally: ...

    def check(self, systems: list[str]) -> None:  # noqa: B027
        """Raise `UserError` if one of the systems that the run starts cannot play the items just read."""

    def environment(
        self, input: Path | None, limit: int | None, systems: Collection[str | None]
    ) -> Mapping[str, str]:
        """Variables for the workers that the run starts. Among `systems`, None is a connected one."""
        return {}

    async def finish(self, db: Database, run: str, systems: list[str]) -> None:  # noqa: B027
        """Do what is left once every episode is in the log, such as writing a file."""
