"""The language task's part of a report: learning curves, and combinations that were never heard."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from give_analysis import statistics
from give_analysis.dataset import Dataset
from give_analysis.report import curves
from give_analysis.report.analysis import estimates_of
from give_analysis.report.blocks import Plot, Section, Table
from give_analysis.report.model import Estimate, Nouns
from give_analysis.report.tables import Rows
from give_analysis.report.task import TaskReport, details_by_system
from give_analysis.report.wording import cell, difference
from give_tasks.language.summary import MEASURES, LanguageDetail, detail_of, learning_curve

SHARE = MEASURES[0]


class LanguageReport(TaskReport):
    nouns = Nouns("episode", "lesson", "completed")
    mark = "The teacher is simulated."

    def design(self, dataset: Dataset) -> list[str]:
        return [
            "In each lesson a simulated teacher showed pictures, spoke about them and rewarded answers. "
            "A lesson's language and pictures were the same for every system."
        ]

    def findings(self, dataset: Dataset) -> tuple[dict[str, Any], list[Section]]:
        learnt = {name: _curve(own) for name, own in details_by_system(dataset, detail_of).items()}
        caption = "Learning curves: the share of the points in each stretch, with 95% intervals over lessons."
        panel = curves.Panel("Step at which the stretch ends", "Points earned", learnt)
        plot = Plot("learning", caption, partial(curves.draw, [panel], list(dataset.conditions)))
        aside = (
            "The curriculum brings in new kinds of question as it goes, so a curve may dip at a new stage."
        )
        unseen = {name: found for name in dataset.conditions if (found := _unseen(dataset, name))}
        sections = [
            Section("learning", "Learning", [plot, aside, _curve_table(learnt)] if learnt else []),
            Section("unseen", "Unseen combinations", [_unseen_table(unseen)]),
        ]
        return {"learning_curves": learnt, "unseen": unseen}, sections


def _mean(values: Iterable[float], scale: tuple[float, float] = (0, 1)) -> Estimate:
    observations = [statistics.Observation(value, "") for value in values]
    return estimates_of(statistics.compare(observations, "continuous", scale=scale))[""]


def _curve(details: Sequence[LanguageDetail]) -> dict[int, Estimate]:
    shares: defaultdict[int, list[float]] = defaultdict(list)
    for detail in details:
        for step, points, possible in learning_curve([detail]):
            shares[step].append(points / possible)
    return {step: _mean(shares[step]) for step in sorted(shares)}


def _curve_table(learnt: Mapping[str, Mapping[int, Estimate]]) -> Table:
    steps = sorted({step for curve in learnt.values() for step in curve})
    rows: Rows = [
        [f"{step:,}", *(cell(curve.get(step), SHARE) for curve in learnt.values())] for step in steps
    ]
    caption, note = "Points earned in each stretch of the lesson.", "Means over lessons, with 95% intervals."
    return Table("learning-curves", caption, ["Up to step", *learnt], rows, note, terminal=True)


def _unseen(dataset: Dataset, system: str) -> dict[str, Estimate]:
    both = [
        (game.values["familiar_share"], game.values["unseen_share"])
        for game in dataset.games
        if game.condition == system and {"familiar_share", "unseen_share"} <= game.values.keys()
    ]
    if not both:
        return {}
    familiar, unseen = zip(*both, strict=True)
    gap = _mean((new - old for old, new in both), (-1, 1))
    return {"familiar": _mean(familiar), "unseen": _mean(unseen), "difference": gap}


def _unseen_table(found: Mapping[str, Mapping[str, Estimate]]) -> Table:
    rows: Rows = [
        [name, cell(own["familiar"], SHARE), cell(own["unseen"], SHARE), difference(own["difference"], SHARE)]
        for name, own in found.items()
    ]
    note = (
        "With 95% intervals; the difference is taken within each lesson. A system that only memorises earns "
        "less on words that it has never heard together."
    )
    head = ["System", "Familiar", "Unseen", "Unseen minus familiar"]
    return Table("unseen", "Familiar and unseen combinations.", head, rows, note, terminal=True)
