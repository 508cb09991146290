"""What the measures need of each episode, computed from its log alone.

The logger imports this package, so nothing in it may import a numerical library.
"""

from collections.abc import Sequence
from typing import Any

import msgspec

from give_core.summary import Confounds, Summariser, Summary
from give_core.timeline import Timeline
from give_plugins.registry import rules_of
from give_schemas.episode import Record, Started
from give_tasks.cowrite.summary import CowriteSummariser
from give_tasks.dialog.summary import DialogSummariser
from give_tasks.entailment.summary import EntailmentSummariser
from give_tasks.hunt.analysis.summary import HuntSummariser
from give_tasks.language.summary import LanguageSummariser
from give_tasks.rating.summary import RatingSummariser

__all__ = ["SUMMARISERS", "Confounds", "Summariser", "Summary", "summarise"]

SUMMARISERS: dict[str, Summariser[Any]] = {
    "hunt": HuntSummariser(),
    "dialog": DialogSummariser(),
    "rating": RatingSummariser(),
    "entailment": EntailmentSummariser(),
    "cowrite": CowriteSummariser(),
    "language": LanguageSummariser(),
}


def summarise(log: Sequence[Record]) -> Summary:
    """The summary of a whole log, from `started` to `ended`."""
    timeline = Timeline(log, rules_of(msgspec.json.decode(log[0].data, type=Started).task))
    return SUMMARISERS[timeline.started.task].summarise(timeline)
