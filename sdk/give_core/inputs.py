"""What a task provides to `give task run`: its items, its options and its totals."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol

from msgspec import Struct

from give_core.summary import Summary
from give_schemas.base import Outcome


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
        """Return plain JSON, even before any episode. Leave out timings, so that runs repeat."""


@dataclass(kw_only=True)
class Inputs(ABC):
    """Reads a run's items. Only `items` must be written.

    The fields of a subclass that is a dataclass become options of `give task run`, and its docstring is their
    help. Each needs a default.
    """

    task = ""
    """The task's name. `give task run` sets it."""
    partner: ClassVar[str] = "simulated"
    """Who the system plays with, such as `writer`. It is logged as the player."""
    unit: ClassVar[str] = "episodes"
    """What the items are called, in the plural."""
    headline: ClassVar[Mapping[str, str]] = {}
    """The measures that the terminal shows, with their labels. By default those of the summariser."""
    slow: ClassVar[Collection[str]] = ()
    """The baselines that run a large model, and so take few episodes at once."""
    primary: ClassVar[str | None] = None
    """The measure that the run's report leads with. By default the summariser's first."""
    realtime: ClassVar[bool] = False
    """Whether seats that take turns play on the real clock, so that their response times are measured."""

    @abstractmethod
    def items(self, input: Path | None, seed: int, limit: int | None) -> Iterator[Item]:
        """Stream the items of a file, or of the built-in sample. Raises `UserError`.

        The same arguments must give the same items. At most `limit` items are taken.
        """

    def tally(self) -> Tally | None:
        """Make a tally for one system. With None, each of the summariser's measures is averaged."""
        return None

    def check(self, systems: list[str]) -> None:  # noqa: B027
        """Raise `UserError` if one of the systems that the run starts cannot play the items just read."""

    def environment(
        self, input: Path | None, limit: int | None, systems: Collection[str | None]
    ) -> Mapping[str, str]:
        """Return variables for the workers that the run starts. Among `systems`, None is a connected one."""
        return {}
