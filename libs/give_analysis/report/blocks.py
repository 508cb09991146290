"""What a report is laid out in. Every string is plain text, which each renderer escapes in its own way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from give_schemas.task_runs import Transcript

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""
    """An interval or a count, set small."""
    letters: str = ""
    strong: bool = False


@dataclass(frozen=True)
class Table:
    id: str
    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[Cell | str] | str]
    """A row that is one string is a heading for the rows below it."""
    note: str = ""
    labels: int = 1
    """How many columns, from the left, hold words rather than figures."""
    folded: bool = False
    """Closed at first on the page."""
    terminal: bool = False
    """Printed in the terminal too."""


@dataclass(frozen=True)
class Plot:
    id: str
    caption: str
    draw: Callable[[], "Figure"]
    """Called only by renderers that show figures, so that the others never import matplotlib."""


@dataclass(frozen=True)
class Sample:
    """Shown on the page alone."""

    caption: str
    transcript: Transcript


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    blocks: Sequence[Table | Plot | Sample | str]
    """A string is a paragraph."""


def cells(row: Sequence[Cell | str]) -> list[Cell]:
    return [Cell(cell) if isinstance(cell, str) else cell for cell in row]


def printable(text: str) -> str:
    """One line without the control characters that a terminal obeys and that XML and TeX refuse."""
    return "".join(
        c if c.isprintable() or c in "\u00a0\u200c\u200d" else " " if c.isspace() else "�" for c in text
    )
