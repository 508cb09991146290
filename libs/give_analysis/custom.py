"""A researcher's own measures: Python functions from an episode to a number."""

import inspect
import math
import runpy
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args, overload

import msgspec

from give_analysis.dataset import Dataset
from give_analysis.games import Game, Games
from give_analysis.shelf import Shelf
from give_core.measures import Kind, Measure
from give_schemas.episode import Record
from give_schemas.errors import UserError
from give_schemas.questionnaire import Direction
from give_store.database import Database
from give_store.episodes import read_logs

_LOGS_AT_ONCE = 50


@dataclass(frozen=True)
class Episode:
    """What a measure's function is given. It has no system's name, so that a measure treats all alike."""

    id: str
    material: str
    """The world, or whatever else the episode was about."""
    outcome: str | None
    position: int
    """Its place among its participant's episodes, from 0."""
    values: Mapping[str, float]
    """Its built-in measures and ratings, by id."""
    events: Sequence[Mapping[str, Any]]
    """In order. Each has its own fields, and `type`, `seq`, `at` and `seat`."""


Function = Callable[[Episode], Any]


@dataclass(frozen=True)
class CustomMeasure:
    measure: Measure
    function: Function

    def __call__(self, episode: Episode) -> Any:
        return self.function(episode)

    def take(self, episode: Episode) -> tuple[float, float] | None:
        """Give an episode's value and denominator, or None if it has none. Raises `UserError` on a fault."""
        id, kind = self.measure.id, self.measure.kind
        try:
            found = self.function(episode)
        except Exception as error:
            raise UserError(
                f"the measure {id} failed on the episode {episode.id}: {_fault(error)}"
            ) from error
        if found is None:
            return None
        try:
            parts = found if kind == "proportion" else (found, 1)
            value, trials = (math.inf if isinstance(part, str | bytes) else float(part) for part in parts)
        except (TypeError, ValueError, OverflowError):
            value = trials = math.inf
        if math.isnan(value) or value == trials == 0:
            return None
        whole = value >= 0 and value.is_integer() and trials.is_integer()
        fits, wanted = {
            "binary": (value in (0, 1), "True or False"),
            "count": (whole, "a whole number from 0"),
            "proportion": (whole and value <= trials, "a pair of whole numbers (hits, trials)"),
        }.get(kind, (math.isfinite(value), "a finite number"))
        if not fits:
            raise UserError(
                f"the measure {id} gave {found!r:.60} for the episode {episode.id}. "
                f"A {kind} measure gives {wanted}, or None."
            )
        return value, trials


@overload
def measure(function: Function, /) -> CustomMeasure: ...
@overload
def measure(
    *, kind: Kind = ..., label: str = ..., unit: str = ..., better: Direction = ...
) -> Callable[[Function], CustomMeasure]: ...
def measure(
    function: Function | None = None,
    /,
    *,
    kind: Kind = "continuous",
    label: str = "",
    unit: str = "",
    better: Direction = "neither",
) -> CustomMeasure | Callable[[Function], CustomMeasure]:
    """Make a function of an `Episode` into a measure. Its name is the id, and its docstring the definition.

    `kind` chooses the tests. A `proportion` returns `(hits, trials)`. None leaves the episode out.
    """
    for name, given, known in (("kind", kind, get_args(Kind)), ("better", better, get_args(Direction))):
        if given not in known:
            raise UserError(f"a measure's {name} cannot be {given!r}. Choose from {', '.join(known)}.")

    def make(function: Function) -> CustomMeasure:
        if not (id := getattr(function, "__name__", "")).isidentifier():
            raise UserError("a measure is a function with a name: write it with `def`, under `@measure`.")
        name = label or id.replace("_", " ").strip().capitalize()
        text = " ".join((inspect.getdoc(function) or f"The value of the function {id}.").split())
        return CustomMeasure(Measure(id, name, unit, kind, better=better, definition=text), function)

    return make if function is None else make(function)


def _fault(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if f.filename != __file__ and "runpy" not in f.filename][:1]
    return f"{type(error).__name__}: {error}" + "".join(f" ({f.filename}, line {f.lineno})" for f in own)


def read_measures(path: Path | None) -> tuple[CustomMeasure, ...]:
    """Run a Python file, and collect its measures."""
    if path is None:
        return ()
    if not path.is_file():
        raise UserError(f"there is no file {path}.")
    try:
        names = runpy.run_path(str(path))
    except Exception as error:
        raise UserError(f"{path} cannot be run: {_fault(error)}") from None
    if not (found := tuple(dict.fromkeys(x for x in names.values() if isinstance(x, CustomMeasure)))):
        raise UserError(f"{path} has no measure. Put `@measure`, from `give.results`, above a function.")
    return found


async def with_measures(db: Database, dataset: Dataset, measures: Sequence[CustomMeasure]) -> Dataset:
    """Take the measures from each game that counts or is only excluded, and list them in the dataset."""
    if not measures:
        return dataset
    ids = [each.id for each in dataset.measures]
    for each in measures:
        if not isinstance(each, CustomMeasure):
            raise UserError(f"{each!r} is not a measure. Put `@measure` above the function.")
        if each.measure.id in ids:
            raise UserError(f"there is already a measure {each.measure.id}. Give the function another name.")
        ids.append(each.measure.id)
    shelf = Shelf(Game)

    async def measured(games: Games) -> Games:
        found = Games(shelf)
        for start in range(0, len(games), _LOGS_AT_ONCE):
            some = [
                replace(g, values=dict(g.values), parts=dict(g.parts))
                for g in games[start : start + _LOGS_AT_ONCE]
            ]
            logs = await read_logs(db, [game.episode for game in some])
            for game in some:
                if game.left_out in (None, "excluded"):
                    _add(game, logs[game.episode], measures)
                found.rows.append(shelf.add(game.episode, game))
        return found

    dataset = replace(dataset, games=await measured(dataset.games), left_out=await measured(dataset.left_out))
    built_in = [each for each in dataset.measures if each.group == "objective"]
    rest = [each for each in dataset.measures if each.group != "objective"]
    return replace(dataset, measures=[*built_in, *(each.measure for each in measures), *rest])


def _add(game: Game, log: Sequence[Record], measures: Sequence[CustomMeasure]) -> None:
    events = [
        {"seat": e.seat, **msgspec.json.decode(e.data), "type": e.type, "seq": e.seq, "at": e.at} for e in log
    ]
    episode = Episode(game.episode, game.material, game.outcome, game.position, dict(game.values), events)
    for each in measures:
        if taken := each.take(episode):
            game.values[each.measure.id] = taken[0] / taken[1]
            if each.measure.kind == "proportion":
                game.parts[each.measure.id] = int(taken[0]), int(taken[1])
