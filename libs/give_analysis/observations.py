"""A measure's values with their place in the design. Reports, exports and `give.results` test these rows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from give_analysis import statistics
from give_analysis.conditions import condition_labels
from give_analysis.dataset import Dataset
from give_analysis.games import Game
from give_analysis.statistics import Comparison, Observation
from give_core.measures import Measure

CONDITION, SYSTEM, POSITION = "condition", "system", "position"
FACTOR = "factor_"
"""What stands before the name of a study's own factor, in a column's or a breakdown's id."""


class Row(NamedTuple):
    episode: str
    participation: str
    condition: str
    system: str
    """The condition without its options."""
    stratum: str
    cluster: str
    position: int
    factors: Mapping[str, str]
    value: float | None
    denominator: float

    def level(self, term: str) -> str:
        """Give its level of `condition`, `system`, `position` or `factor_NAME`, or "" if it has none."""
        if term.startswith(FACTOR):
            return self.factors.get(term.removeprefix(FACTOR), "")
        return str(getattr(self, term))


class Observer:
    """Turns a dataset's games into rows."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._several_seats = len({game.seat for game in dataset.by_person}) > 1
        plain = {label: each._replace(options=()) for label, each in dataset.conditions.items()}
        names = condition_labels(plain.values())
        self._systems = {label: names[each] for label, each in plain.items()}

    def games(self, measure: Measure) -> list[Game]:
        """A measure from the log counts each episode once, and a rating counts each of its people."""
        return self._dataset.by_person if measure.group == "rating" else self._dataset.games

    def by_seat(self, measure: Measure) -> bool:
        """Whether to compare within seats, since people in different seats rate different experiences."""
        return measure.group == "rating" and self._several_seats

    def rows(self, measure: Measure, games: Iterable[Game] | None = None) -> list[Row]:
        id, stratified, by_seat = measure.id, not self._dataset.automatic, self.by_seat(measure)
        return [
            Row(
                game.episode,
                game.participant,
                game.condition,
                self._systems[game.condition],
                (f"{game.material} {game.seat}" if by_seat else game.material) * stratified,
                game.unit,
                game.position,
                game.factors,
                *(game.parts.get(id) or (game.values.get(id), 1)),
            )
            for game in (self.games(measure) if games is None else games)
        ]


def scale_of(measure: Measure) -> tuple[float, float] | None:
    if measure.fraction:
        return 0, 1
    if measure.levels:
        return 1, len(measure.levels)
    return (0, float("inf")) if measure.unit in ("s", "ms", "frames/s", "tiles") else None


def factor_terms(rows: Iterable[Row | Game]) -> list[str]:
    return [FACTOR + name for name in sorted({name for row in rows for name in row.factors})]


def follows(rows: Sequence[Row], term: str, other: str) -> bool:
    """Say whether `other` determines `term`, as a condition does a factor that sets one of its options."""
    cells = {(row.level(other), row.level(term)) for row in rows}
    return len(cells) == len(dict(cells))


def compare_rows(
    rows: Sequence[Row],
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
    rows = [row for row in rows if row.value is not None and row.level(by)]
    of_systems, terms = by in (CONDITION, SYSTEM), list[str]()
    if not paired and any(row.position for row in rows):
        terms = [SYSTEM] * (not of_systems) + [POSITION] * (by != POSITION)
        terms += [term for term in factor_terms(rows) if not follows(rows, term, by)]
    observations = [
        Observation(
            row.value,
            row.level(by),
            row.stratum if of_systems else f"{row.system} {row.stratum}",
            row.cluster,
            row.denominator,
            tuple(map(row.level, terms)),
        )
        for row in rows
    ]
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
