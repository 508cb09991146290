"""Signs of careless answering. A flag deletes nothing: docs/explanation/quality.md gives the rules."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from give_analysis.summaries import Summary
from give_schemas.study import Flag, Quality

FLAGS: dict[Flag, str] = {
    "failed_attention": "Failed an attention check",
    "failed_gold": "Failed gold items",
    "inconsistent": "Inconsistent on repeated items",
    "speeding": "Speeding",
    "straight_lining": "Straight-lining",
    "no_effort": "No effort",
}
STRAIGHT_LINE = 5
"""The fewest equal answers that make a straight line."""


class Page(NamedTuple):
    """A questionnaire that was sent."""

    answered: int
    failed_checks: int
    seconds: float
    scale: Sequence[float] = ()
    """The answers to its Likert items, other than attention checks."""


def flags_of(pages: Sequence[Page], episodes: Sequence[Summary | None], quality: Quality) -> list[Flag]:
    """An episode with no summary is None, and counts as a real try."""
    summaries = [summary for summary in episodes if summary]
    conducts = [summary.conduct for summary in summaries]
    paces = (
        [(page.seconds, page.answered) for page in pages],
        [(summary.seconds, summary.conduct.answers) for summary in summaries if summary.conduct.answers],
    )
    raised: dict[Flag, bool] = {
        "failed_attention": any(page.failed_checks for page in pages),
        "failed_gold": _half_failed(conduct.gold for conduct in conducts),
        "inconsistent": _half_failed(conduct.repeats for conduct in conducts),
        "speeding": any(
            sum(seconds for seconds, _ in pace) < quality.seconds_per_answer * sum(n for _, n in pace)
            for pace in paces
        ),
        "straight_lining": any(_straight(page.scale) for page in pages)
        or any(conduct.scale and all(map(_straight, conduct.scale)) for conduct in conducts),
        "no_effort": bool(episodes) and all(summary and summary.conduct.idle for summary in episodes),
    }
    return [flag for flag in FLAGS if raised[flag]]


def _half_failed(parts: Iterable[tuple[int, int]]) -> bool:
    passed, judged = (sum(column) for column in zip((0, 0), *parts, strict=True))
    return bool(judged and 2 * passed <= judged)


def _straight(scale: Sequence[float]) -> bool:
    return len(scale) >= STRAIGHT_LINE and len(set(scale)) == 1
