"""A measure's values with their place in the design. Reports, exports and `give.results` test these rows."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from give_analysis import statistics
from give_analysis.conditions import condition_labels
from give_analysis.dataset import Dataset
from give_analysis.games import Game
from give_analysis.shelf import Shelf
from give_analysis.statistics import Comparison
from give_analysis.statistics.sample import Codes, Columns, Factor, Floats
from give_core.measures import Measure

CONDITION, SYSTEM, POSITION = "condition", "system", "position"
FACTOR = "factor_"
"""What stands before the name of a study's own factor, in a column's or a breakdown's id."""


_VALUES_AT_ONCE = 5_000


class Place(NamedTuple):
    """Where an observation stands in the design."""

    condition: str
    system: str
    """The condition without its options."""
    stratum: str
    position: int
    factors: tuple[tuple[str, str], ...]

    def level(self, term: str) -> str:
        """Give its level of `condition`, `system`, `position` or `factor_NAME`, or "" if it has none."""
        if term.startswith(FACTOR):
            return dict(self.factors).get(term.removeprefix(FACTOR), "")
        return str(getattr(self, term))


@dataclass(frozen=True)
class Rows:
    """A measure's observations, by column. A missing value is NaN."""

    place: Factor[Place]
    cluster: Codes
    value: Floats
    denominator: Floats

    def __getitem__(self, rows: NDArray[Any]) -> "Rows":
        return Rows(self.place[rows], self.cluster[rows], self.value[rows], self.denominator[rows])

    def level(self, term: str) -> Factor[str]:
        return self.place.map(lambda place: place.level(term))

    def columns(self, by: str = CONDITION) -> Columns:
        return Columns(
            self.value, self.denominator, self.level(by), self.level("stratum").codes, self.cluster
        )


class Observer:
    """Turns a dataset's games into rows."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        plain = {label: each._replace(options=()) for label, each in dataset.conditions.items()}
        names = condition_labels(plain.values())
        self._systems = {label: names[each] for label, each in plain.items()}
        self._designs: dict[bool, tuple[Factor[Place], Codes]] = {}
        self._values = Shelf(list[float | None], 0 if len(dataset.games) > _VALUES_AT_ONCE else None)

    def games(self, measure: Measure, among: Iterable[Game] | None = None) -> Iterator[Game]:
        """A measure from the log counts each episode once, and a rating counts each of its people."""
        games = self._dataset.games if among is None else among
        return (each for game in games for each in game.by_person) if _is_rating(measure) else iter(games)

    def by_seat(self, measure: Measure) -> bool:
        """Whether to compare within seats, since people in different seats rate different experiences."""
        return _is_rating(measure) and len(self._dataset.census.seats) > 1

    def place(self, game: Game, measure: Measure) -> Place:
        stratum = f"{game.material} {game.seat}" if self.by_seat(measure) else game.material
        stratum *= not self._dataset.automatic
        system = self._systems[game.condition]
        return Place(game.condition, system, stratum, game.position, tuple(game.factors.items()))

    def rows(self, measure: Measure) -> Rows:
        """Return a row for each of `games(measure)`."""
        if _is_rating(measure) not in self._designs:
            self._read(measure)
        place, cluster = self._designs[_is_rating(measure)]
        parts = [np.empty(0)]
        parts += (
            np.array(self._values[f"{measure.id} {start}"], float)
            for start in range(0, len(cluster), _VALUES_AT_ONCE)
        )
        return Rows(place, cluster, *np.concatenate(parts).reshape(-1, 2).T.copy())

    def _read(self, measure: Measure) -> None:
        """Take the values of all the measures that have this one's rows, in one pass over the games."""
        ids = {measure.id, *(m.id for m in self._dataset.measures if _is_rating(m) == _is_rating(measure))}
        values: dict[str, list[float | None]] = {}
        places: dict[Place, int] = {}
        codes = array("i")

        def units() -> Iterator[str]:
            for game in self.games(measure):
                if len(codes) % _VALUES_AT_ONCE == 0:
                    shelve()
                codes.append(places.setdefault(self.place(game, measure), len(places)))
                for id in ids:
                    values.setdefault(id, []).extend(value_of(game, id))
                yield game.unit

        def shelve() -> None:
            start = (len(codes) - 1) // _VALUES_AT_ONCE * _VALUES_AT_ONCE
            while values:
                id, own = values.popitem()
                self._values.add(f"{id} {start}", own)

        cluster = Factor.of(units()).codes
        shelve()
        self._designs[_is_rating(measure)] = Factor(np.array(codes), list(places)), cluster


def _is_rating(measure: Measure) -> bool:
    return measure.group == "rating"


def value_of(game: Game, measure: str) -> tuple[float | None, float]:
    """Return a game's value, or a proportion's numerator, with its denominator."""
    return game.parts.get(measure) or (game.values.get(measure), 1)


def scale_of(measure: Measure) -> tuple[float, float] | None:
    if measure.fraction:
        return 0, 1
    if measure.levels:
        return 1, len(measure.levels)
    return (0, float("inf")) if measure.unit in ("s", "ms", "frames/s", "tiles") else None


def factor_terms(rows: Rows) -> list[str]:
    return [
        FACTOR + name for name in sorted({name for place in rows.place.seen for name, _ in place.factors})
    ]


def follows(rows: Rows, term: str, other: str) -> bool:
    """Say whether `other` determines `term`, as a condition does a factor that sets one of its options."""
    cells = {(place.level(other), place.level(term)) for place in rows.place.seen}
    return len(cells) == len(dict(cells))


def compare_rows(
    rows: Rows,
    measure: Measure,
    by: str = CONDITION,
    *,
    levels: Sequence[str] | None = None,
    paired: bool = False,
    stratum_name: str = "world",
    cluster_name: str = "participant",
) -> Comparison:
    """Compare the levels of `by`. Those of the position or of a factor are compared within systems.

    If people have several episodes, the comparison allows for the position and the other factors.
    """
    placed = np.array([bool(place.level(by)) for place in rows.place.levels], bool)
    rows = rows[~np.isnan(rows.value) & placed[rows.place.codes]]
    of_systems, terms = by in (CONDITION, SYSTEM), list[str]()
    if not paired and any(place.position for place in rows.place.seen):
        terms = [SYSTEM] * (not of_systems) + [POSITION] * (by != POSITION)
        terms += [term for term in factor_terms(rows) if not follows(rows, term, by)]
    observations = replace(rows.columns(by), covariates=[rows.level(term).codes for term in terms])
    if not of_systems:
        observations = replace(observations, stratum=rows.place.map(lambda p: (p.system, p.stratum)).codes)
    return statistics.compare(
        observations,
        measure.kind,
        conditions=levels,
        scale=scale_of(measure),
        stratum_name=stratum_name if of_systems else f"system and {stratum_name}",
        cluster_name=cluster_name,
        paired=paired,
        covariates=[term.removeprefix(FACTOR) for term in terms],
    )
