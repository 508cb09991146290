"""A dialog study's part of a report: preferences between systems, and the effects of their order."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from give_analysis.dataset import Dataset
from give_analysis.games import Game
from give_analysis.observations import POSITION, Observer, compare_rows
from give_analysis.report.analysis import renamed
from give_analysis.report.blocks import Plot, Section, Table
from give_analysis.report.model import Nouns
from give_analysis.report.preferences import ranking_blocks
from give_analysis.report.task import TaskReport
from give_analysis.statistics import Comparison
from give_analysis.statistics.ranking import Contest, rank
from give_schemas.questionnaire import Preference
from give_studies.questions import Question
from give_tasks.dialog import reliability


class DialogReport(TaskReport):
    nouns = Nouns("conversation", "setting", "completed")

    def findings(self, dataset: Dataset) -> tuple[dict[str, Any], list[Section]]:
        asked = [q for q in dataset.questions if q.rates and isinstance(q.item, Preference)]
        rankings = {question.id: rank(list(_contests(dataset, question))) for question in asked}
        blocks: list[Table | Plot | str] = []
        for number, question in enumerate(asked, 1):
            blocks += ranking_blocks(f"ranking-{number}", question.item.text, rankings[question.id])
        if blocks and not any(question.id == dataset.plan.primary for question in asked):
            blocks.insert(0, "These rankings are exploratory.")
        details, sections = reliability.findings(dataset)
        details |= {"preferences": rankings, "order_effects": _order(dataset)}
        return details, [*sections, Section("preferences", "Preferences", blocks)]


def _contests(dataset: Dataset, question: Question) -> Iterator[Contest]:
    """The chosen system beats each of the others, and a tie is one between all."""
    met: defaultdict[str, list[Game]] = defaultdict(list)
    for game in dataset.games:
        if question.id in game.values:
            met[game.participant].append(game)
    for participant, games in met.items():
        for a, b in combinations(games, 2):
            lead = a.values[question.id] - b.values[question.id]
            if lead or a.answers[question.id] == "tie":
                yield Contest(a.condition, b.condition, 0.5 + lead / 2, participant)


def _order(dataset: Dataset) -> dict[str, Comparison]:
    """Compare each rating by its conversation's place, for the JSON. The page shows the common `effects`."""
    places = [str(n) for n in range(max((game.position for game in dataset.games), default=0) + 1)]
    labels, observer = {place: f"Conversation {int(place) + 1}" for place in places}, Observer(dataset)
    return {
        measure.id: renamed(compare_rows(observer.rows(measure), measure, POSITION, levels=places), labels)
        for measure in (dataset.measures if len(places) > 1 else ())
        if measure.id == dataset.plan.primary or (measure.group == "rating" and "=" not in measure.id)
        if any(measure.id in game.values for game in dataset.games)
    }
