"""Reads an exported table as a data frame, with the same types and values from each format."""

import json
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from give_analysis.export.formats import unguarded
from give_schemas.errors import UserError

_TYPES = {"text": "string", "json": "string", "integer": "Int64", "number": "float64", "boolean": "boolean"}


def read_table(path: Path, kinds: Mapping[str, str]) -> pd.DataFrame:
    """`kinds` gives each column's type, as the export's dictionary names it."""
    try:
        frame = _read(path, kinds)
        if missing := [name for name in kinds if name not in frame]:
            raise ValueError(f"it lacks the column {missing[0]}")
        return frame.assign(**{name: _typed(frame[name], kind) for name, kind in kinds.items()})
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise UserError(f"{path} is not as it was exported ({error}). Export it again.") from None


def _read(path: Path, kinds: Mapping[str, str]) -> pd.DataFrame:
    if path.suffix == ".parquet":
        return pd.read_parquet(path)
    if path.suffix == ".jsonl":
        with path.open(encoding="utf-8-sig") as lines:
            rows = [json.loads(line) for line in lines if line.strip()]
        for row in rows:
            for name in (name for name, kind in kinds.items() if kind == "json" and row[name] is not None):
                row[name] = json.dumps(row[name], ensure_ascii=False, separators=(",", ":"))
        return pd.DataFrame(rows, columns=list(kinds), dtype=object)
    # Only an empty cell is missing: a participant may well have written "NA" or "null".
    frame = pd.read_csv(path, dtype=object, encoding="utf-8-sig", keep_default_na=False, na_values=[""])
    readers = {"text": unguarded, "json": unguarded, "number": float, "integer": int}
    for name in (name for name in kinds if name in frame and kinds[name] != "time"):
        read = readers.get(kinds[name], lambda cell: {"TRUE": True, "FALSE": False}[cell.upper()])
        frame[name] = pd.Series([read(x) if isinstance(x, str) else None for x in frame[name]], dtype=object)
    return frame


def _typed(column: pd.Series, kind: str) -> pd.Series:
    if kind == "time":
        return pd.to_datetime(column, utc=True).astype("datetime64[us, UTC]")
    return column.astype(_TYPES[kind])
