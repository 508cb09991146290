"""A dialog study's part of a report: preferences between systems, and the effects of their order."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from give_analysis import statistics
from give_analysis.dataset import Dataset
from give_analysis.games import Game
from give_analysis.report.analysis import estimates_of, scale_of
from give_analysis.report.blocks import Cell, Plot, Section, Table
from give_analysis.report.model import Nouns
from give_analysis.report.preferences import ranking_blocks
from give_analysis.report.task import TaskReport
from give_analysis.report.wording import cell, p_value
from give_analysis.statistics.ranking import Contest, rank
from give_schemas.questionnaire import Preference
from give_studies.questions import Question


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
        effects, table = _order(dataset)
        sections = [Section("preferences", "Preferences", blocks), Section("order", "Order effects", [table])]
        return {"preferences": rankings, "order_effects": effects}, sections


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


def _order(dataset: Dataset) -> tuple[dict[str, statistics.Comparison], Table]:
    """Compare each rating by its conversation's place in the order, within systems."""
    places = [f"Conversation {n + 1}" for n in range(max((g.position for g in dataset.games), default=0) + 1)]
    effects, rows = {}, list[list[Cell | str]]()
    for measure in dataset.measures if len(places) > 1 else ():
        wanted = measure.id == dataset.plan.primary or (measure.group == "rating" and "=" not in measure.id)
        observations = [
            statistics.Observation(value, places[game.position], game.condition, game.participant, n)
            for game in dataset.games
            if wanted and measure.id in game.values
            for value, n in [game.parts.get(measure.id) or (game.values[measure.id], 1)]
        ]
        if observations:
            found = effects[measure.id] = statistics.compare(
                observations, measure.kind, conditions=places, scale=scale_of(measure), stratum_name="system"
            )
            estimates = estimates_of(found)
            least = min((pair.p_holm for pair in found.pairs if pair.p_holm is not None), default=None)
            rows.append(
                [measure.label, *(cell(estimates.get(place), measure) for place in places), p_value(least)]
            )
    note = (
        "Exploratory, with 95% intervals. Places are compared within systems, and p is the least of a row's "
        "Holm-corrected tests. The order is drawn at random, so an effect adds noise but favours no system."
    )
    caption = "Answers by the conversation's place in the order."
    return effects, Table("order", caption, ["Measure", *places, "p"], rows, note)
