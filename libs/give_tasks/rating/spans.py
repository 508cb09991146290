"""The standard scores of error spans."""

from give_schemas.rating import ErrorSpan, Marking, RatingItem
from give_tasks.rating.passages import text_of

WEIGHTS = {"neutral": 0, "minor": 1, "major": 5, "critical": 25}
"""With the two exceptions in `weight`, these are WMT's, from Freitag et al. (2021)."""


def weight(span: ErrorSpan) -> float:
    category = span.category.casefold()
    if category.startswith("non-translation"):
        return 25
    if category.startswith(("source error", "source issue")):
        return 0
    return 0.1 if (span.severity, category) == ("minor", "fluency/punctuation") else WEIGHTS[span.severity]


def penalty(marking: Marking) -> float:
    return round(sum(map(weight, marking.spans)), 6)


def score(marking: Marking) -> float:
    """Return ESA's score, or else MQM's penalty."""
    return penalty(marking) if marking.score is None else marking.score


def marked_text(item: RatingItem, span: ErrorSpan) -> str:
    """Return the text of a span in an output. That of a span in the source is left empty."""
    return "" if span.in_source else text_of(item.outputs[0].content)[span.start : span.end]


def positions(marking: Marking) -> set[int]:
    """List the output's code points that are marked as an error."""
    counted = (span for span in marking.spans if weight(span) and not span.in_source)
    return {at for span in counted for at in range(span.start, span.end)}
