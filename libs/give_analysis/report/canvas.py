"""What every plot shares: its look, the colour and marks of each system, and how it is saved."""

import warnings
from collections.abc import Iterable
from io import BytesIO
from textwrap import wrap
from typing import Any, Literal

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from give_analysis.report.blocks import Plot, printable

WIDTH = 7.0
"""Inches: the width of a two-column page."""
INK, SOFT, LINE = "#17202e", "#505d70", "#d5dbe4"
# Okabe and Ito's colours without yellow. Marks and dashes differ too, so that a grey print can be read.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = "osD^vPX<>"
DASHES = ("-", (0, (5, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)), (0, (2.5, 2.5)))
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 8,
    "axes.titlesize": 8.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": SOFT,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "grid.color": LINE,
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "text.color": INK,
    "xtick.color": SOFT,
    "ytick.color": SOFT,
    "ytick.labelcolor": INK,
    "svg.fonttype": "none",
    "svg.hashsalt": "give",
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
}


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def label(text: str, width: int = 24, lines: int = 2) -> str:
    return "\n".join(wrap(printable(text), width, max_lines=lines, placeholder="…"))


def margin(names: Iterable[str]) -> float:
    """Inches enough for the widest of these labels."""
    return 0.2 + 0.068 * max(len(line) for name in names for line in name.split("\n"))


def panels(
    rows: int, columns: int, height: float, left: float, above: float, below: float, count: int
) -> tuple[Figure, list[Axes]]:
    """The first `count` cells of a grid. Lengths are inches, set by hand: a layout engine is slow."""
    gap, step = 0.34, above + height + below
    width, total = (WIDTH - left) / columns - gap, rows * step + 0.1
    figure = Figure(figsize=(WIDTH, total))
    axes = []
    for row, column in (divmod(index, columns) for index in range(count)):
        x, y = left + column * (width + gap), total - row * step - above - height
        axes.append(figure.add_axes((x / WIDTH, y / total, width / WIDTH, height / total)))
    return figure, axes


def save(plot: Plot, *formats: Literal["svg", "pdf"], mark: str = "") -> tuple[list[bytes], float]:
    """The plot in each format, and its width in inches. `mark` goes in a corner, to travel with the file."""
    files = []
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        # An SVG's text is set by whatever shows it, in a font that has the letter.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        figure: Figure = plot.draw()
        if mark:
            figure.text(0.997, 0.002, mark, ha="right", va="bottom", size=6.5, style="italic", color=SOFT)
        for format in formats:
            file = BytesIO()
            figure.savefig(
                file, format=format, metadata={"Date" if format == "svg" else "CreationDate": None}
            )
            files.append(file.getvalue())
    return files, figure.get_figwidth()
