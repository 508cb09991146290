"""The plots of the treasure hunt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from give_analysis.report.canvas import DASHES, SOFT, WIDTH, colour, label, panels
from give_analysis.report.wording import count
from give_analysis.statistics import Curves
from give_schemas.hunt import World
from give_tasks.hunt.analysis import maps
from give_tasks.hunt.analysis.dwell import Heat, Spot

BLUES = LinearSegmentedColormap.from_list("time", ["#eaf3fb", "#9cc7ea", "#2f7fc6"])
MARKS: dict[str, dict[str, Any]] = {
    "asked for help": {"marker": "o", "fc": "none", "ec": "#d55e00", "lw": 1.0},
    "quit or ended otherwise": {"marker": "D", "fc": "white", "ec": "black", "lw": 0.6},
    "lost": {"marker": "X", "fc": "black", "ec": "white", "lw": 0.3},
}


def success_by_time(curves: Curves, systems: Sequence[str]) -> Figure:
    figure, [ax] = panels(1, 1, 2.5, 0.7, 0.15, 0.42, 1)
    box = ax.get_position()
    ax.set_position((box.x0, box.y0, 0.6, box.height))
    times, lines = curves.times, []
    for curve in curves.curves:
        index = systems.index(curve.condition)
        ax.fill_between(times, curve.low, curve.high, color=colour(index), alpha=0.13, lw=0)
        lines += ax.plot(times, curve.share, color=colour(index), ls=DASHES[index % len(DASHES)], lw=1.4)
    names = [f"{label(curve.condition, 20, 3)} (n = {curve.n:,})" for curve in curves.curves]
    ax.legend(lines, names, loc="upper left", bbox_to_anchor=(1.01, 1), handlelength=2.6, fontsize=7.5)
    ax.set(xlim=(0, times[-1]), ylim=(-0.01, 1.02), xlabel="Time since the start (s)", ylabel="Games won")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y")
    return figure


def heat_maps(world: World, heats: Mapping[str, Heat]) -> Figure:
    """A map for each system, all on the same scales."""
    xs, ys = zip(*(tile for room in world.scene.rooms for tile in room.tiles), strict=True)
    across, deep = (max(axis) - min(axis) + 1.4 for axis in (xs, ys))
    columns = min(len(heats), 2 if across > 2 * deep or len(heats) == 4 else 3)
    step = (WIDTH - 0.1) / columns
    tile = min((step - 0.1) / across, 3 / deep)
    names = {name: label(name, 28) for name in heats}
    above = 0.53 if any("\n" in name for name in names.values()) else 0.4
    band = tile * deep + above + 0.05
    total = band * ceil(len(heats) / columns) + 0.8
    figure = Figure(figsize=(WIDTH, total))

    def place(x: float, top: float, width: float, height: float) -> Axes:
        return figure.add_axes((x / WIDTH, 1 - (top + height) / total, width / WIDTH, height / total))

    most = max((s / heat.games for heat in heats.values() for s in heat.seconds.values()), default=0) or 1
    square = min(heat.square for heat in heats.values())
    # Walking leaves so little in a small square that on a linear scale only the stops would show.
    scale = ScalarMappable(PowerNorm(1 if square == 1 else 0.4, 0, most), BLUES)
    rates = (n / heat.games for heat in heats.values() for tiles in _marked(heat) for n in tiles.values())
    area = max(60, (0.9 * 72 * tile * square) ** 2) / max(rates, default=1)
    for index, (name, heat) in enumerate(heats.items()):
        row, column = divmod(index, columns)
        x, top = 0.1 + column * step, row * band + above
        ax = place(x, top, tile * across, tile * deep)
        _shade(ax, heat, scale)
        for tiles, style in zip(_marked(heat), MARKS.values(), strict=True):
            _mark(ax, tiles, area / heat.games, style)
        maps.draw_world(ax, world, labels=False)
        ax.set_axis_off()
        figure.text((x + 0.04) / WIDTH, 1 - (top - 0.17) / total, names[name], weight="bold")
        note = f"{heat.won:,} of {count(heat.games, 'game')} won"
        figure.text((x + 0.04) / WIDTH, 1 - (top - 0.04) / total, note, size=7, color=SOFT)
    bar = figure.colorbar(scale, place(0.2, total - 0.66, 1.9, 0.09), orientation="horizontal")
    bar.set_label(f"Mean seconds per game {'on a tile' if square == 1 else 'in a square'}", size=7)
    bar.ax.tick_params(labelsize=7, length=2)
    key = [
        Line2D([], [], ls="", marker=s["marker"], mfc=s["fc"], mec=s["ec"], mew=s["lw"], label=what)
        for what, s in MARKS.items()
    ]
    figure.legend(
        handles=[*key, *maps.legend_handles()],
        loc="upper left",
        bbox_to_anchor=(2.4 / WIDTH, 0.78 / total),
        ncols=4,
        fontsize=6.5,
        columnspacing=1,
        handlelength=1.2,
    )
    return figure


def _marked(heat: Heat) -> tuple[Counter[Spot], ...]:
    """List the counts of marked spots, in the order of `MARKS`."""
    return heat.help, heat.stopped, heat.lost


def _shade(ax: Axes, heat: Heat, scale: ScalarMappable) -> None:
    corners = heat.square * np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
    shades = scale.to_rgba(np.array(list(heat.seconds.values())) / heat.games)
    squares = [corners + tile for tile in heat.seconds]
    ax.add_collection(PolyCollection(squares, fc=shades, ec=shades, lw=0.2, zorder=maps.HEAT_LAYER))


def _mark(ax: Axes, tiles: Counter[Spot], area: float, style: dict[str, Any]) -> None:
    if tiles:
        sizes = [max(9.0, area * n * (0.5 if style["marker"] == "D" else 1)) for n in tiles.values()]
        ax.scatter(*zip(*tiles, strict=True), s=sizes, zorder=maps.OBJECT_LAYER + 1, **style)  # type: ignore[misc]
