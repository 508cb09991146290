"""How well a simulation predicted a study's people, for the systems and materials that both have."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import StatisticsError, correlation, fmean

from sqlalchemy import select, tuple_

from give_analysis.dataset import Dataset, load_dataset
from give_analysis.report.blocks import Cell, Table
from give_analysis.report.model import Estimate, Predicted, Prediction, Report
from give_analysis.report.wording import cell, count, percent
from give_analysis.scope import Scope
from give_analysis.statistics.estimates import wilson
from give_store.database import Database
from give_store.tables import episodes, runs, team_runs

MOST_RUNS, FEWEST_CELLS = 5, 4

Cells = dict[tuple[str, str, str], list[float]]
"""The values of a measure, by system, version and the material's hash."""


async def predictions(db: Database, study: Dataset) -> list[Prediction]:
    """Compare a study with each simulated player's latest run of the same versions of its systems."""
    versions = {(each.system, each.version) for each in study.conditions.values() if each.player == "person"}
    if not (study.scope.study and study.games and versions) or study.scope.run:
        return []
    theirs = select(episodes.c.run).where(tuple_(episodes.c.system, episodes.c.system_version).in_(versions))
    query = select(runs.c.id).where(runs.c.task == study.task, runs.c.finished_at.is_not(None))
    query = query.where(runs.c.id.in_(theirs), runs.c.id.not_in(select(team_runs.c.run)))
    found: dict[str, Prediction] = {}
    for row in await db.rows(query.order_by(runs.c.created_at.desc()).limit(MOST_RUNS)):
        run = await load_dataset(db, Scope(run=row.id))
        if run.simulated_players and (each := compare(study, run)):
            found.setdefault(each.player, each)
    return list(found.values())


def compare(study: Dataset, run: Dataset) -> Prediction | None:
    measure = next((m for m in run.measures if m.id == run.plan.primary and m.kind == "binary"), None)
    if not measure or not run.scope.run:
        return None
    people, simulated = _cells(study, measure.id), _cells(run, measure.id)
    if not (shared := sorted(people.keys() & simulated.keys())):
        return None
    systems = {}
    for name in dict.fromkeys(key[0] for key in shared):
        own = [key for key in shared if key[0] == name]
        values = [value for key in own for value in people[key]]
        # Each material weighs as much as it did among the people.
        expected = fmean([fmean(simulated[key]) for key in own], [len(people[key]) for key in own])
        observed = Estimate(fmean(values), *wilson(fmean(values), len(values), 0.05), len(values))
        systems[name] = Predicted(observed, expected, sum(len(simulated[key]) for key in own))
    means = [[fmean(cells[key]) for key in shared] for cells in (people, simulated)]
    orders = [
        ((a.people.value or 0) - (b.people.value or 0), a.simulated - b.simulated)
        for a, b in combinations(systems.values(), 2)
    ]
    return Prediction(
        run=run.scope.run,
        player=", ".join(run.simulated_players),
        measure=measure,
        systems=systems,
        mean_error=fmean(abs(each.simulated - (each.people.value or 0)) for each in systems.values()),
        pairs=len(orders),
        pairs_alike=sum(one * other > 0 or one == other == 0 for one, other in orders),
        cells=len(shared),
        correlation=_correlation(*means),
    )


def _cells(dataset: Dataset, id: str) -> Cells:
    found: Cells = defaultdict(list)
    for game in dataset.games:
        if game.summary and id in game.values:
            condition = dataset.conditions[game.condition]
            material = f"{game.summary.material_hash} {sorted(game.summary.options.items())}"
            found[condition.system, condition.version, material].append(game.values[id])
    return found


def _correlation(one: Sequence[float], other: Sequence[float]) -> float | None:
    try:
        return correlation(one, other) if len(one) >= FEWEST_CELLS else None
    except StatisticsError:  # One of them does not vary.
        return None


def blocks(report: Report) -> Iterator[Table | str]:
    for number, found in enumerate(report.predictions, 1):
        rows = [
            [
                Cell(name),
                cell(each.people, found.measure),
                Cell(percent(each.simulated), f"n = {each.n:,}"),
                Cell(f"{100 * (each.simulated - (each.people.value or 0)):+.0f} points".replace("-", "−")),
            ]
            for name, each in found.systems.items()
        ]
        caption = (
            f"{found.measure.label}: people, and the simulated player {found.player} in the run {found.run}."
        )
        head = ["System", "People", "Simulated", "Error"]
        yield Table(f"prediction-{number}", caption, head, rows, _in_words(report, found), terminal=True)


def _in_words(report: Report, found: Prediction) -> str:
    material = report.nouns.material
    sentences = [f"The simulation was off by {100 * found.mean_error:.0f} points on average."]
    if found.pairs:
        sentences.append(
            f"It ordered {found.pairs_alike} of {count(found.pairs, 'pair')} of systems as people did."
        )
    if found.correlation is not None:
        sentences.append(f"Over {found.cells} cells of system and {material}, r = {found.correlation:.2f}.")
    sentences.append(
        f"Only the {material}s and versions that both have count. People's rates have 95% intervals."
    )
    return " ".join(sentences)
