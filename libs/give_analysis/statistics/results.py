"""What goes in and what comes out. Results encode as JSON: a figure that cannot be had is None."""

from typing import Literal

from msgspec import Struct

Kind = Literal["binary", "continuous", "count", "ordinal", "proportion"]


class Observation(Struct, frozen=True, gc=False):
    """One game, rating or item. For a proportion, `value` is the numerator.

    A value of None or NaN, or a denominator of 0, is left out. Observations that share a `cluster` (a
    participant, or an item that every system answered) may depend on each other; None stands alone.
    """

    value: float | None
    condition: str
    stratum: str = ""
    cluster: str | None = None
    denominator: float = 1
    covariates: tuple[str, ...] = ()
    """Its level of each thing that a comparison within people allows for, such as its place in the order."""


class Interval(Struct, frozen=True):
    """A figure and its confidence limits. A limit is None when the data set none."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


class Estimate(Struct, frozen=True):
    """One condition's figure, as observed: a share for binary measures and proportions, else a mean."""

    condition: str
    n: int
    clusters: int
    mean: Interval
    median: Interval | None = None
    sd: float | None = None
    numerator: float | None = None
    denominator: float | None = None
    design_effect: float = 1.0
    letters: str = ""
    caveats: list[str] = []


class Pair(Struct, frozen=True):
    """`a` against `b` within strata. `difference` is a minus b, and `effect` grows with a's values."""

    a: str
    b: str
    difference: Interval = Interval()
    effect: Interval = Interval()
    p: float | None = None
    p_holm: float | None = None
    differs: bool = False
    method: str = ""
    caveats: list[str] = []
    correlation: float | None = None
    """Between two observations of one person, if a mixed model was fitted."""


class Duel(Struct, frozen=True):
    """Two of a ranking's members."""

    a: str
    b: str
    chance: Interval
    """That `a` is preferred, with a tie counting half."""
    p: float | None = None
    p_holm: float | None = None
    differs: bool = False


class Comparison(Struct, frozen=True):
    """One measure over all conditions. `caveats` gathers those of the estimates and the pairs too."""

    kind: Kind
    alpha: float
    estimates: list[Estimate]
    pairs: list[Pair]
    effect_name: str
    interval_method: str
    test_method: str
    caveats: list[str]


class Level(Struct, frozen=True):
    level: str
    comparison: Comparison


class Interaction(Struct, frozen=True):
    """Whether the differences between conditions change with the factor."""

    method: str
    statistic: float | None = None
    df: int = 0
    p: float | None = None
    caveats: list[str] = []
    scale: str = ""
    """The effect size that is the same at every level if there is no interaction."""


class Breakdown(Struct, frozen=True):
    factor: str
    levels: list[Level]
    interaction: Interaction
    caveats: list[str]


class Curve(Struct, frozen=True):
    """The share of all games won by each of the `times` of its `Curves`."""

    condition: str
    n: int
    share: list[float]
    low: list[float]
    high: list[float]


class Curves(Struct, frozen=True):
    times: list[float]
    curves: list[Curve]
    method: str
    caveats: list[str]


class Power(Struct, frozen=True):
    """A difference, in the measure's units, and the observations in each condition that detect it."""

    difference: float | None
    per_condition: int | None
    total: int | None
    baseline: float | None
    alpha: float
    power: float
    method: str
    caveats: list[str] = []


class Gap(Struct, frozen=True):
    """`a` minus `b`, in the ratings of their items."""

    a: str
    b: str
    choice: str
    """The choice whose shares are compared, or "" for means."""
    difference: Interval
    p: float | None
    p_holm: float | None = None
    differs: bool = False
