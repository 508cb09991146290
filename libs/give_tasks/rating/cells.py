"""Intervals as the cells of a table."""

from give_analysis.report.blocks import Cell
from give_analysis.report.model import Estimate
from give_analysis.report.wording import cell, percent
from give_analysis.statistics.results import Interval


def estimate(interval: Interval, factor: float = 1) -> Estimate:
    value, low, high = (x and x * factor for x in (interval.value, interval.low, interval.high))
    return Estimate(value, low, high, 0)


def figure(interval: Interval, digits: int | None = None) -> Cell:
    return cell(estimate(interval), None, digits)


def share(interval: Interval) -> Cell:
    limits = f"[{percent(interval.low)}, {percent(interval.high)}]"
    return Cell(percent(interval.value), limits.replace("%", ""))
