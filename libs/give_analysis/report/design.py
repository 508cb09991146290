"""The effects of a study's design: of an episode's place in the order, and of the study's own factors."""

from collections.abc import Iterator

from give_analysis.report import tables, wording
from give_analysis.report.blocks import Cell, Table
from give_analysis.report.model import Effect, Report
from give_analysis.report.wording import listed, p_is, p_value, title, within


def blocks(report: Report) -> Iterator[Table | str]:
    """Make a table of each effect's levels, and one of its pairwise tests."""
    for number, effect in enumerate(report.effects.values(), 1):
        rows = []
        for result in effect.measures.values():
            least = min((pair.p_holm for pair in result.pairs if pair.p_holm is not None), default=None)
            name = Cell(title(result.measure), strong=result.primary)
            rows.append([name, *wording.row_of(result, effect.levels), Cell(p_value(least))])
        note = (
            "Exploratory, with 95% intervals. Means and shares are as observed; the tests allow for the rest "
            "of the design. p is the least of a row's Holm-corrected tests."
        )
        id, head = f"effect-{number}", ["Measure", *effect.levels, "p"]
        yield Table(id, f"Results by {effect.label}.", head, rows, note, terminal=True)
        results = list(effect.measures.values())
        yield tables.pairs(results, f"{id}-pairs", f"Pairwise tests by {effect.label}.", folded=True)


def headline(report: Report) -> list[str]:
    """Say which parts of the design changed the primary measure, in one paragraph or none."""
    sentences = [text for effect in report.effects.values() if (text := _finding(report, effect))]
    return [" ".join(sentences)] if sentences else []


def _finding(report: Report, effect: Effect) -> str:
    result = effect.measures.get(report.plan.primary)
    tested = [pair for pair in result.pairs if pair.p_holm is not None] if result else []
    if not (result and tested):
        return ""
    pair = min(tested, key=lambda pair: pair.p_holm or 0)
    p = f"exploratory, {p_is(pair.p_holm or 0)}"
    if not pair.differ:
        return f"No effect of {effect.label} was shown ({p})."
    gap = wording.difference(pair.difference, result.measure).text
    return f"There is an effect of {effect.label}: {within(pair.a)} minus {within(pair.b)} is {gap} ({p})."


def methods(report: Report) -> Iterator[str]:
    if report.effects:
        labels = listed(effect.label for effect in report.effects.values())
        yield f"The effects of {labels} were tested in the same way, each allowing for the others."
