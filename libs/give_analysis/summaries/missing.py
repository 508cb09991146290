"""The measures of a task that is not installed, or cannot be loaded."""

from collections.abc import Collection
from typing import Any

from give_core.measures import Measure
from give_core.summary import Summariser, Summary

_DEFINITION = "A stored value. Its task, which defines it, is not installed."


class StoredMeasures(Summariser[Any]):
    """Names the measures that stored summaries hold. Their units and directions went with the task."""

    def __init__(self, summaries: Collection[Summary]) -> None:
        shares = sorted({id for summary in summaries for id in summary.parts})
        numbers = sorted(
            {id for summary in summaries for id in summary.values} - {*shares, "seconds", "success"}
        )
        self.measures = (
            *(Measure(id, id, kind="proportion", definition=_DEFINITION) for id in shares),
            *(Measure(id, id, definition=_DEFINITION) for id in numbers),
        )
        self.version = 1
        super().__init__()
