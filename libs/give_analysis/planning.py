"""How many people a difference needs, from stated figures or from a study's results so far."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from give_analysis.dataset import Dataset
from give_analysis.observations import Observer, compare_rows
from give_analysis.report.wording import count
from give_analysis.statistics import people_needed
from give_analysis.statistics.power import basis_of, correlation_of
from give_schemas.errors import UserError

FEW_PEOPLE = 30
MAX_SYSTEMS = 100


@dataclass(frozen=True)
class Basis:
    """What a plan assumes."""

    baseline: float | None = None
    """The share that a difference starts from. A plan for a mean has `sd` instead."""
    sd: float | None = None
    systems: int = 2
    each: int = 1
    """How many of the systems one person meets."""
    correlation: float | None = None
    design_effect: float = 1.0
    measured: float = 1.0
    """The share of episodes that give a value, as only those that were won give a time."""
    measure: str | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Size:
    difference: float
    people: int
    per_system: int
    """The people who meet each system."""
    recruit: int
    """The people to recruit, so that `people` remain after drop-out."""


@dataclass(frozen=True)
class SamplePlan:
    basis: Basis
    power: float
    alpha: float
    sizes: list[Size]
    method: str
    notes: list[str]


def observed_basis(dataset: Dataset, id: str | None = None) -> Basis:
    """Take the spread and the correlation within people from a measure, by default the primary one."""
    if dataset.automatic or dataset.pool:
        raise UserError(f"the {dataset.scope.label} compares items, and not people's episodes.")
    measures = {each.id: each for each in dataset.measures}
    if (measure := measures.get(id := id or dataset.plan.primary)) is None:
        raise UserError(f"there is no measure {id!r}. Choose from {', '.join(measures)}.")
    observer = Observer(dataset)
    rows = observer.rows(measure)
    comparison = compare_rows(rows, measure)
    baseline, sd, design_effect = basis_of(comparison)
    if baseline is None or sd == 0 or (sd is None and baseline in (0, 1)):
        raise UserError(
            f"the {dataset.scope.label} has too few or too uniform values of {id} to plan from. "
            "State --rates or --sd instead."
        )
    met: dict[str, set[str]] = {}
    for game in observer.games(measure):
        met.setdefault(game.participant, set()).add(game.condition)
    # A person's several episodes with one system count as one, which is worth more than a single episode.
    repeats = len(rows.value) / sum(map(len, met.values()))
    notes = [f"These figures come from only {count(len(met), 'participant')}, so they are rough."]
    notes *= len(met) < FEW_PEOPLE
    notes += ["They come from simulated players, and people may vary more."] * bool(dataset.simulated_players)
    return Basis(
        baseline=baseline if sd is None else None,
        sd=sd,
        systems=max(2, len(dataset.conditions)),
        each=dataset.conditions_each,
        correlation=correlation_of(comparison),
        design_effect=design_effect / repeats,
        measured=float(np.isfinite(rows.value).mean()),
        measure=id,
        notes=tuple(notes),
    )


def plan_sample(
    basis: Basis,
    differences: Sequence[float],
    *,
    power: float = 0.8,
    alpha: float = 0.05,
    drop_out: float = 0,
) -> SamplePlan:
    """Find the sample for each difference. Raises `UserError` for a figure that is out of range."""
    if not 0 <= drop_out < 1:
        raise UserError(f"the drop-out must be a share from 0 to under 1, such as 0.1, and not {drop_out:g}.")
    if basis.systems > MAX_SYSTEMS:
        raise UserError(f"at most {MAX_SYSTEMS} systems can be planned for, and not {basis.systems}.")
    notes, sizes, method = list(basis.notes), [], ""
    if basis.each > 1 and basis.correlation is None:
        basis = replace(basis, correlation=0.0)
        notes.append(
            "No correlation between a person's episodes is known, so none is assumed, which is cautious."
        )
    for difference in differences:
        if abs(difference) < 1e-6 * (basis.sd or 1):
            raise UserError(f"no sample can show a difference of {difference:g}.")
        try:
            found = people_needed(
                difference,
                baseline=basis.baseline or 0,
                sd=basis.sd,
                conditions=basis.systems,
                each=basis.each,
                correlation=basis.correlation or 0,
                alpha=alpha,
                power=power,
                design_effect=basis.design_effect / basis.measured,
            )
        except ValueError as error:
            raise UserError(f"{error}.") from None
        if found.total is None or found.per_condition is None:
            raise UserError(f"{found.caveats[0]} Ten points are a difference of 0.1.")
        recruit = math.ceil(round(found.total / (1 - drop_out), 9))
        sizes.append(Size(difference, found.total, found.per_condition, recruit))
        method, notes = found.method, notes + found.caveats
    return SamplePlan(basis, power, alpha, sizes, method, list(dict.fromkeys(notes)))
