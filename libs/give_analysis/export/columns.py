"""What an exported table is made of. The files and their dictionary both come from these definitions."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

Kind = Literal["text", "integer", "number", "boolean", "time", "json"]
"""A `time` is given as Unix seconds, and `json` as its text."""

Values = Mapping[str, Any]
"""One row, by column name. What it lacks is missing, and what has no column is not exported."""


class Column(NamedTuple):
    name: str
    kind: Kind
    meaning: str


class Table(NamedTuple):
    name: str
    columns: tuple[Column, ...]


SIMULATED = Column("simulated", "boolean", "Whether a program played where a person could have.")

DICTIONARY = Table(
    "dictionary",
    (
        Column("table", "text", "The file's name without its ending."),
        Column("column", "text", "The column's name."),
        Column("type", "text", "What its values are."),
        Column("meaning", "text", "What they mean."),
    ),
)


def dictionary(tables: Iterable[Table]) -> Iterator[Values]:
    for table in tables:
        for name, kind, meaning in table.columns:
            yield {"table": table.name, "column": name, "type": kind, "meaning": meaning}
