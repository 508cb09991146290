"""A rating study's part of a report: each question by system, agreement, and how far the items are rated."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import ceil, isfinite
from typing import TYPE_CHECKING, Any

from give_analysis.dataset import Dataset
from give_analysis.report.blocks import Cell, Plot, Section, Table
from give_analysis.report.model import Nouns
from give_analysis.report.participants import MAX_COMMENTS
from give_analysis.report.preferences import MAX_PAIRS, ranking_blocks
from give_analysis.report.task import TaskReport
from give_analysis.report.wording import cell, count, listed, number, p_is, p_value, percent
from give_analysis.statistics.agreement import MIN_ITEMS, Agreement
from give_analysis.statistics.estimates import FEW
from give_analysis.statistics.results import Gap, Interval
from give_schemas.questionnaire import Likert, OpenEnded, Preference, Slider
from give_schemas.rating import Esa, Mqm
from give_tasks.rating import findings as figures
from give_tasks.rating.cells import estimate, figure, share
from give_tasks.rating.findings import Coverage, Finding
from give_tasks.rating.judges.findings import trust_of
from give_tasks.rating.judges.report import judges_section
from give_tasks.rating.scores import Derived
from give_tasks.rating.span_findings import error_blocks, errors_of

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
        findings = [each for id, asked in votes.items() for each in figures.findings_of(id, *asked)]
        agreement = {id: figures.agreement(*asked) for id, asked in votes.items()}
        errors = {
            id: errors_of(own) for id, (question, own) in votes.items() if isinstance(question, Mqm | Esa)
        }
        coverage, judges = figures.coverage(dataset), list(trust_of(dataset, votes))
        imported = dict(Counter(each.source for each in dataset.other_results if each.kind == "imported"))
        blocks = [block for each in findings for block in _blocks(each)]
        blocks += [
            b for id, each in errors.items() for b in error_blocks(_anchor(id), votes[id][0].text, each)
        ]
        sections = [Section("items", "Ratings of the items", blocks)]
        if any(each.items for parts in agreement.values() for each in parts.values()):
            sections.append(Section("agreement", "Agreement", [_agreement(findings, agreement)]))
        if coverage:
            sections.append(Section("coverage", "Coverage", [_coverage(coverage)]))
        sections += [judges_section(judges)] if judges else []
        details = {"questions": findings, "agreement": agreement, "coverage": coverage}
        return details | {"errors": errors, "judges": judges, "imported": imported}, sections

    def cautions(self, details: Mapping[str, Any]) -> list[str]:
        return [
            f"The results include {count(n, 'rating')} that were collected elsewhere (“{name}”)."
            for name, n in details["imported"].items()
        ]

    def open_answers(self, details: Mapping[str, Any]) -> list[tuple[str, int]]:
        return [(each.question.text, each.ratings) for each in details["questions"] if each.open_answers]

    def headline(self, dataset: Dataset, primary: str) -> list[str]:
        votes = figures.votes_of(dataset)
        asked = (figures.findings_of(id, *votes[id])[0] for id in votes if id.partition("@")[0] == primary)
        return [sentence for finding in asked for sentence in _headline(finding)]


def _about(finding: Finding) -> str:
    question = finding.question
    return f"“{question.text}”" + (f" ({question.name})" if isinstance(question, Derived) else "")


def _anchor(id: str) -> str:
    return id.replace(".", "-").replace(":", "-").replace("@", "-form-")


def _headline(finding: Finding) -> Iterator[str]:
    about = _about(finding)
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
            shown = figure(group.mean) if group.mean else share(group.shares[top])
            parts.append(f"{f'“{top}”, ' * bool(top)}{shown.text} {_bracketed(shown.detail)} for {name}")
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


def _blocks(finding: Finding) -> Iterator[Block]:
    question, id = finding.question, _anchor(finding.id)
    if not finding.ratings:
        yield f"No person has answered “{question.text}” yet."
    elif isinstance(question, OpenEnded):
        yield _open_answers(id, finding)
    elif finding.ranking:
        yield from ranking_blocks(id, question.text, finding.ranking)
    else:
        yield _answers(id, finding)
        if isinstance(question, Likert | Slider) and 1 < len(finding.groups) <= figures.MAX_COMPARED:
            yield Plot(
                f"{id}-means", f"Means, with 95% intervals, for {_about(finding)}", lambda: _draw(finding)
            )
        if finding.pairs:
            yield _pairs(id, finding)
    if finding.first_shown:
        shown = share(finding.first_shown)
        yield (
            f"The alternative that stood first on the page won {shown.text} {shown.detail} of the decided "
            "comparisons of two. Sides are shuffled, so far from 50% means that position sways raters."
        )


def _draw(finding: Finding) -> "Figure":
    from give_analysis.report.plots import means

    question = finding.question
    assert isinstance(question, Likert | Slider)
    scale = (1, len(question.labels)) if isinstance(question, Likert) else (question.min, question.max)
    estimates = {name: estimate(group.mean) for name, group in finding.groups.items() if group.mean}
    limits = [x for each in estimates.values() for x in (each.low, each.value, each.high) if x is not None]
    scale = (
        scale[0] if isfinite(scale[0]) else min(limits),
        scale[1] if isfinite(scale[1]) else max(limits) + 0.01,
    )
    return means(estimates, scale, question.better)


def _answers(id: str, finding: Finding) -> Table:
    question, groups = finding.question, list(finding.groups.values())
    rows: list[list[Cell | str] | str] = []
    if isinstance(question, Likert | Slider):
        low, high = (
            (1, len(question.labels)) if isinstance(question, Likert) else (question.min, question.max)
        )
        rows.append(
            [
                "Mean" + f" ({low:g} to {high:g})" * isfinite(high),
                *(figure(group.mean or Interval()) for group in groups),
            ]
        )
    for point, label in enumerate(question.labels if isinstance(question, Likert) else ()):
        rows.append([f"{point + 1}: {label}", *(percent(g.counts[point] / g.ratings) for g in groups)])
    for choice in groups[0].shares:
        label = choice
        if isinstance(question, Preference):
            label = "No preference" if choice == "tie" else f"Alternative {choice} of the file"
        rows.append([label, *(share(group.shares[choice]) for group in groups)])
    for name in ("ratings", "items", "raters"):
        rows.append([name.capitalize(), *(f"{getattr(group, name):,}" for group in groups)])
    rough = any(min(group.items, group.raters) < FEW for group in groups)
    note = _METHOD + f" With fewer than {FEW} items or raters, they are rough." * rough
    changed = " (a later form of the question)" * ("@" in finding.id)
    return Table(id, _about(finding) + changed, ["Answer", *finding.groups], rows, note, terminal=True)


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
        shown = cell(estimate(gap.difference, 100), None, 1) if gap.choice else figure(gap.difference)
        verdict = Cell("yes", strong=True) if gap.differs else "untested" if gap.p is None else "not shown"
        name = f"{gap.a} vs {gap.b}" + f": {gap.choice}" * bool(gap.choice)
        rows.append([name, shown, p_value(gap.p), p_value(gap.p_holm), verdict])
    unit = " (points)" * bool(finding.pairs[0].choice)
    head = ["Pair", f"Difference{unit}", "p", "p (Holm)", "Differ"]
    note = f"{_METHOD} So do the tests, which are corrected together within this table."
    caption = f"Differences between systems for {_about(finding)}"
    return Table(f"{id}-pairs", caption, head, rows, note, folded=len(rows) > MAX_PAIRS)


def _agreement(findings: list[Finding], agreement: dict[str, dict[str, Agreement]]) -> Table:
    rows: list[list[Cell | str] | str] = [
        [
            finding.question.text + f" ({choice})" * bool(choice),
            each.level,
            Cell(number(each.alpha.value, 2), each.note) if each.note else figure(each.alpha, 2),
            number(each.items, 0),
            number(each.answers, 0),
        ]
        for finding in findings
        for choice, each in agreement.get(finding.id, {}).items()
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
