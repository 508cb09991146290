"""What the measures need of each episode, computed from its log alone.

The logger imports this package, so nothing in it may import a numerical library.
"""

from collections.abc import Sequence
from typing import Any

from give_analysis.summaries.base import Confounds, Summariser, Summary
from give_analysis.summaries.cowrite import CowriteSummariser
from give_analysis.summaries.dialog import DialogSummariser
from give_analysis.summaries.entailment import EntailmentSummariser
from give_analysis.summaries.hunt import HuntSummariser
from give_analysis.summaries.language import LanguageSummariser
from give_analysis.summaries.rating import RatingSummariser
from give_analysis.summaries.timeline import Timeline
from give_schemas.episode import Record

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
    timeline = Timeline(log)
    return SUMMARISERS[timeline.started.task].summarise(timeline)
