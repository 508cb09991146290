"""The table of episodes. Its measures come from the report's own dataset, so the two agree."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from give_analysis.dataset import Dataset
from give_analysis.export.columns import SIMULATED, Column, Table, Values
from give_analysis.export.task import TaskExport
from give_analysis.games import Game
from give_core.measures import Measure
from give_schemas.study import Study

_COLUMNS = (
    Column("episode", "text", "The episode's id."),
    Column("task", "text", "The task's name."),
    Column("purpose", "text", "evaluation or tutorial. A tutorial has no system and no measures."),
    Column("study", "text", "The study's id."),
    Column("study_version", "integer", "The version of the study that the participant saw."),
    Column("run", "text", "The id of the run, such as a simulation."),
    Column("participation", "text", "The participation's random id. Of several, the first: see seats."),
    SIMULATED,
    Column("player", "text", "person, or the name of the simulated player."),
    Column("system", "text", "The system's name. Of several, the first: see seats."),
    Column("system_version", "text", "The system's version."),
    Column("condition", "text", "The report's name for who played, which keeps versions and options apart."),
    Column("material", "text", "The world, or whatever else it was about, as the report names it."),
    Column("position", "integer", "Its place among its participant's episodes, from 0."),
    Column("seed", "text", "The episode's seed: text, since a spreadsheet would round it."),
    Column("created_at", "time", "When it was assigned."),
    Column("ended_at", "time", "When it ended."),
    Column("outcome", "text", "How it ended. Missing while it runs."),
    Column("counted", "boolean", "Whether the report counts it."),
    Column(
        "left_out",
        "text",
        "Why it does not count: tutorial, running, platform_failed, provider_failed or excluded.",
    ),
    Column("duration", "number", "How long it lasted in seconds, whatever its outcome, without outages."),
    Column("input", "text", "The input device that the browser reported most often."),
)

_TAKEN = frozenset(column.name for column in _COLUMNS)


def episodes_table(measures: Iterable[Measure], own: TaskExport, studies: Iterable[Study] = ()) -> Table:
    names = dict.fromkeys(factor.name for study in studies for factor in study.file.design.factors)
    levels = (Column(f"factor_{name}", "text", f"The level of the study's factor {name}.") for name in names)
    of_log = (column for measure in measures if measure.group != "rating" for column in _columns(measure))
    return Table("episodes", (*_COLUMNS, *levels, *own.columns, *of_log))


def _name(measure: str) -> str:
    """A task may give a measure the name of a common column, such as `duration`."""
    return f"measure_{measure}" if measure in _TAKEN else measure


def _columns(measure: Measure) -> Iterator[Column]:
    id, unit = _name(measure.id), f" ({measure.unit})" if measure.unit else ""
    meaning = f"{measure.label}{unit}. {measure.definition} Given for: {measure.population}."
    yield Column(id, "number" if measure.kind in ("continuous", "proportion") else "integer", meaning)
    if measure.kind == "proportion":
        yield Column(f"{id}_k", "integer", f"The numerator of {id}.")
        yield Column(f"{id}_n", "integer", f"The denominator of {id}.")


def episode_row(stored: Mapping[str, Any], game: Game | None, dataset: Dataset, own: TaskExport) -> Values:
    """Make an episode's row. A tutorial has no `game`."""
    row = {**stored, "episode": stored["id"], "simulated": stored["player"] != "person"}
    if game is None:
        return row | {"counted": False, "left_out": stored["purpose"]}
    condition = dataset.conditions[game.condition]
    row |= {"condition": game.condition, "material": game.material, "outcome": game.outcome}
    if condition.seats:
        row |= {"player": condition.player or None, "simulated": condition.player != "person"}
        systems = [each for each in condition.seats if each.kind != "simulated" and each.version]
        if row["system"] not in (each.name for each in systems):  # A simulated player is no system.
            first = systems[0] if systems else None
            row |= {"system": first and first.name, "system_version": first and first.version}
    row |= {f"factor_{name}": level for name, level in json.loads(stored.get("factors") or "{}").items()}
    row |= own.values(game, condition)
    row |= {"position": game.position, "counted": game.left_out is None, "left_out": game.left_out}
    row |= {_name(id): value for id, value in game.values.items()}
    for id, (k, n) in game.parts.items():
        row |= {f"{_name(id)}_k": k, f"{_name(id)}_n": n}
    if summary := game.summary:
        row |= {"seed": str(summary.seed), "duration": summary.seconds, "input": summary.confounds.input}
    return row
