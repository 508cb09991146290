"""How many games a difference needs, and what difference a sample can detect."""

import math
from dataclasses import dataclass

from msgspec.structs import replace
from scipy import optimize, special

from give_analysis.statistics.estimates import z_value
from give_analysis.statistics.results import Comparison, Power
from give_analysis.statistics.sample import SHARES, check_probability

_RANK_EFFICIENCY = 3 / math.pi
_NO_BASIS = "The data are too few or too uniform to plan from."


@dataclass(frozen=True)
class _Design:
    baseline: float | None
    sd: float | None
    conditions: int
    alpha: float
    power: float
    design_effect: float
    """Observations needed for each independent trial."""

    def __post_init__(self) -> None:
        check_probability("alpha", self.alpha)
        if not 0.5 <= self.power < 1:
            raise ValueError(f"power must be at least 0.5 and less than 1, not {self.power}")

    def needs(self, difference: float) -> float:
        # Holm's correction holds the first of the pairs to this level, and the others to laxer ones.
        z_alpha = z_value(self.alpha / math.comb(self.conditions, 2))
        z_power, gap = float(special.ndtri(self.power)), abs(difference)
        if self.sd is not None:
            n = 2 * ((z_alpha + z_power) * self.sd / gap) ** 2 + z_alpha**2 / 4
            return n / _RANK_EFFICIENCY * self.design_effect
        assert self.baseline is not None
        a, b = self.baseline, min(1.0, max(0.0, self.baseline + difference))
        null, actual = (a + b) * (1 - (a + b) / 2), a * (1 - a) + b * (1 - b)
        n = ((z_alpha * math.sqrt(null) + z_power * math.sqrt(actual)) / gap) ** 2
        return n / 4 * (1 + math.sqrt(1 + 4 / (n * gap))) ** 2 * self.design_effect

    def result(self, difference: float | None, n: int | None, *caveats: str) -> Power:
        formula = (
            "Fleiss's formula for two shares, with continuity correction"
            if self.sd is None
            else "the formula for two normal means, allowing for the efficiency of a rank test"
        )
        method = (
            f"Sample sizes follow {formula}, for {100 * self.power:g}% power at the {100 * self.alpha:g}% "
            "level, divided among the pairs of conditions."
        )
        total = None if n is None else n * self.conditions
        return Power(difference, n, total, self.baseline, self.alpha, self.power, method, list(caveats))

    def plan(self, difference: float) -> Power:
        if not math.isfinite(difference) or difference == 0:
            raise ValueError(f"the difference must be a number other than 0, not {difference}")
        if self.sd is not None or self.baseline is None or 0 <= round(self.baseline + difference, 9) <= 1:
            return self.result(difference, math.ceil(self.needs(difference)))
        if 0 <= round(self.baseline - difference, 9) <= 1:
            caveat = "A share must stay between 0 and 1, so the difference is taken the other way."
            return self.result(difference, math.ceil(self.needs(-difference)), caveat)
        return self.result(difference, None, f"No share is that far from {self.baseline:.2f}.")


def sample_size(
    difference: float,
    *,
    baseline: float = 0.5,
    sd: float | None = None,
    conditions: int = 2,
    alpha: float = 0.05,
    power: float = 0.8,
    design_effect: float = 1.0,
) -> Power:
    """Plan without data: for a share that moves from `baseline`, or, given `sd`, for a mean."""
    if not 0 <= baseline <= 1:
        raise ValueError(f"the baseline must be a share from 0 to 1, not {baseline}")
    if conditions < 2:
        raise ValueError(f"a comparison needs at least 2 conditions, not {conditions}")
    for name, value in (("the standard deviation", sd), ("the design effect", design_effect)):
        if value is not None and not 0 < value < math.inf:
            raise ValueError(f"{name} must be greater than 0, not {value}")
    return _Design(baseline if sd is None else None, sd, conditions, alpha, power, design_effect).plan(
        difference
    )


