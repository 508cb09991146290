"""The measures of a task that is not installed, or cannot be loaded."""

from collections.abc import Iterable
from typing import Any

from give_core.measures import Measure
from give_core.summary import Summariser, Summary

_DEFINITION = "A stored value. Its task, which defines it, is not installed."


class StoredMeasures(Summariser[Any]):
    """Names the measures that stored summaries hold. Their units and directions went with the task."""

    def __init__(self, summaries: Iterable[Summary]) -> None:
        parts, values = set[str](), set[str]()
        for summary in summaries:
            parts.update(summary.parts)
            values.update(summary.values)
        shares, numbers = sorted(parts), sorted(values - {*parts, "seconds", "success"})
        self.measures = (
            *(Measure(id, id, kind="proportion", definition=_DEFINITION) for id in shares),
            *(Measure(id, id, definition=_DEFINITION) for id in numbers),
        )
        self.version = 1
        super().__init__()
