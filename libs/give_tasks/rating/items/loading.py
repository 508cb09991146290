"""Reads a file of items with its media, from a folder or from a ZIP archive."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from pathlib import Path, PurePosixPath
from posixpath import normpath
from typing import NamedTuple

import msgspec

from give_files.tables import Row
from give_files.text import read_bytes
from give_schemas.errors import UserError
from give_schemas.questionnaire import Preference
from give_schemas.rating import BestWorst, RatingItem, RatingQuestion
from give_schemas.study import ItemColumns
from give_tasks.rating.items import reader
from give_tasks.rating.items.columns import ColumnReader
from give_tasks.rating.items.files import MAX_BYTES, MAX_PACKED_BYTES, ZIP, file_rows
from give_tasks.rating.items.media import MAX_FILE_BYTES

MAX_ITEMS = 50_000
MAX_ITEM_BYTES = 40_000
_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".parquet")

Load = Callable[[str], bytes]


class ItemFile(NamedTuple):
    items: tuple[RatingItem, ...]
    media: dict[str, bytes]
    warnings: list[str]


def read_items(data: bytes, filename: str, encoding: str | None = None) -> tuple[RatingItem, ...]:
    """Read a file whose columns have the usual names, or raise a `UserError` with the row and the cause."""
    return read_file(data, filename, encoding=encoding).items


def read_path(path: Path, columns: ItemColumns | None, questions: Sequence[RatingQuestion]) -> ItemFile:
    def load(name: str) -> bytes:
        return read_bytes(path.parent / name, MAX_FILE_BYTES)

    most = MAX_PACKED_BYTES if path.suffix.lower() in (".zip", ".parquet") else MAX_BYTES
    return read_file(read_bytes(path, most), str(path), columns, questions, load)


def _nowhere(name: str) -> bytes:
    raise ValueError("upload a ZIP archive that holds both the table and its media")


def read_file(
    data: bytes,
    filename: str,
    columns: ItemColumns | None = None,
    questions: Sequence[RatingQuestion] = (),
    load: Load = _nowhere,
    encoding: str | None = None,
) -> ItemFile:
    if data.startswith(ZIP) and filename.lower().endswith(".zip"):
        data, filename, load = _unpacked(data, filename)
    if columns is None:
        seen: dict[str, None] = {}
        rows = file_rows(data, filename, reader.has_content, reader.NEEDS, encoding)
        items = _gathered(reader.usual_items(rows, seen), filename)
        return ItemFile(items, {}, _unused(filename, [name for name in seen if not reader.is_known(name)]))

    def load_local(name: str) -> bytes:
        if "://" in name:
            raise ValueError("nothing is loaded from another host: download it, and give its path")
        return load(name.replace("\\", "/"))

    own = ColumnReader(
        columns, load_local, comparing=any(isinstance(q, Preference | BestWorst) for q in questions)
    )
    needs = f"the columns {', '.join(sorted(own.used))}"
    rows = file_rows(data, filename, own.used.issubset, needs, encoding)
    items = _gathered(own.items(rows), filename)
    warnings = _unused(
        filename, [name for name in own.seen if name not in own.used and not reader.is_gold(name)]
    )
    warnings += [f"{filename}: raters will see {own.blanks:,} of the outputs empty."] * bool(own.blanks)
    return ItemFile(items, own.media.files, warnings)


def _unused(filename: str, names: list[str]) -> list[str]:
    listed = ", ".join(name[:60] for name in names[:30]) + ", …" * (len(names) > 30)
    text = f"{filename}: these columns are neither shown nor kept: {listed}. `rating.columns` can name them."
    return [text] * bool(names)


def _gathered(found: Iterable[tuple[Row, RatingItem]], filename: str) -> tuple[RatingItem, ...]:
    items: dict[str, RatingItem] = {}
    places: dict[str, str] = {}
    for row, item in found:
        with reader.at(row):
            if len(items) == MAX_ITEMS:
                raise ValueError(f"a file may have {MAX_ITEMS:,} items at most")
            if (size := len(msgspec.json.encode(item))) > MAX_ITEM_BYTES:
                raise ValueError(f"the item has {size:,} bytes, and may have {MAX_ITEM_BYTES:,} at most")
            if item.id in items:
                hint = ". For a row for each system, set `system` in `rating.columns`"
                is_long = item.outputs[0].system != items[item.id].outputs[0].system
                raise ValueError(f"the id {item.id!r} is already used ({places[item.id]}){hint * is_long}")
        items[item.id], places[item.id] = item, row.place.removeprefix(f"{filename}, ")
    if not items:
        raise UserError(f"{filename}: the file has no items")
    return tuple(items.values())


def _unpacked(data: bytes, filename: str) -> tuple[bytes, str, Load]:
    """Find an archive's one table. Nothing is written to disk."""
    try:
        archive = zipfile.ZipFile(BytesIO(data))
    except zipfile.BadZipFile:
        raise UserError(f"{filename}: the archive is damaged") from None
    paths = [path for path in map(PurePosixPath, archive.namelist()) if not path.name.startswith(".")]
    tables = [path for path in paths if path.suffix.lower() in _TABLES]
    if len(tables) != 1:
        raise UserError(f"{filename}: the archive must hold one table, and it has {len(tables)}")

    def load(name: str) -> bytes:
        try:
            with archive.open(normpath(str(tables[0].parent / name))) as file:
                content = file.read(MAX_FILE_BYTES + 1)
        except KeyError:
            raise UserError(f"{filename} has no such file") from None
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
            raise UserError(f"{filename}: {name} is damaged or encrypted") from None
        if len(content) > MAX_FILE_BYTES:
            raise UserError(f"{filename}: {name} is larger than the limit of {MAX_FILE_BYTES:,} bytes")
        return content

    return load(tables[0].name), f"{filename}/{tables[0]}", load
