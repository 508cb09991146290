"""What a task may add to a report."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from give_analysis.dataset import Dataset
from give_analysis.games import Game
from give_analysis.report.blocks import Section
from give_analysis.report.model import Nouns
from give_analysis.summaries import Summary

D = TypeVar("D")


def details_by_system(dataset: Dataset, read: Callable[[Summary], D]) -> dict[str, list[D]]:
    """The task's own part of each counted summary. A system that has none is left out."""
    found: dict[str, list[D]] = {}
    for game in dataset.games:
        if game.summary:
            found.setdefault(game.condition, []).append(read(game.summary))
    return found


class TaskReport:
    """A task's own words and sections. This class itself gives the common parts alone."""

    nouns = Nouns()
    compares = True
    """Whether each episode has a system, by which its measures are compared."""
    mark = ""
    """What an automatic task's captions must say about the system's partner."""
    facets: ClassVar[Mapping[str, str]] = {}
    """What else the primary measure is broken down by: labels, by id."""

    def level(self, game: Game, facet: str) -> str | None:
        return None

    def design(self, dataset: Dataset) -> list[str]:
        """Sentences for the methods section."""
        return []

    def cautions(self, details: Mapping[str, Any]) -> list[str]:
        """`details` are those of `findings`."""
        return []

    def findings(self, dataset: Dataset) -> tuple[dict[str, Any], list[Section]]:
        """Figures for the JSON's `details`, and the sections that show them."""
        return {}, []

    def notable(self, games: Sequence[Game]) -> Iterable[tuple[Game, str]]:
        """Pick those of one condition's games that are worth replaying, each with the reason."""
        return ()

    def open_answers(self, details: Mapping[str, Any]) -> list[tuple[str, int]]:
        """List the open questions of the task's own sections, each with its number of answers."""
        return []

    def headline(self, dataset: Dataset, primary: str) -> list[str]:
        """The result for the primary measure, of a task that compares no systems by episode."""
        return []
