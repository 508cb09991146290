"""Writes rows as CSV, JSON Lines or Parquet, a batch at a time."""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, BinaryIO, Literal

import msgspec

from give_analysis.export.columns import Kind, Table, Values

Format = Literal["csv", "jsonl", "parquet"]

EXCEL_ROWS = 1_048_576
EXCEL_CELL = 32_767
"""In UTF-16 units. Excel spills a longer cell into the rows below."""
CUT = "…[cut]"
ROW_GROUP_BYTES = 16 << 20

# Apostrophes that are already there count too, so that taking one off again is always right.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@＝＋－＠])")
# Where a spreadsheet expects semicolons, it begins a cell at each, and at each line, whatever the quoting.
_INNER_FORMULA = re.compile(r"""(?<=[;\r\n])(?=['" \t]*(?:=|[-+@][^;\r\n]*[(|]))""")
_INNER_GUARD = re.compile(_INNER_FORMULA.pattern.replace("])(?=", "])'(?=", 1))
_NEGATIVE = re.compile(r"-[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")


def unguarded(text: str) -> str:
    """Take off the apostrophes that `CsvWriter` put before what a spreadsheet could take for a formula."""
    text = _INNER_GUARD.sub("", text)
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _iso(seconds: float) -> str:
    return _moment(seconds).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


class Writer(ABC):
    def __init__(self, file: BinaryIO, table: Table) -> None:
        self.rows = 0
        self._file = file
        self._table = table
        self._names = [column.name for column in table.columns]

    @abstractmethod
    def write(self, rows: Sequence[Values]) -> None: ...

    def close(self) -> None:
        """Write what is left. The file itself is the caller's to close."""
        return

    def warnings(self) -> Iterator[str]:
        return iter(())

    def _cells(self, rows: Iterable[Values], convert: Mapping[Kind, Callable[[Any], Any]]) -> list[list[Any]]:
        convert = {"integer": int, "number": float, **convert}
        columns = enumerate(self._table.columns)
        changes = [(index, convert[column.kind]) for index, column in columns if column.kind in convert]
        lines = [list(map(row.get, self._names)) for row in rows]
        for line in lines:
            for index, change in changes:
                if line[index] is not None:
                    line[index] = change(line[index])
        self.rows += len(lines)
        return lines


class CsvWriter(Writer):
    def __init__(self, file: BinaryIO, table: Table) -> None:
        super().__init__(file, table)
        self._cut = 0
        # Without the byte order mark Excel garbles accents.
        file.write(f"\ufeff{','.join(self._names)}\r\n".encode())

    def write(self, rows: Sequence[Values]) -> None:
        lines = self._cells(
            rows,
            {"text": self._text, "json": self._text, "time": _iso, "boolean": lambda b: str(bool(b)).upper()},
        )
        text = io.StringIO()
        csv.writer(text).writerows(lines)
        self._file.write(text.getvalue().encode())

    def _text(self, text: str) -> str:
        if _FORMULA.match(text) and not _NEGATIVE.fullmatch(text):
            text = "'" + text
        if ";" in text or "\n" in text or "\r" in text:
            text = _INNER_FORMULA.sub("'", text)
        if len(text) > EXCEL_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * EXCEL_CELL:
            text = units[: 2 * (EXCEL_CELL - len(CUT))].decode("utf-16-le", "ignore") + CUT
            self._cut += 1
        return text.replace("\0", "\ufffd")  # R would drop the rest of the line.

    def warnings(self) -> Iterator[str]:
        name = f"{self._table.name}.csv"
        if self._cut:
            yield (
                f"{name}: {self._cut:,} of its cells were cut to the {EXCEL_CELL:,} characters that Excel "
                "can hold. JSON Lines and Parquet keep them whole."
            )
        if self.rows >= EXCEL_ROWS:
            yield f"{name} has more rows than Excel can show. R and pandas read them all."


class JsonLinesWriter(Writer):
    def write(self, rows: Sequence[Values]) -> None:
        lines = self._cells(rows, {"time": _iso, "json": _on_one_line})
        objects = [dict(zip(self._names, line, strict=True)) for line in lines]
        self._file.write(msgspec.json.Encoder().encode_lines(objects))


def _on_one_line(json: str) -> msgspec.Raw:
    return msgspec.Raw(json.replace("\n", " ").replace("\r", " "))


class ParquetWriter(Writer):
    def __init__(self, file: BinaryIO, table: Table) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        super().__init__(file, table)
        types = {"integer": pa.int64(), "number": pa.float64(), "boolean": pa.bool_()}
        types |= {"text": pa.string(), "json": pa.string(), "time": pa.timestamp("us", "UTC")}
        self._schema = pa.schema(
            pa.field(name, types[kind], metadata={"description": meaning})
            for name, kind, meaning in table.columns
        )
        self._writer = pq.ParquetWriter(file, self._schema)
        self._batches: list[Any] = []
        self._held = 0

    def write(self, rows: Sequence[Values]) -> None:
        import pyarrow as pa

        if lines := self._cells(rows, {"time": _moment}):
            self._batches.append(pa.record_batch(list(zip(*lines, strict=True)), schema=self._schema))
            self._held += self._batches[-1].nbytes
        if self._held > ROW_GROUP_BYTES or len(self._batches) >= 1_000:
            self._flush()

    def _flush(self) -> None:
        import pyarrow as pa

        batches, self._batches, self._held = self._batches, [], 0
        if batches:
            self._writer.write_table(pa.Table.from_batches(batches))

    def close(self) -> None:
        with self._writer:
            self._flush()


WRITERS: dict[Format, type[Writer]] = {"csv": CsvWriter, "jsonl": JsonLinesWriter, "parquet": ParquetWriter}
