"""The plots that suit any task."""

from collections.abc import Mapping, Sequence
from math import ceil

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from give_analysis.report.canvas import INK, MARKERS, SOFT, colour, label, margin, panels
from give_analysis.report.model import Breakdown, Estimate, Result
from give_analysis.report.wording import is_share, title
from give_core.measures import Measure

ROW = 0.2
"""Inches for one system."""
HINTS = {"higher": "higher is better", "lower": "lower is better", "middle": "the middle is best"}


def intervals(results: Sequence[Result], systems: Sequence[str]) -> Figure:
    """A panel for each measure."""
    figure, axes = _rows(len(results), systems, top=0.42)
    for ax, result in zip(axes, results, strict=True):
        measure = result.measure
        _dots(ax, result.estimates, systems, share=is_share(measure))
        if top := len(measure.levels):
            ax.set(xlim=(0.9, top + 0.1), xticks=range(1, top + 1))
        notes = [f"{measure.population.split()[0]} only"] * measure.of_successes
        notes += [HINTS[measure.better]] if measure.better in HINTS else []
        _heading(ax, label(title(measure), 34 if len(axes) > 1 else 80, 1), ", ".join(notes))
    return figure


def strengths(estimates: Mapping[str, Estimate]) -> Figure:
    figure, [ax] = _rows(1, list(estimates), top=0.42)
    _dots(ax, estimates, list(estimates), share=False)
    ax.axvline(0, color=SOFT, lw=0.6)
    _heading(ax, "Strength (log odds)", HINTS["higher"])
    return figure


def means(estimates: Mapping[str, Estimate], scale: tuple[float, float], better: str) -> Figure:
    """Over the whole of a question's scale."""
    figure, [ax] = _rows(1, list(estimates), top=0.42)
    _dots(ax, estimates, list(estimates), share=False)
    margin = (scale[1] - scale[0]) / 30
    ax.set_xlim(scale[0] - margin, scale[1] + margin)
    ax.locator_params(axis="x", nbins=7, integer=scale[1] - scale[0] >= 2)
    _heading(ax, "Mean rating", HINTS.get(better, ""))
    return figure


def breakdown(parts: Breakdown, measure: Measure, systems: Sequence[str], paired: bool) -> Figure:
    """A panel for each group. If `paired`, the systems share their items, which count once."""
    figure, axes = _rows(len(parts.groups), systems, top=0.42)
    for ax, (name, estimates) in zip(axes, parts.groups.items(), strict=True):
        _dots(ax, estimates, systems, share=is_share(measure))
        sizes = [estimate.n for estimate in estimates.values()]
        _heading(ax, label(name, 32, 1), f"n = {max(sizes, default=0) if paired else sum(sizes):,}")
    limits = [limit for ax in axes for limit in ax.get_xlim()]
    for ax in axes:
        ax.set_xlim(min(limits), max(limits))
    return figure


def answers(results: Sequence[Result], systems: Sequence[str]) -> Figure:
    """Plot each ordinal item as one bar for each system, divided as its answers were."""
    figure, axes = _rows(len(results), systems, top=0.42, columns=2)
    for ax, result in zip(axes, results, strict=True):
        levels = result.measure.levels
        shades = [colormaps["PuOr"](0.14 + 0.72 * i / (len(levels) - 1)) for i in range(len(levels))]
        shades = [(0.87, 0.87, 0.87, 1) if 2 * i == len(levels) - 1 else s for i, s in enumerate(shades)]
        boxes, fills = [], []
        for y, name in enumerate(systems):
            counts, left = result.answers.get(name, []), 0.0
            for shade, count in zip(shades, counts, strict=False):
                right = left + count / max(1, sum(counts))
                boxes.append([(left, y - 0.4), (right, y - 0.4), (right, y + 0.4), (left, y + 0.4)])
                fills.append(shade)
                left = right
        ax.add_collection(PolyCollection(boxes, fc=fills, ec="white", lw=0.5))
        ax.set(xlim=(0, 1), xticks=[])
        ax.spines["bottom"].set_visible(False)
        ax.set_title(label(result.measure.label, 44), size=8)
        for end, x, side in ((0, 0, 1), (-1, 1, -1)):
            below = len(systems) + 0.1
            ax.plot(x + 0.012 * side, below, marker="s", ms=5, color=shades[end], clip_on=False, scaley=False)
            ha = "left" if side > 0 else "right"
            ax.text(x + 0.04 * side, below, label(levels[end], 20, 1), ha=ha, va="center", size=7)
    return figure


def _rows(count: int, systems: Sequence[str], top: float, columns: int = 3) -> tuple[Figure, list[Axes]]:
    """Panels with a row for each system, which is named at the left edge of the figure."""
    names = [label(name, 26) for name in systems]
    row = ROW * (1.5 if any("\n" in name for name in names) else 1)
    columns = 2 if count == 4 else min(columns, count)
    figure, axes = panels(
        ceil(count / columns), columns, row * len(names) + 0.05, margin(names), top, 0.32, count
    )
    for index, ax in enumerate(axes):
        ax.set_ylim(len(names) - 0.4, -0.6)
        ax.set_yticks(*((range(len(names)), names) if index % columns == 0 else ([], [])))
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
    return figure, axes


def _heading(ax: Axes, text: str, note: str) -> None:
    ax.set_title(text, pad=13, size=8)
    ax.annotate(
        note, (0, 1), (0, 3), xycoords="axes fraction", textcoords="offset points", size=6.5, color=SOFT
    )


def _dots(ax: Axes, estimates: Mapping[str, Estimate], systems: Sequence[str], *, share: bool) -> None:
    for y, name in enumerate(systems):
        estimate = estimates.get(name)
        if estimate is None or estimate.value is None:
            ax.text(0.02, y, "no data", transform=ax.get_yaxis_transform(), va="center", size=6.5, color=SOFT)
            continue
        low = estimate.value if estimate.low is None else estimate.low
        high = estimate.value if estimate.high is None else estimate.high
        marker = MARKERS[y % len(MARKERS)]
        ax.plot([low, estimate.value, high], [y] * 3, color=colour(y), marker=marker, markevery=[1], ms=4.5)
        if estimate.letters:
            ax.text(
                1.01, y, estimate.letters, transform=ax.get_yaxis_transform(), va="center", size=7, color=INK
            )
    ax.grid(axis="x")
    ax.tick_params(axis="x", labelsize=7, length=2)
    if share:
        ax.set(xlim=(-0.03, 1.03), xticks=[0, 0.5, 1] if len(ax.figure.axes) > 1 else [0, 0.25, 0.5, 0.75, 1])
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    else:
        low, high = min(0, ax.dataLim.x0), max(0, ax.dataLim.x1) or 1
        ax.set_xlim(low - 0.03 * (high - low), high + 0.06 * (high - low))
        ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
