"""A rating study's part of a report: each question by system, agreement, and how far the items are rated."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import TYPE_CHECKING, Any

from give_analysis.dataset import Dataset
from give_analysis.report.blocks import Cell, Plot, Section, Table
from give_analysis.report.model import Estimate, Nouns
from give_analysis.report.participants import MAX_COMMENTS
from give_analysis.report.preferences import MAX_PAIRS, ranking_blocks
from give_analysis.report.task import TaskReport
from give_analysis.report.wording import cell, count, listed, number, p_is, p_value, percent
from give_analysis.statistics.agreement import MIN_ITEMS, Agreement
from give_analysis.statistics.estimates import FEW
from give_analysis.statistics.results import Gap, Interval
from give_schemas.questionnaire import Likert, OpenEnded, Preference, Slider
from give_tasks.rating import findings as figures
from give_tasks.rating.findings import Coverage, Finding

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Block = Table | Plot | str
_METHOD = "The 95% intervals allow for differences both between raters and between items."
_NAMED = 6
"""How many differences a headline spells out."""


class RatingReport(TaskReport):
    nouns = Nouns("sitting", "question set", "completed")
    compares = False

    def findings(self, dataset: Dataset) -> tuple[dict[str, Any], list[Section]]:
        votes = figures.votes_of(dataset)
        findings = [figures.find(id, *asked) for id, asked in votes.items()]
        agreement = {id: figures.agreement(*asked) for id, asked in votes.items()}
        coverage = figures.coverage(dataset)
        sections = [Section("items", "Ratings of the items", [b for each in findings for b in _blocks(each)])]
        if any(each.items for parts in agreement.values() for each in parts.values()):
            sections.append(Section("agreement", "Agreement", [_agreement(findings, agreement)]))
        if coverage:
            sections.append(Section("coverage", "Coverage", [_coverage(coverage)]))
        return {"questions": findings, "agreement": agreement, "coverage": coverage}, sections

    def open_answers(self, details: Mapping[str, Any]) -> list[tuple[str, int]]:
        return [(each.question.text, each.ratings) for each in details["questions"] if each.open_answers]

    def headline(self, dataset: Dataset, primary: str) -> list[str]:
        votes = figures.votes_of(dataset)
        asked = (figures.find(id, *votes[id]) for id in votes if id.partition("@")[0] == primary)
        return [sentence for finding in asked for sentence in _headline(finding)]


def _headline(finding: Finding) -> Iterator[str]:
    about = f"“{finding.question.text}”"
    if not finding.ratings or isinstance(finding.question, OpenEnded):
        yield f"{about} has {count(finding.ratings, 'answer')}."
        return
    if ranking := finding.ranking:
        tested = [pair for pair in ranking.pairs if pair.p_holm is not None]
        clear = [
            f"{pair.a} is preferred to {pair.b} ({p_is(pair.p_holm or 0)})" for pair in tested if pair.differs
        ]
        order = listed(each.name for each in ranking.strengths)
        yield f"On {about}, the order from strongest to weakest is {order}."
        compared, any_tested = True, bool(tested)
    else:
        parts = []
        for name, group in finding.groups.items():
            top = max(group.shares, key=lambda choice: group.shares[choice].value or 0, default="")
            figure = _figure(group.mean) if group.mean else _share(group.shares[top])
            parts.append(f"{f'“{top}”, ' * bool(top)}{figure.text} {_bracketed(figure.detail)} for {name}")
        yield f"On {about}, the {'commonest answer' if top else 'mean'} is {listed(parts)}."
        clear = [_claim(gap) for gap in finding.pairs if gap.differs]
        compared, any_tested = bool(finding.pairs), any(gap.p is not None for gap in finding.pairs)
    if clear:
        more = f"; and {count(len(clear) - _NAMED, 'more difference')}" * (len(clear) > _NAMED)
        yield f"After Holm's correction, {'; '.join(clear[:_NAMED])}{more}."
    elif any_tested:
        yield "No difference between the systems is shown, which does not mean that they are equal."
    elif compared:
        yield "There are too few ratings, or they vary too little, to test the differences."


def _bracketed(detail: str) -> str:
    return detail if detail.startswith("[") else f"({detail})"


def _claim(gap: Gap) -> str:
    more, less = (gap.a, gap.b) if (gap.difference.value or 0) > 0 else (gap.b, gap.a)
    verb = f"gets “{gap.choice}” more often" if gap.choice else "scores higher"
    return f"{more} {verb} than {less} ({p_is(gap.p_holm or 0)})"


def _estimate(interval: Interval, factor: float = 1) -> Estimate:
    value, low, high = (x and x * factor for x in (interval.value, interval.low, interval.high))
    return Estimate(value, low, high, 0)


def _figure(interval: Interval, digits: int | None = None) -> Cell:
    return cell(_estimate(interval), None, digits)


def _share(interval: Interval) -> Cell:
    return Cell(
        percent(interval.value), f"[{percent(interval.low)}, {percent(interval.high)}]".replace("%", "")
    )


def _blocks(finding: Finding) -> Iterator[Block]:
    question, id = finding.question, finding.id.replace(".", "-").replace("@", "-form-")
    if not finding.ratings:
        yield f"Nobody has answered “{question.text}” yet."
    elif isinstance(question, OpenEnded):
        yield _open_answers(id, finding)
    elif finding.ranking:
        yield from ranking_blocks(id, question.text, finding.ranking)
    else:
        yield _answers(id, finding)
        if isinstance(question, Likert | Slider) and 1 < len(finding.groups) <= figures.MAX_COMPARED:
            yield Plot(
                f"{id}-means", f"Means, with 95% intervals, for “{question.text}”", lambda: _draw(finding)
            )
        if finding.pairs:
            yield _pairs(id, finding)
    if finding.first_shown:
        figure = _share(finding.first_shown)
        yield (
            f"The alternative that stood first on the page won {figure.text} {figure.detail} of the decided "
            "comparisons of two. Sides are shuffled, so far from 50% means that position sways raters."
        )


def _draw(finding: Finding) -> "Figure":
    from give_analysis.report.plots import means

    question = finding.question
    assert isinstance(question, Likert | Slider)
    scale = (1, len(question.labels)) if isinstance(question, Likert) else (question.min, question.max)
    estimates = {name: _estimate(group.mean) for name, group in finding.groups.items() if group.mean}
    return means(estimates, scale, question.better)


def _answers(id: str, finding: Finding) -> Table:
    question, groups = finding.question, list(finding.groups.values())
    rows: list[list[Cell | str] | str] = []
    if isinstance(question, Likert | Slider):
        low, high = (
            (1, len(question.labels)) if isinstance(question, Likert) else (question.min, question.max)
        )
        rows.append([f"Mean ({low:g} to {high:g})", *(_figure(group.mean or Interval()) for group in groups)])
    for point, label in enumerate(question.labels if isinstance(question, Likert) else ()):
        rows.append([f"{point + 1}: {label}", *(percent(g.counts[point] / g.ratings) for g in groups)])
    for choice in groups[0].shares:
        label = choice
        if isinstance(question, Preference):
            label = "No preference" if choice == "tie" else f"Alternative {choice} of the file"
        rows.append([label, *(_share(group.shares[choice]) for group in groups)])
    for name in ("ratings", "items", "raters"):
        rows.append([name.capitalize(), *(f"{getattr(group, name):,}" for group in groups)])
    rough = any(min(group.items, group.raters) < FEW for group in groups)
    note = _METHOD + f" With fewer than {FEW} items or raters, they are rough." * rough
    changed = " (a later form of the question)" * ("@" in finding.id)
    return Table(id, f"“{question.text}”{changed}", ["Answer", *finding.groups], rows, note, terminal=True)


def _open_answers(id: str, finding: Finding) -> Table:
    """Tabulate the free-text answers. If they are too many, those shown are spread evenly over the items."""
    given = sorted(finding.open_answers, key=lambda each: (each.systems, len(each.item), each.item))
    shown = given[:: ceil(len(given) / MAX_COMMENTS)]
    named = any(any(each.systems) for each in shown)
    rows = [[each.item, *[", ".join(each.systems)] * named, each.text] for each in shown]
    note = f"These are {len(rows)} of {len(given):,}; the JSON and the export have them all."
    caption = f"Open answers ({len(given):,}) to “{finding.question.text}”"
    head = ["Item", *["System"] * named, "Answer"]
    return Table(id, caption, head, rows, note * (len(rows) < len(given)), labels=3, folded=len(rows) > 10)


def _pairs(id: str, finding: Finding) -> Table:
    rows: list[list[Cell | str] | str] = []
    for gap in finding.pairs:
        figure = cell(_estimate(gap.difference, 100), None, 1) if gap.choice else _figure(gap.difference)
        verdict = Cell("yes", strong=True) if gap.differs else "untested" if gap.p is None else "not shown"
        name = f"{gap.a} vs {gap.b}" + f": {gap.choice}" * bool(gap.choice)
        rows.append([name, figure, p_value(gap.p), p_value(gap.p_holm), verdict])
    unit = " (points)" * bool(finding.pairs[0].choice)
    head = ["Pair", f"Difference{unit}", "p", "p (Holm)", "Differ"]
    note = f"{_METHOD} So do the tests, which are corrected together within this table."
    caption = f"Differences between systems for “{finding.question.text}”"
    return Table(f"{id}-pairs", caption, head, rows, note, folded=len(rows) > MAX_PAIRS)


def _agreement(findings: list[Finding], agreement: dict[str, dict[str, Agreement]]) -> Table:
    rows: list[list[Cell | str] | str] = [
        [
            finding.question.text + f" ({choice})" * bool(choice),
            each.level,
            Cell(number(each.alpha.value, 2), each.note) if each.note else _figure(each.alpha, 2),
            number(each.items, 0),
            number(each.answers, 0),
        ]
        for finding in findings
        for choice, each in agreement[finding.id].items()
    ]
    note = (
        "1 is perfect agreement, and 0 is what chance gives. The 95% interval is from a Bayesian bootstrap "
        f"of the items, and holds for these raters. With fewer than {MIN_ITEMS} items it would miss too "
        "often, and is left out. Only items with two ratings or more count."
    )
    head = ["Question", "Level", "Alpha", "Items", "Ratings"]
    return Table("agreement", "Krippendorff's alpha.", head, rows, note, labels=2, terminal=True)


def _coverage(coverage: Coverage) -> Table:
    counts = coverage.items_by_ratings
    total, done = sum(counts.values()), sum(n for ratings, n in counts.items() if ratings >= coverage.wanted)
    rows = [[count(ratings, "rating"), f"{n:,}", percent(n / total)] for ratings, n in counts.items()]
    caption = f"Items with the planned {count(coverage.wanted, 'rating')}: {done:,} of {total:,}."
    note = "Gold items, repeats and the ratings of excluded participants do not count here."
    return Table("coverage", caption, ["Items that have", "Items", "Share"], rows, note, terminal=True)
