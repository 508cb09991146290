"""The report's main tables in a terminal."""

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from give_analysis.report.blocks import Cell, Table, cells, printable
from give_analysis.report.model import Report
from give_analysis.report.sections import main_tables

LABEL_WIDTH = 22
PADDING = 3


def print_report(report: Report, console: Console) -> None:
    """The verdict comes last, where the eye is when the command ends."""
    console.print(_text(report.title, "bold"), _text(report.subtitle, "dim"), sep="\n")
    for table in main_tables(report):
        console.print("", _text(table.caption, "bold"), sep="\n")
        for columns in _panels(table, console.width):
            console.print(_grid(table, columns))
        if table.note:
            console.print(_text(table.note, "dim"))
    for number, sentence in enumerate(report.headline):
        console.print("", _text(sentence, "" if number else "bold"), sep="\n")
    for caution in report.cautions:
        console.print("", _text(f"Note: {caution}", "yellow"), sep="\n")


def _text(text: str, style: str = "") -> Text:
    """Rich reads no markup in a `Text`."""
    return Text(printable(text), style)


def _cell(cell: Cell) -> Text:
    text = _text(f"{cell.text} {cell.letters}".rstrip(), "bold" if cell.strong else "")
    return Text("\n").join([text, _text(cell.detail, "dim")]) if cell.detail else text


def _panels(table: Table, width: int) -> list[list[int]]:
    """The columns in as many groups as it takes for no figure to be cut, each led by the labels."""
    body = [cells(row) for row in table.rows if not isinstance(row, str)]
    labels = list(range(table.labels))
    room = width - sum(
        PADDING + min(LABEL_WIDTH, max((len(r[i].text) for r in body), default=0)) for i in labels
    )
    panels, used = [labels.copy()], 0
    for column in range(table.labels, len(table.head)):
        lines = [line for row in body for line in _cell(row[column]).plain.split("\n")]
        needed = PADDING + max(map(len, [*table.head[column].split(), *lines]), default=0)
        if used and used + needed > room:
            panels.append(labels.copy())
            used = 0
        panels[-1].append(column)
        used += needed
    return panels


def _grid(table: Table, columns: list[int]) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        justify = "left" if column < table.labels else "right"
        grid.add_column(_text(table.head[column]), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in table.rows:
        if isinstance(row, str):
            grid.add_row(_text(row, "italic underline"))
        else:
            grid.add_row(*(_cell(cells(row)[column]) for column in columns))
    return grid
