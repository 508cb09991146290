"""Entailment's part of a report: what each system confuses, and its scores by label."""

from collections.abc import Mapping
from typing import Any, ClassVar

from give_analysis.dataset import Dataset
from give_analysis.games import Game
from give_analysis.report.blocks import Cell, Section, Table
from give_analysis.report.model import Nouns
from give_analysis.report.tables import Rows
from give_analysis.report.task import TaskReport, details_by_system
from give_analysis.report.wording import count, percent
from give_tasks.entailment.scores import NO_DECISION, Score, tally
from give_tasks.entailment.summary import detail_of
from give_tasks.entailment.transcript import GOLD


class EntailmentReport(TaskReport):
    nouns = Nouns("episode", "pair", "answered")
    facets: ClassVar[Mapping[str, str]] = {"task": "task", "length": "length"}

    def level(self, game: Game, facet: str) -> str | None:
        return getattr(detail_of(game.summary), facet) or None if game.summary else None

    def design(self, dataset: Dataset) -> list[str]:
        return ["Each system decided whether a text entails a hypothesis, contradicts it or leaves it open."]

    def cautions(self, details: Mapping[str, Any]) -> list[str]:
        scores: dict[str, Score] = details["scores"]
        found = [notice for score in scores.values() for notice in score.notices]
        if two_way := [name for name, score in scores.items() if score.ways == 2]:
            whose = "The key is" if len(two_way) == len(scores) else f"The key of {', '.join(two_way)} is"
            found.append(f"{whose} two-way, so NO and UNKNOWN are both marked as “not entailed”.")
        if unmarked := details["unmarked"]:
            found.append(
                f"There is no key for {count(unmarked, 'episode')}. Give `give task run` its --gold."
            )
        return found

    def findings(self, dataset: Dataset) -> tuple[dict[str, Any], list[Section]]:
        details = details_by_system(dataset, detail_of)
        scores = {name: score for name, own in details.items() if (score := tally(own, name))}
        unmarked = sum(detail.gold is None for own in details.values() for detail in own)
        section = Section("labels", "By label", [_confusion(scores), _classes(scores)])
        return {"scores": scores, "unmarked": unmarked}, [section]


def _confusion(scores: Mapping[str, Score]) -> Table:
    columns = list(dict.fromkeys(d for s in scores.values() for row in s.confusion.values() for d in row))
    rows: Rows = []
    for name, score in scores.items():
        rows.append(name)
        for gold, given in score.confusion.items():
            right = ("NO", "UNKNOWN") if gold == "NOT_ENTAILED" else (gold,)
            counts = [Cell(f"{given.get(each, 0):,}", strong=each in right) for each in columns]
            rows.append([GOLD[gold], *counts, f"{sum(given.values()):,}"])
    head = ["Key", *("No decision" if each == NO_DECISION else f"Said {each}" for each in columns), "All"]
    return Table("confusion", "Confusion matrices.", head, rows, "Right answers are in bold.", terminal=True)


def _classes(scores: Mapping[str, Score]) -> Table:
    rows: Rows = []
    for name, score in scores.items():
        rows.append(name)
        rows += [
            [GOLD[label], *map(percent, (c.precision, c.recall, c.f))] for label, c in score.classes.items()
        ]
        rows.append(["Mean F", "", "", percent(score.macro_f)])
    note = "A label that a system never gave has no precision."
    head = ["Label", "Precision", "Recall", "F"]
    return Table("classes", "Scores by label.", head, rows, note, terminal=True)
