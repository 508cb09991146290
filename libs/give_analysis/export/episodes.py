"""The table of episodes. Its measures come from the report's own dataset, so the two agree."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import asdict

from give_analysis.dataset import Dataset
from give_analysis.export.columns import Column, Table, Values
from give_analysis.games import Game
from give_core.measures import Measure
from give_schemas.hunt import HuntOptions

SIMULATED = Column("simulated", "boolean", "Whether a program played, and not a person.")
GIVER = Column("giver", "text", "The id of the person who gave the instructions. Missing for a program.")

_COLUMNS = (
    Column("episode", "text", "The episode's id."),
    Column("task", "text", "The task, such as hunt."),
    Column("purpose", "text", "evaluation or tutorial. A tutorial has no system and no measures."),
    Column("study", "text", "The study's id."),
    Column("study_version", "integer", "The version of the study that the participant saw."),
    Column("run", "text", "The id of the run, such as a simulation."),
    Column("participation", "text", "The participation's random id."),
    SIMULATED,
    Column("player", "text", "person, or the name of the simulated player."),
    Column("system", "text", "The system's name."),
    Column("system_version", "text", "The system's version."),
    Column("condition", "text", "The report's name for the system, which keeps versions and options apart."),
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

_OF_HUNTS = (
    Column("movement", "text", "grid or free."),
    Column("talk", "boolean", "Whether the player could talk back."),
    Column("read_aloud", "boolean", "Whether the study had instructions read aloud."),
    Column("arrows", "boolean", "Whether an instruction could carry an arrow."),
    Column("highlights", "boolean", "Whether an instruction could highlight an object."),
    GIVER,
)


def episodes_table(dataset: Dataset) -> Table:
    measures = (measure for measure in dataset.measures if measure.group != "rating")
    columns = _COLUMNS + _OF_HUNTS * (dataset.task == "hunt")
    return Table("episodes", (*columns, *(column for measure in measures for column in _columns(measure))))


def _columns(measure: Measure) -> Iterator[Column]:
    id, unit = measure.id, f" ({measure.unit})" if measure.unit else ""
    meaning = f"{measure.label}{unit}. {measure.definition} Given for: {measure.population}."
    yield Column(id, "number" if measure.kind in ("continuous", "proportion") else "integer", meaning)
    if measure.kind == "proportion":
        yield Column(f"{id}_k", "integer", f"The numerator of {id}.")
        yield Column(f"{id}_n", "integer", f"The denominator of {id}.")


def episode_row(stored: Mapping[str, Any], game: Game | None, dataset: Dataset) -> Values:
    """A tutorial has no `game`."""
    row = {**stored, "episode": stored["id"], "simulated": stored["player"] != "person"}
    if game is None:
        return row | {"counted": False, "left_out": stored["purpose"]}
    row |= {"condition": game.condition, "material": game.material, "outcome": game.outcome}
    row["position"] = game.position
    if dataset.task == "hunt":
        options = dataset.conditions[game.condition].options
        row |= asdict(HuntOptions()) | {name: value == "on" or value for name, value in options}
        row["giver"] = game.giver
    row |= {"counted": game.left_out is None, "left_out": game.left_out, **game.values}
    for id, (k, n) in game.parts.items():
        row |= {f"{id}_k": k, f"{id}_n": n}
    if summary := game.summary:
        row |= {"seed": str(summary.seed), "duration": summary.seconds, "input": summary.confounds.input}
    return row
