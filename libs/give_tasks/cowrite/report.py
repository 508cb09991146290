"""Co-writing's part of a report: the measures by how much a draft's input gave away."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Literal

import numpy as np

from give_analysis.dataset import Dataset
from give_analysis.report import curves
from give_analysis.report.blocks import Cell, Plot, Section, Table
from give_analysis.report.model import Estimate, Nouns
from give_analysis.report.tables import Rows
from give_analysis.report.task import TaskReport, details_by_system
from give_analysis.report.wording import NONE, cell, number, percent
from give_analysis.statistics.estimates import share_interval
from give_tasks.cowrite.scores import Group, Groups, read_detail
from give_tasks.cowrite.summary import MEASURES, CowriteDetail

Count = Literal["accepts", "keywords"]
COUNTS: dict[Count, str] = {"keywords": "Keywords", "accepts": "Accepted words"}
PROGRESS = MEASURES[0]
FEW = 5
MOST = 10
"""Larger counts are left to the longer tables and the JSON."""
SELECTED = "A system reaches a row only with stories that it has not finished, so rows are not paired."


class CowriteReport(TaskReport):
    nouns = Nouns("episode", "story", "completed")
    mark = "The writer is simulated."

    def design(self, dataset: Dataset) -> list[str]:
        return [
            "A simulated writer removed one sentence of each story, gave keywords from it and accepted words "
            "that were in the right position. Its choices were the same for every system."
        ]

    def findings(self, dataset: Dataset) -> tuple[dict[str, Any], list[Section]]:
        details = details_by_system(dataset, lambda summary: read_detail(summary.detail))
        groups = {name: Groups() for name in details}
        for name, own in details.items():
            for detail in own:
                groups[name].add(detail)
        rows = {by: {name: own.rows(by) for name, own in groups.items()} for by in COUNTS}
        progress = {by: {name: _progress(own, by) for name, own in details.items()} for by in COUNTS}
        both = {name: own.rows() for name, own in groups.items()}
        blocks: list[Table | Plot | str] = [_plot(progress, rows, list(dataset.conditions))]
        for by in COUNTS:
            blocks += [_progress_table(by, progress[by]), _whole_table(by, rows[by])]
        blocks += (_grid(index, name, own) for index, (name, own) in enumerate(both.items(), 1))
        found = {f"by_{by}": rows[by] for by in COUNTS} | {"by_accepts_and_keywords": both}
        intervals = {f"progress_by_{by}": progress[by] for by in COUNTS}
        return {**found, **intervals}, [
            Section("feedback", "Keywords and accepts", blocks if details else [])
        ]


def _progress(details: Sequence[CowriteDetail], by: Count) -> dict[int, Estimate]:
    """A story's drafts depend on each other, so each story is one cluster. `n` counts stories."""
    stories: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for detail in details:
        sums: dict[int, tuple[int, int]] = {}
        for round in detail.rounds:
            new, available = sums.get(count := getattr(round, by), (0, 0))
            sums[count] = new + round.new, available + round.available
        for count, parts in sums.items():
            if parts[1]:
                stories[count].append(parts)
    found = {}
    for count in sorted(stories):
        totals, sizes = np.array(stories[count], dtype=float).T
        share = share_interval(totals, sizes, 0.05)
        found[count] = Estimate(share.value, share.low, share.high, len(sizes))
    return found


def _plot(
    progress: Mapping[Count, Mapping[str, Mapping[int, Estimate]]],
    rows: Mapping[Count, Mapping[str, Sequence[Group]]],
    systems: Sequence[str],
) -> Plot:
    least = min(FEW, max((e.n for own in progress["keywords"].values() for e in own.values()), default=0))
    above, below = [], []
    for by, label in COUNTS.items():
        kept = {name: {n: e for n, e in own.items() if e.n >= least} for name, own in progress[by].items()}
        gains = {
            name: {
                n: Estimate(g.bleu_gain, None, None, g.drafts)
                for g in own
                if (n := getattr(g, by)) in kept[name]
            }
            for name, own in rows[by].items()
        }
        above.append(curves.Panel(label, PROGRESS.label, kept))
        below.append(curves.Panel(label, "BLEU gain", gains, share=False))
    caption = "Drafts by what their input held: new correct positions with 95% intervals, and mean BLEU gain."
    caption += f" A point needs {least} stories." * (least > 1)
    return Plot("feedback", caption, partial(curves.draw, above + below, systems))


def _progress_table(by: Count, progress: Mapping[str, Mapping[int, Estimate]]) -> Table:
    def figure(estimate: Estimate | None) -> Cell:
        shown = cell(estimate, PROGRESS)
        return Cell(shown.text, f"{shown.detail} n = {estimate.n:,}") if estimate else shown

    counts = sorted({count for own in progress.values() for count in own})
    rows: Rows = [[str(n), *(figure(own.get(n)) for own in progress.values())] for n in counts[:MOST]]
    caption = f"New correct positions by the number of {COUNTS[by].lower()}."
    note = f"With 95% intervals; n counts stories. {SELECTED}"
    note += " The report's page and JSON have the higher numbers." * (len(counts) > MOST)
    return Table(f"progress-by-{by}", caption, [COUNTS[by], *progress], rows, note, terminal=True)


def _whole_table(by: Count, groups: Mapping[str, Sequence[Group]]) -> Table:
    def rows() -> Iterator[Sequence[str] | str]:
        for name, own in groups.items():
            yield name
            for each in own:
                figures = percent(each.progress), number(each.bleu_gain, 1), percent(each.exact)
                yield [str(getattr(each, by)), f"{each.drafts:,}", *figures, number(each.rounds, 1)]

    head = [COUNTS[by], "Drafts", PROGRESS.label, "BLEU gain", "Ended in a match", "Rounds from here"]
    caption = f"All measures by the number of {COUNTS[by].lower()}."
    note = f"Rounds include the draft's own, and count only where a match came. {SELECTED}"
    return Table(f"by-{by}", caption, head, list(rows()), note, folded=True)


def _grid(index: int, system: str, groups: Sequence[Group]) -> Table:
    cells = {
        (each.accepts or 0, each.keywords or 0): Cell(
            percent(each.progress), f"{number(each.bleu_gain, 1)}; {each.drafts:,}"
        )
        for each in groups
    }
    accepts, keywords = (sorted(set(counts)) for counts in zip(*cells, strict=True))
    rows: Rows = [[str(a), *(cells.get((a, k), NONE) for k in keywords)] for a in accepts]
    head = ["Accepted words", *(f"{k} keyword{'s' * (k != 1)}" for k in keywords)]
    caption = f"{system}: new correct positions by accepted words and keywords."
    note = "Beneath each share: the mean BLEU gain, and the number of drafts."
    return Table(f"grid-{index}", caption, head, rows, note, folded=True)