def people_needed(
    difference: float,
    *,
    baseline: float = 0.5,
    sd: float | None = None,
    conditions: int = 2,
    each: int = 1,
    correlation: float = 0.0,
    alpha: float = 0.05,
    power: float = 0.8,
    design_effect: float = 1.0,
) -> Power:
    """Plan a study in which a person meets `each` of the conditions. The result's `total` counts people.

    `correlation` is that between two episodes of one person. The other arguments are those of `sample_size`.
    """
    apart = sample_size(
        difference,
        baseline=baseline,
        sd=sd,
        conditions=conditions,
        alpha=alpha,
        power=power,
        design_effect=design_effect,
    )
    if not 1 <= each <= conditions:
        raise ValueError(f"a person can meet from 1 to {conditions} of the conditions, not {each}")
    if not 0 <= correlation < 1:
        raise ValueError(f"the correlation must be at least 0 and less than 1, not {correlation}")
    if each == 1 or apart.per_condition is None:
        return apart
    level, gap = alpha / math.comb(conditions, 2), abs(difference)
    if sd is None:
        other = baseline + difference * (1 if 0 <= round(baseline + difference, 9) <= 1 else -1)
        a, b = (max(0.0, share * (1 - share)) for share in (baseline, other))
        # Two unequal shares cannot agree in every person, which bounds their correlation.
        single, paired = a + b, max(a + b - 2 * correlation * math.sqrt(a * b), gap * (1 - gap))
    else:
        single = 2 * sd**2 / _RANK_EFFICIENCY
        # Ranks correlate a little less than normal values do.
        paired = single * (1 - 6 / math.pi * math.asin(correlation / 2))
    both = each * (each - 1) / (conditions * (conditions - 1))
    one = each / conditions - both
    variance = design_effect / (both / max(paired, 1e-9) + one / max(single, 1e-9))
    z_alpha, z_power = z_value(level), float(special.ndtri(power))
    # Guenther's term turns a normal test's sample into a t test's, and the order's term costs one more.
    people = (z_alpha + z_power) ** 2 * variance / gap**2 + z_alpha**2 / 2 + 1
    if sd is None:  # Enough people must differ for the least possible p to pass, and only some do.
        differ, fewest = (paired + gap**2) * both + one, math.ceil(math.log2(2 / level))
        people = max(people, float(special.gammaincinv(fewest, power)) / differ)
    total = math.ceil(max(people, math.log2(2 / level) / (both + 2 * one)) / conditions) * conditions
    method = (
        f"Sample sizes follow the formula for paired {'shares' if sd is None else 'ranks'}, with a "
        f"correlation of {correlation:.2f} between a person's episodes, for {100 * power:g}% power at the "
        f"{100 * alpha:g}% level, divided among the pairs of conditions."
    )
    return replace(apart, per_condition=total * each // conditions, total=total, method=method)


def correlation_of(comparison: Comparison) -> float | None:
    """Average the pairs' correlations within people. Returns None if no pair was compared within people."""
    found = [pair.correlation for pair in comparison.pairs if pair.correlation is not None]
    return sum(found) / len(found) if found else None


def basis_of(comparison: Comparison) -> tuple[float | None, float | None, float]:
    """Give the pooled mean, the standard deviation (None for shares) and the design effect."""
    design = _observed(comparison, 0.8)
    return design.baseline, design.sd, design.design_effect


def games_needed(comparison: Comparison, difference: float, *, power: float = 0.8, each: int = 1) -> Power:
    """Plan from data: take the baseline, spread, clustering and correlation from a comparison.

    `each` is how many of the conditions one person meets. The result counts episodes.
    """
    design = _observed(comparison, power)
    if design.baseline is None or design.sd == 0:
        return design.result(difference, None, _NO_BASIS)
    if each == 1 or (correlation := correlation_of(comparison)) is None:
        return design.plan(difference)
    found = people_needed(
        difference,
        baseline=design.baseline if design.sd is None else 0,
        sd=design.sd,
        conditions=design.conditions,
        each=each,
        correlation=correlation,
        alpha=design.alpha,
        power=power,
        design_effect=design.design_effect,
    )
    return replace(found, total=found.total and found.total * each, baseline=design.baseline)


def detectable_difference(comparison: Comparison, *, power: float = 0.8, each: int = 1) -> Power:
    """The smallest difference that the two smallest conditions would show. A share moves towards a half."""
    design = _observed(comparison, power)
    sizes = sorted(e.n for e in comparison.estimates if e.n)[:2]
    if design.baseline is None or design.sd == 0 or len(sizes) < 2:
        return design.result(None, None, _NO_BASIS)
    n = 2 * sizes[0] * sizes[1] // sum(sizes)
    if design.sd is not None:
        widest = 100 * design.sd
    else:
        widest = -design.baseline if design.baseline > 0.5 else 1 - design.baseline

    def needs(difference: float) -> float:
        if each == 1 or correlation_of(comparison) is None:
            return design.needs(difference)
        return (games_needed(comparison, difference, power=power, each=each).per_condition or math.inf) - 0.5

    if needs(widest) > n:
        return design.result(None, n, "The sample is too small to detect any difference reliably.")
    part = optimize.brentq(lambda x: needs(x * widest) - n, 1e-9, 1)
    return design.result(abs(float(part) * widest), n)


def _observed(comparison: Comparison, power: float) -> _Design:
    seen = [e for e in comparison.estimates if e.n]
    n, conditions = sum(e.n for e in seen), max(2, len(comparison.estimates))
    trials = [e.denominator or e.n for e in seen]
    baseline = sum((e.mean.value or 0) * size for e, size in zip(seen, trials, strict=True))
    independent = sum(size / e.design_effect for e, size in zip(seen, trials, strict=True))
    sd = None
    if comparison.kind not in SHARES:
        sd = math.sqrt(sum((e.sd or 0) ** 2 * (e.n - 1) for e in seen) / max(1, n - len(seen)))
    if not n:
        return _Design(None, sd, conditions, comparison.alpha, power, 1.0)
    return _Design(baseline / sum(trials), sd, conditions, comparison.alpha, power, n / independent)
