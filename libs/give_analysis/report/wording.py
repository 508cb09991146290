"""Figures and lists as words."""

import math
import re
from collections.abc import Iterable

from give_analysis.report.blocks import Cell
from give_analysis.report.model import Estimate, Result
from give_core.measures import Measure

NONE = "–"


def is_share(measure: Measure) -> bool:
    return measure.fraction or measure.kind in ("binary", "proportion")


def number(value: float | None, digits: int | None = None) -> str:
    """To about three significant digits, unless told how many decimals."""
    if value is None or math.isnan(value):
        return NONE
    digits = decimals([value]) if digits is None else digits
    text = f"{value:,.{digits}f}".replace("inf", "∞")
    return text.replace("-", "−" if text.strip("-0.") else "")


def decimals(values: Iterable[float | None]) -> int:
    largest = max((abs(value) for value in values if value), default=100)
    return 0 if largest >= 100 else 1 if largest >= 10 else 2 if largest >= 0.1 else 3


def percent(share: float | None) -> str:
    """Format a share as a percentage. Only an exact 0 or 1 is shown as 0% or 100%."""
    if share is None:
        return NONE
    return f"{min(max(share, 0.001), 0.999):.1%}" if 1e-9 < share < 1 - 1e-9 else f"{share:.0%}"


def p_value(p: float | None) -> str:
    return (
        NONE if p is None else "< 0.001" if p < 0.001 else f"{p:.4f}" if 0.0495 <= p < 0.0505 else f"{p:.3f}"
    )


def cell(estimate: Estimate | None, measure: Measure | None, digits: int | None = None) -> Cell:
    """A figure over its interval."""
    if estimate is None or estimate.value is None:
        return Cell(NONE)
    figures = estimate.value, estimate.low, estimate.high
    if measure and is_share(measure):
        value, low, high = map(percent, figures)
    else:
        digits = decimals([estimate.value]) if digits is None else digits
        value, low, high = (number(figure, digits) for figure in figures)
    unknown = estimate.low is None and estimate.high is None
    return Cell(value, "no interval" if unknown else f"[{low}, {high}]".replace("%", ""), estimate.letters)


def row_of(result: Result, systems: Iterable[str]) -> list[Cell]:
    digits = decimals(estimate.value for estimate in result.estimates.values())
    return [cell(result.estimates.get(name), result.measure, digits) for name in systems]


def title(measure: Measure) -> str:
    return f"{measure.label} ({measure.unit})" if measure.unit else measure.label


def within(label: str) -> str:
    """A label as it stands inside a sentence."""
    return label if label[:2].isupper() and label[1:2].isalpha() else label[:1].lower() + label[1:]


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun if n == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def listed(names: Iterable[str], most: int = 8) -> str:
    every = list(names)
    if len(every) > most:
        every[most - 1 :] = [f"{len(every) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(every[:-1]), *every[-1:]]))


def difference(estimate: Estimate, measure: Measure, digits: int | None = None) -> Cell:
    """That of two shares is in percentage points."""
    if not is_share(measure) or estimate.value is None:
        return cell(estimate, None, digits)
    value, low, high = (None if x is None else 100 * x for x in (estimate.value, estimate.low, estimate.high))
    figures = cell(Estimate(value, low, high, estimate.n), None, 1)
    return Cell(f"{figures.text} points", figures.detail)


def gap(size: float, measure: Measure) -> str:
    return f"{100 * size:.3g} points" if is_share(measure) else f"{size:.3g} {measure.unit}".strip()


def p_is(p: float) -> str:
    return f"p {p_value(p)}" if p < 0.001 else f"p = {p_value(p)}"
