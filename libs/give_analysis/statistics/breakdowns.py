"""A measure split by a factor, and a test of whether the factor changes the differences."""

from collections.abc import Sequence

import numpy as np

from give_analysis.statistics.comparison import compare_sample
from give_analysis.statistics.interaction import interaction
from give_analysis.statistics.pairs import Settings
from give_analysis.statistics.results import Breakdown, Kind, Level
from give_analysis.statistics.sample import Columns, Observations, read


def breakdown(
    observations: Observations,
    kind: Kind,
    levels: Sequence[str | None],
    *,
    factor: str = "world",
    conditions: Sequence[str] | None = None,
    alpha: float = 0.05,
    scale: tuple[float, float] | None = None,
    stratum_name: str = "world",
    cluster_name: str = "participant",
    paired: bool = False,
) -> Breakdown:
    """`compare` within each level of a factor. `levels` holds each observation's, or None if unknown."""
    observations = Columns.of(observations)
    if len(levels) != len(observations.value):
        raise ValueError(f"{len(observations.value)} observations need as many levels, not {len(levels)}")
    settings = Settings(kind, alpha, scale, stratum_name, cluster_name, paired)
    sample, names = read(observations, kind, conditions)
    own = [levels[position] for position in sample.position.tolist()]
    index = {label: code for code, label in enumerate(sorted({x for x in own if x is not None}))}
    level = np.array([-1 if label is None else index[label] for label in own], dtype=int)
    caveats = ["Holm's correction applies within each level, not across them."]
    if unknown := int((level < 0).sum()):
        caveats.append(f"Observations with no value for {factor} are left out: {unknown} of {len(sample)}.")
    return Breakdown(
        factor,
        [Level(x, compare_sample(sample.where(level == code), names, settings)) for x, code in index.items()],
        interaction(sample.where(level >= 0), level[level >= 0], settings),
        caveats,
    )
