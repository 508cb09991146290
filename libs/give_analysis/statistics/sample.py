"""Observations as arrays, checked once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from give_analysis.statistics.results import Kind, Observation

Floats = NDArray[np.floating[Any]]
Codes = NDArray[np.integer[Any]]

SHARES = ("binary", "proportion")


@dataclass(frozen=True)
class Sample:
    """The observations of one measure.

    Each row is `size` trials whose values add up to `total`. Only a proportion has sizes other than 1.
    """

    total: Floats
    size: Floats
    condition: Codes
    stratum: Codes
    cluster: Codes
    position: Codes
    """Where each row stood among the observations given."""

    def __len__(self) -> int:
        return len(self.total)

    def where(self, keep: NDArray[np.bool_]) -> "Sample":
        """Some of the rows. Strata and clusters are numbered afresh, and conditions are not."""
        return Sample(
            self.total[keep],
            self.size[keep],
            self.condition[keep],
            renumber(self.stratum[keep]),
            renumber(self.cluster[keep]),
            self.position[keep],
        )

    @property
    def clusters(self) -> int:
        return int(self.cluster.max(initial=-1)) + 1

    @property
    def strata(self) -> int:
        return int(self.stratum.max(initial=-1)) + 1


def renumber(codes: Codes) -> Codes:
    """The same grouping, numbered from 0 without gaps."""
    return np.unique(codes, return_inverse=True)[1]


def sums(codes: Codes, values: NDArray[Any]) -> Floats:
    return np.bincount(codes, values).astype(float, copy=False)


def ratio(top: Floats, bottom: Floats) -> Floats:
    """Division in which an empty group gives 0."""
    return top / np.where(bottom > 0, bottom, np.inf)


def check_probability(name: str, value: float) -> None:
    if not 0 < value < 1:
        raise ValueError(f"{name} must lie between 0 and 1, not {value}")


def read(
    observations: Sequence[Observation], kind: Kind, conditions: Sequence[str] | None
) -> tuple[Sample, list[str]]:
    """The usable observations, and the conditions' names: those asked for, then any others by name."""
    if kind not in get_args(Kind):
        raise ValueError(f"{kind!r} is not a kind of measure: use one of {', '.join(get_args(Kind))}")
    names = list(dict.fromkeys([*(conditions or ()), *sorted({o.condition for o in observations})]))
    total = np.array([o.value for o in observations], dtype=float)
    size = np.array([o.denominator if kind == "proportion" else 1 for o in observations], dtype=float)
    usable = np.isfinite(total) & np.isfinite(size) & (size != 0)
    if kind in SHARES:
        wrong = usable & ((total < 0) | (total > size) | ((kind == "binary") & (total > 0) & (total < 1)))
        if wrong.any():
            raise ValueError(f"{observations[int(wrong.argmax())]} is not a {kind} value")
    index = {name: code for code, name in enumerate(names)}
    sample = Sample(
        total,
        size,
        np.array([index[o.condition] for o in observations], dtype=int),
        _codes([o.stratum for o in observations]),
        _codes([row if o.cluster is None else o.cluster for row, o in enumerate(observations)]),
        np.arange(len(observations)),
    )
    return sample.where(usable), names


def _codes(labels: Sequence[object]) -> Codes:
    seen: dict[object, int] = {}
    return np.array([seen.setdefault(label, len(seen)) for label in labels], dtype=int)
