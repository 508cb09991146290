"""The one reader of tables: JSON, JSON Lines, CSV and TSV, as rows that know where they came from."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice, zip_longest
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from give_files.delimited import Lines, split_records
from give_files.text import read_lines, read_text
from give_schemas.errors import UserError

MAX_COLUMNS = 1_000

_TITLE_LINES = 10
_HEAD_LINES = 50
_ONE_LINE_OBJECTS = re.compile(r"\s*\{.*\}[ \t]*\n\s*\S")
_SPACE = re.compile(r"\s*")


class _RepeatedKey(ValueError):
    """Most JSON readers keep the last of the two in silence, which would lose an item."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise _RepeatedKey(f"the key {key[:60]!r} is there twice in one object")
        fields[key] = value
    return fields


_DECODER = json.JSONDecoder(
    strict=False, parse_int=str, parse_float=str, parse_constant=lambda _: None, object_pairs_hook=_object
)


class Row(NamedTuple):
    place: str
    """The file and the place in it, for messages."""
    value: Any
    """Numbers are left as they were written."""


def field_name(header: str) -> str:
    """One spelling for `System A`, `system-a` and `systemA`."""
    if header.isalnum() and header.islower():
        return header
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header).lower()))


def named_fields(value: dict[str, Any], name_of: Callable[[str], str] = field_name) -> dict[str, Any]:
    """An object under the usual spelling of its keys. Two that then clash are a `ValueError`."""
    fields: dict[str, Any] = {}
    for key, each in value.items():
        if key.startswith("_") and key.lstrip("_") in value:  # Such as MongoDB's `_id` beside `id`.
            continue
        if (name := name_of(key)) and fields.setdefault(name, each) != each:
            raise ValueError(f"two fields are named {name[:60]!r}")
    return fields


def read_rows(
    text: str,
    source: str,
    is_header: Callable[[list[str]], bool],
    unit: str = "row",
    needs: str = "a column `text`, `dialog`, or `a` and `b`",
) -> Iterator[Row]:
    """Read a table in the format that its content shows.

    In CSV and TSV, the rows start after the first that `is_header` accepts. Messages count in `unit`, which
    is `row` or `line`.
    """
    if _is_json(text, source):
        return _json_rows(text, source)
    layout = _find_header(text, source, is_header, needs, unit)
    return _csv_rows(lambda: io.StringIO(text), source, *layout, unit)


def stream_rows(
    path: str | Path, is_header: Callable[[list[str]], bool], needs: str, encoding: str | None = None
) -> Iterator[Row]:
    """Like `read_rows`, for a file of any size, unless it is one JSON document.

    `needs` names the columns that `is_header` looks for.
    """
    source, lines = str(path), read_lines(path, encoding)
    head = list(islice(lines, _HEAD_LINES))
    text = "".join(head)
    if not _is_json(text, source):
        layout = _find_header(text, source, is_header, needs, "line")
        yield from _csv_rows(lambda: read_lines(path, encoding), source, *layout, "line")
    elif not _ONE_LINE_OBJECTS.match(text):
        yield from _json_rows(read_text(path, encoding=encoding), source)
    else:
        for number, line in enumerate(chain(head, lines), 1):
            yield from _json_values(line.rstrip(), source, number)


def _is_json(text: str, source: str) -> bool:
    suffix = PurePath(source).suffix.lower()
    return text.lstrip().startswith(("[", "{")) or suffix in (".json", ".jsonl", ".ndjson")


def parse_cell(text: str) -> Any:
    """A cell's JSON, if it holds a list or an object, or else the cell."""
    if text.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return _DECODER.decode(text)
    return text


def _json_rows(text: str, source: str) -> Iterator[Row]:
    values = _json_values(text, source)
    first = list(islice(values, 2))
    whole = first[0].value if len(first) == 1 else None
    if isinstance(whole, dict):
        lists = [value for key, value in whole.items() if field_name(key) in _WRAPPERS]
        if len(lists) == 1 and isinstance(lists[0], list):
            whole = lists[0]
        elif whole and all(isinstance(value, dict | list) for value in whole.values()) and len(whole) > 2:
            for id, value in whole.items():
                fields = value if isinstance(value, dict) else {"turns": value}
                has_id = "id" in map(field_name, fields)
                yield Row(f"{source}, item {id[:60]!r}", fields if has_id else {"id": id, **fields})
            return
    if isinstance(whole, list):
        yield from (Row(f"{source}, item {number}", value) for number, value in enumerate(whole, 1))
    else:
        yield from first
        yield from values


