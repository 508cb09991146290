"""Plots of a figure against a count, with a line for each system."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, nan
from typing import TYPE_CHECKING

from give_analysis.report.model import Estimate

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Panel:
    x: str
    y: str
    lines: Mapping[str, Mapping[int, Estimate]]
    """By system."""
    share: bool = True


def draw(shown: Sequence[Panel], systems: Sequence[str]) -> "Figure":
    from matplotlib.lines import Line2D
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    from give_analysis.report.canvas import DASHES, MARKERS, colour, label, panels

    columns, legend = min(2, len(shown)), 0.15 + 0.2 * ceil(len(systems) / 3)
    rows, height = ceil(len(shown) / columns), 2.4 if columns == 1 else 1.7
    figure, axes = panels(rows, columns, height, 0.65, 0.1, 0.45, len(shown))
    # The legend takes a band of its own, above the panels.
    before = figure.get_figheight()
    figure.set_figheight(before + legend)
    squeeze = before / (before + legend)
    styles = [
        {"color": colour(i), "ls": DASHES[i % len(DASHES)], "marker": MARKERS[i % len(MARKERS)], "ms": 3.5}
        for i in range(len(systems))
    ]
    for index, (ax, panel) in enumerate(zip(axes, shown, strict=True)):
        box = ax.get_position()
        ax.set_position((box.x0, box.y0 * squeeze, box.width - 0.015 * (columns - 1), box.height * squeeze))
        for name, style in zip(systems, styles, strict=True):
            points = panel.lines.get(name, {})
            value, low, high = (
                [nan if (y := getattr(point, part)) is None else y for point in points.values()]
                for part in ("value", "low", "high")
            )
            ax.fill_between(list(points), low, high, color=style["color"], alpha=0.13, lw=0)
            ax.plot(list(points), value, lw=1.3, **style)  # type: ignore[arg-type]
        ax.set(xlabel=panel.x, ylabel=panel.y if index % columns == 0 else "")
        ax.xaxis.set_major_locator(MaxNLocator(10, integer=True, min_n_ticks=1))
        ax.grid(axis="y")
        if panel.share:
            ax.set_ylim(-0.03, 1.03)
            ax.yaxis.set_major_formatter(PercentFormatter(1))
    handles = [Line2D([], [], lw=1.3, **style) for style in styles]  # type: ignore[arg-type]
    names = [label(name, 32, 1) for name in systems]
    figure.legend(handles, names, loc="upper center", ncols=3, handlelength=3, fontsize=7.5)
    return figure
