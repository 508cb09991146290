"""What the measures need of each episode, computed from its log alone.

The logger imports this package, so nothing in it may import a numerical library.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from give_core.summary import Summariser, Summary
from give_core.timeline import Confounds, Timeline
from give_plugins.registry import rules_of, task_spec
from give_plugins.spec import TaskSpec
from give_schemas.episode import Record, Started

__all__ = ["Confounds", "Summariser", "Summary", "summarise", "summariser_of"]


def summariser_of(task: str) -> Summariser[Any]:
    """Return a task's summariser. Raises `TaskError` if the task is not installed, or is broken."""
    return _summariser(task_spec(task))


@lru_cache(maxsize=64)
def _summariser(spec: TaskSpec) -> Summariser[Any]:
    return spec.make("summariser", Summariser)


def summarise(log: Sequence[Record]) -> Summary:
    """Summarise a whole log, from `started` to `ended`."""
    task = msgspec.json.decode(log[0].data, type=Started).task
    summariser, timeline = summariser_of(task), Timeline(log, rules_of(task))
    summary = summariser.summarise(timeline)
    if not timeline.started.seats:
        return summary
    seats = {}
    for seat in timeline.people:
        own = summary.conduct if seat == timeline.main_seat else summariser.conduct(timeline, seat)
        # Nobody is idle in an episode that somebody else ended.
        seats[seat] = own if timeline.ended.seat in (None, seat) else replace(own, idle=False)
    return replace(summary, seats=seats | summary.seats, ended_by=timeline.ended.seat)