_WRAPPERS = ("items", "data", "rows", "records", "examples", "dialogs", "dialogues", "stories")


def _json_values(text: str, source: str, first_line: int = 1) -> Iterator[Row]:
    line, start, end = first_line, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line, start = line + text.count("\n", start, space.end()), space.end()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            at = error.lineno + first_line - 1
            began = f", in what begins on line {line}" if at != line else ""
            cause = error.msg.removesuffix(" starting at").removesuffix(" at")
            raise UserError(
                f"{source}, line {at}, column {error.colno}: this is not JSON{began} ({cause})"
            ) from None
        except _RepeatedKey as error:
            raise UserError(f"{source}, line {line}: {error}") from None
        except RecursionError:
            raise UserError(f"{source}, line {line}: this is nested too deeply") from None
        yield Row(f"{source}, line {line}", value)


def _csv_rows(lines: Lines, source: str, delimiter: str, skipped: int, unit: str) -> Iterator[Row]:
    header: list[str] = []
    number, line = skipped, skipped
    for cells, read in split_records(lambda: islice(lines(), skipped, None), delimiter, source, skipped + 1):
        number = 1 + (number if unit == "row" else line)
        place = f"{source}, {unit} {number}" + (f" (line {line + 1})" if line + 1 != number else "")
        if cells is None:
            cause = "a cell is too long, or " * (sum(map(len, read)) > csv.field_size_limit())
            raise UserError(
                f'{place}: {cause}a quotation mark is not closed; one inside a quoted cell is written ""'
            )
        line += len(read)
        if not header:
            header = _read_header(cells, place)
        elif any(cell.strip() for cell in cells) and not _repeats_header(cells, header):
            if any(cell.strip() for cell in cells[len(header) :]):
                raise UserError(
                    f"{place}: there are {len(cells)} cells, but {len(header)} columns; "
                    f"put quotation marks round a text that contains {delimiter!r}"
                )
            yield Row(place, {name: cell for name, cell in zip_longest(header, cells, fillvalue="") if name})


def _read_header(cells: list[str], place: str) -> list[str]:
    """The columns' names, of which a blank one is passed over."""
    if len(cells) > MAX_COLUMNS:
        raise UserError(f"{place}: a table may have {MAX_COLUMNS:,} columns at most")
    header = [field_name(cell) for cell in cells]
    if twice := next((name for name in header if name and header.count(name) > 1), None):
        raise UserError(f"{place}: two columns are named {twice[:60]!r}")
    return header


def _repeats_header(cells: list[str], header: list[str]) -> bool:
    """Tell whether a row repeats the header, as happens where files were joined."""
    pairs = zip(cells, header, strict=True)
    return len(cells) == len(header) and all(field_name(cell[:99]) == name for cell, name in pairs)


def _find_header(
    text: str, source: str, is_header: Callable[[list[str]], bool], needs: str, unit: str
) -> tuple[str, int]:
    """The delimiter, and how many lines, such as a title or Excel's `sep=;`, precede the header."""
    filled = ((index, line) for index, line in enumerate(io.StringIO(text)) if line.strip(" \t\n,;"))
    top = [(index, line[:10_000]) for index, line in islice(filled, _TITLE_LINES)]
    marks = "\t,;|" if PurePath(source).suffix.lower() == ".tsv" else ",;\t|"  # The first wins a tie.
    for index, line in top:
        splits = {mark: next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for mark in marks}
        delimiter = max(splits, key=lambda mark: len(splits[mark]))
        if is_header([field_name(cell) for cell in splits[delimiter]]):
            return delimiter, index
    if not top:
        raise UserError(f"{source}: the file is empty")
    raise UserError(
        f"{source}, {unit} {top[0][0] + 1}: the header needs {needs}, but it is {top[0][1].strip()[:100]!r}"
    )
