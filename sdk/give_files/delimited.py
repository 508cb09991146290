"""Splits CSV and TSV text into cells, whether a spreadsheet wrote it or somebody typed it."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from give_schemas.errors import UserError

Lines = Callable[[], Iterable[str]]
"""Gives a table's lines from its header on, each time that it is called."""


class Record(NamedTuple):
    cells: list[str] | None
    """None if the quotation marks make no sense."""
    lines: list[str]
    """What it was read from."""


def split_records(lines: Lines, delimiter: str, source: str, first_line: int) -> Iterator[Record]:
    """Give the header and then each row.

    A plain TSV has no quoting, so its quotation marks are text. A spreadsheet's TSV is quoted like CSV.
    """
    if delimiter == "\t" and not _is_quoted(_quoted_records(lines(), delimiter), source, first_line):
        return (Record(line.removesuffix("\n").split("\t"), [line]) for line in lines())
    return (_mended(record, delimiter) for record in _quoted_records(lines(), delimiter))


def _quoted_records(lines: Iterable[str], delimiter: str) -> Iterator[Record]:
    taken: list[str] = []

    def take() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(take(), delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t")
    while True:
        try:
            cells: list[str] | None = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        yield Record(cells, taken.copy())
        taken.clear()


def _mended(record: Record, delimiter: str) -> Record:
    """Read a cell that only begins with a quotation, such as `"Stop," she said.`, as it stands."""
    if record.cells is not None or len(record.lines) > 1:
        return record
    mark = re.escape(delimiter)
    cell = re.compile(
        rf' *+(?:"((?:[^"]|"")*+)"|("[^"]*[^"\s]"[^\w"{mark}][^{mark}]*|(?!")[^{mark}]*)){mark}'
    )
    line, cells, at = record.lines[0].removesuffix("\n") + delimiter, [], 0
    while found := cell.match(line, at):
        cells.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        at = found.end()
    return Record(cells, record.lines) if at == len(line) else record


def _is_quoted(records: Iterable[Record], source: str, line: int) -> bool:
    """Tell from a TSV's rows whether it is quoted. Rows that contradict each other are a `UserError`."""
    seen: dict[str, int] = {}
    width = 0
    for record in records:
        width = width or len(record.cells or record.lines[0].split("\t"))
        seen.setdefault(_quoting(record, width), line)
        line += len(record.lines)
    if "plain" in seen and "quoted" in seen:
        raise UserError(
            f"{source}, line {seen['plain']}: a quotation mark is not closed, or is text, but line "
            f'{seen["quoted"]} has a cell that is quoted as by a spreadsheet; there, write "" for each "'
        )
    if "unclear" in seen and not seen.keys() & {"plain", "quoted"}:
        raise UserError(
            f"{source}, line {seen['unclear']}: this may be one quoted cell with a line break, or several "
            "rows whose quotation marks are text; give each row an `id` and a tab for every column"
        )
    return "quoted" in seen or not seen.keys() & {"plain", "bare"}


def _quoting(record: Record, width: int) -> str:
    """What a row shows: `plain`, `quoted`, `unclear`, a `bare` mark that is probably text, or nothing."""
    if record.cells is None:
        return "plain"
    text = "".join(record.lines)
    if '"' not in text:
        return ""
    if any("\t" in cell for cell in record.cells) or (width == 1 and len(record.lines) > 1):
        rows = [line.split("\t") for line in record.lines if line.strip()]
        if not all(min(2, width) <= len(row) <= width and row[0] for row in rows):
            return "quoted"
        if width > 1 and len({len(row) for row in rows}) == 1:
            return "plain"
        return "quoted" if '""' in text else "unclear"
    marked = [cell for cell in record.cells if '"' in cell]
    if len(record.lines) > 1 or any('"' + cell.replace('"', '""') + '"' in text for cell in marked):
        return "quoted"
    return "bare" if marked else ""
