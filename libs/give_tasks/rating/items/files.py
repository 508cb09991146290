"""The rows of a file in any format that items or ratings come in."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import islice
from typing import Any

from give_files.tables import MAX_COLUMNS, Row, read_rows
from give_files.text import decode_text
from give_schemas.errors import UserError

MAX_BYTES = 20_000_000
MAX_PACKED_BYTES = 1_000_000_000
"""For Parquet and ZIP, which can hold media, packed or unpacked."""
MAX_ROWS = 500_000
"""More than items, since a row may be one turn of a dialog."""
ZIP = b"PK\x03\x04"
_MAX_SHEET_BYTES = 10 * MAX_BYTES


def file_rows(
    data: bytes,
    filename: str,
    is_header: Callable[[list[str]], bool],
    needs: str,
    encoding: str | None = None,
) -> Iterator[Row]:
    """Read CSV, TSV, JSON, JSON Lines, Excel or Parquet. `needs` names what `is_header` looks for."""
    if data.startswith(b"PAR1"):
        rows = _parquet_rows(data, filename)
    elif len(data) > MAX_BYTES:
        raise UserError(f"{filename}: the file is larger than the limit of {MAX_BYTES:,} bytes")
    elif data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{filename}: this is an old or encrypted workbook; save it as .xlsx or CSV")
    else:
        text = _sheet(data, filename) if data.startswith(ZIP) else decode_text(data, filename, encoding)
        rows = read_rows(text, filename, is_header, needs=needs)
    yield from islice(rows, MAX_ROWS)
    if extra := next(rows, None):
        raise UserError(f"{extra.place}: a file may have {MAX_ROWS:,} rows at most")


def _sheet(data: bytes, filename: str) -> str:
    """Return a workbook's only sheet as CSV."""
    from openpyxl import load_workbook

    filled = {}
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MAX_SHEET_BYTES:
            raise UserError(f"{filename}: a workbook may hold {_MAX_SHEET_BYTES:,} bytes at most, unpacked")
        with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
            for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
                sheet.reset_dimensions()
                csv.writer(text := io.StringIO(), lineterminator="\n").writerows(
                    map(_cell, row[: MAX_COLUMNS + 1]) for row in sheet.iter_rows(values_only=True)
                )
                if text.getvalue().strip('\n,"'):
                    filled[sheet.title] = text.getvalue()
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError, OSError, SyntaxError):
        raise UserError(f"{filename}: this is not a readable workbook; save it as .xlsx or CSV") from None
    if len(filled) > 1:
        raise UserError(f"{filename}: the sheets {', '.join(filled)} all hold data; hide all but one")
    return next(iter(filled.values()), "")


def _cell(value: Any) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float):
        return "" if value != value else f"{value:.15g}"
    return "" if value is None else str(value)


def _parquet_rows(data: bytes, filename: str) -> Iterator[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        groups = (file.metadata.row_group(index) for index in range(file.num_row_groups))
        if sum(group.total_byte_size for group in groups) > MAX_PACKED_BYTES:
            raise UserError(f"{filename}: the file may hold {MAX_PACKED_BYTES:,} bytes at most, unpacked")
        rows = (row for batch in file.iter_batches(64) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            cells = {k: v if isinstance(v, dict | list | bytes) else _cell(v) for k, v in row.items()}
            yield Row(f"{filename}, row {number}", {k: v for k, v in cells.items() if not k.startswith("__")})
    except (pa.ArrowException, OSError) as error:
        raise UserError(f"{filename}: this is not readable Parquet ({str(error)[:200]})") from None
