"""The items and the totals of a run, for a task that has none of its own."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from give_analysis.summaries import summariser_of
from give_core.inputs import Inputs, Item
from give_core.measures import DURATION, SUCCESS
from give_core.summary import Summary
from give_files.yamlfile import Document
from give_plugins.registry import rules_of
from give_schemas.base import Outcome
from give_schemas.errors import UserError

EPISODES = 10
"""With fewer, the report's intervals are rough and its paired tests can show little."""


@dataclass(kw_only=True)
class SeededInputs(Inputs):
    """Play episodes that differ only in their seeds: ten, or as many as `--limit` says.

    Parameters
    ----------
    settings
        The task's settings in YAML, such as 'rounds: 3' or '{rounds: 3, words: 5}'.
    """

    settings: str | None = None

    def items(self, input: Path | None, seed: int, limit: int | None) -> Iterator[Item]:
        if input is not None:
            raise UserError(f"the task {self.task} takes no --input: its episodes are made from --seed")
        kind = rules_of(self.task).task.config_type
        try:
            config = Document(self.settings or "{}", "--settings", kind).value
        except UserError as error:
            if self.settings:
                raise
            missing = str(error).partition(": ")[2]
            raise UserError(f"the task {self.task} needs --settings: {missing}") from None
        return (Item(f"episode-{number}", config) for number in range(1, (limit or EPISODES) + 1))


class MeanTally:
    """Averages the measures of a task's summariser, over the same episodes as the report does."""

    def __init__(self, task: str) -> None:
        summariser = summariser_of(task)
        self._successes = summariser.successes
        self._measures = [measure for measure in summariser.measures if measure.id != DURATION.id]
        self._totals, self._counts = defaultdict[str, float](float), Counter[str]()
        self.labels = {measure.id: measure.label for measure in self._measures}

    def add(self, summary: Summary, outcome: Outcome) -> None:
        success = outcome in self._successes
        found = {id: (value, 1) for id, value in ({SUCCESS.id: success} | summary.values).items()}
        for measure in self._measures:
            if success or not measure.of_successes:
                total, count = summary.parts.get(measure.id) or found.get(measure.id, (0, 0))
                self._totals[measure.id] += total
                self._counts[measure.id] += count

    def measures(self) -> dict[str, Any]:
        return {id: self._totals[id] / self._counts[id] if self._counts[id] else None for id in self.labels}
