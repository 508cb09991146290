"""Observations as arrays, checked once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from give_analysis.statistics.results import Kind, Observation

Floats = NDArray[np.floating[Any]]
Codes = NDArray[np.integer[Any]]

K = TypeVar("K")
L = TypeVar("L")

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


@dataclass(frozen=True)
class Factor(Generic[L]):
    """A column of labels, each as its index in `levels`. A level may be unused."""

    codes: Codes
    levels: list[L]

    @staticmethod
    def of(labels: Iterable[K]) -> "Factor[K]":
        seen: dict[K, int] = {}
        codes = np.fromiter((seen.setdefault(label, len(seen)) for label in labels), np.int32)
        return Factor(codes, list(seen))

    @property
    def seen(self) -> list[L]:
        return [self.levels[code] for code in np.unique(self.codes).tolist()]

    def map(self, label: Callable[[L], K]) -> "Factor[K]":
        new = Factor.of(map(label, self.levels))
        return Factor(new.codes[self.codes], new.levels)

    def __getitem__(self, rows: NDArray[Any]) -> "Factor[L]":
        return Factor(self.codes[rows], self.levels)


@dataclass(frozen=True)
class Columns:
    """Observations by column, which takes a tenth of the memory."""

    value: Floats
    denominator: Floats
    condition: Factor[str]
    stratum: Codes
    cluster: Codes
    covariates: Sequence[Codes] = ()

    @staticmethod
    def of(observations: "Observations") -> "Columns":
        if isinstance(observations, Columns):
            return observations
        if len({len(o.covariates) for o in observations}) > 1:
            raise ValueError("each observation needs a level for each covariate")
        return Columns(
            np.array([o.value for o in observations], dtype=float),
            np.array([o.denominator for o in observations], dtype=float),
            Factor.of(o.condition for o in observations),
            Factor.of(o.stratum for o in observations).codes,
            Factor.of(row if o.cluster is None else o.cluster for row, o in enumerate(observations)).codes,
            [Factor.of(each).codes for each in zip(*(o.covariates for o in observations), strict=True)],
        )


Observations = Sequence[Observation] | Columns


def read(
    observations: Observations, kind: Kind, conditions: Sequence[str] | None
) -> tuple[Sample, list[str]]:
    """The usable observations, and the conditions' names: those asked for, then any others by name."""
    if kind not in get_args(Kind):
        raise ValueError(f"{kind!r} is not a kind of measure: use one of {', '.join(get_args(Kind))}")
    given = Columns.of(observations)
    names = list(dict.fromkeys([*(conditions or ()), *sorted(given.condition.seen)]))
    total = given.value
    size = given.denominator if kind == "proportion" else np.ones(len(total))
    usable = np.isfinite(total) & np.isfinite(size) & (size != 0)
    if kind in SHARES:
        wrong = usable & ((total < 0) | (total > size) | ((kind == "binary") & (total > 0) & (total < 1)))
        if wrong.any():
            raise ValueError(f"{total[wrong][0]:g} of {size[wrong][0]:g} is not a {kind} value")
    index = {name: code for code, name in enumerate(names)}
    condition = np.array([index.get(name, -1) for name in given.condition.levels], dtype=int)
    sample = Sample(
        total, size, condition[given.condition.codes], given.stratum, given.cluster, np.arange(len(total))
    )
    return sample.where(usable), names
