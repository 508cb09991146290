"""Which errors raters marked, and how far they marked the same text."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from give_analysis.report.blocks import Table
from give_analysis.report.wording import number, percent
from give_schemas.rating import Marking
from give_tasks.rating.scores import Vote
from give_tasks.rating.spans import positions


class Errors(Struct, frozen=True):
    per_hundred: dict[str, dict[str, float]]
    """By system, and then by category and severity: the spans in 100 ratings."""
    overlap: float | None
    """The F1 score between two raters of an item, over the characters that they marked."""


def errors_of(votes: Sequence[Vote]) -> Errors:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    ratings, marked = Counter[str](), defaultdict(list)
    for vote in votes:
        if isinstance(vote.answer, Marking):
            ratings[system := vote.judgement.systems[0] or "all items"] += 1
            kinds = (
                f"{span.category.partition('/')[0] or 'Error'}, {span.severity}" for span in vote.answer.spans
            )
            counts[system].update(kinds)
            marked[vote.judgement.content].append(vote.answer)
    pairs = (pair for each in marked.values() for pair in combinations(map(positions, each), 2))
    sizes = [(2 * len(first & second), len(first) + len(second)) for first, second in pairs]
    shared, total = (sum(each[side] for each in sizes) for side in (0, 1))
    rates = {name: {k: 100 * n / ratings[name] for k, n in counts[name].items()} for name in sorted(counts)}
    return Errors(rates, shared / total if total else None)


def error_blocks(id: str, text: str, errors: Errors) -> Iterator[Table | str]:
    rates = errors.per_hundred
    if kinds := sorted({kind for each in rates.values() for kind in each}):
        rows = [[kind, *(number(each.get(kind, 0), 1) for each in rates.values())] for kind in kinds]
        yield Table(f"{id}-kinds", f"Errors in 100 ratings for “{text}”", ["Error", *rates], rows)
    if errors.overlap is not None:
        yield f"Two raters of the same item share {percent(errors.overlap)} of the characters they mark (F1)."
