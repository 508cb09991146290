"""What a task may add to a report."""

from typing import Any

from give_analysis.dataset import Dataset
from give_analysis.report.blocks import Section
from give_analysis.report.model import Nouns


class TaskReport:
    nouns = Nouns()
    compares = True
    """Whether each episode has a system, by which its measures are compared."""

    def findings(self, dataset: Dataset) -> tuple[dict[str, Any], list[Section]]:
        """Figures for the JSON's `details`, and the sections that show them."""
        return {}, []

    def headline(self, dataset: Dataset, primary: str) -> list[str]:
        """The result for the primary measure, of a task that compares no systems by episode."""
        return []
