"""From rows to items, by the columns that a study names. A table may be wide or long."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations
from math import comb
from random import Random
from typing import Any, NamedTuple

import msgspec

from give_files.tables import Row, field_name
from give_schemas.errors import UserError
from give_schemas.rating import LETTERS, Markdown, Output, Panel, Passage, RatingItem
from give_schemas.study import ItemColumns, ShownColumn
from give_tasks.rating.items.dialogs import read_dialog
from give_tasks.rating.items.media import MediaFiles
from give_tasks.rating.items.reader import Fields, at, filled_fields, gold_of, name_in

SPAN_MARK = re.compile(r"</?v>")
"""How WMT's files mark an error. They repeat an output for each of its errors."""
SOURCE = "Source"
_MOST_COMBINATIONS = 20_000


class _Input(NamedTuple):
    row: Row
    panels: tuple[Panel, ...]
    outputs: dict[str, tuple[Output, Fields]]


class ColumnReader:
    """Reads one file. `load` returns the bytes of a file that a cell names."""

    def __init__(self, columns: ItemColumns, load: Callable[[str], bytes], *, comparing: bool) -> None:
        self._columns, self._load, self._comparing = columns, load, comparing
        self._ids = [
            field_name(each) for each in ([columns.id] if isinstance(columns.id, str) else columns.id)
        ]
        chat = columns.transcript and ShownColumn(column=columns.transcript, format="dialog")
        panels = {"Context": columns.context, "Conversation": chat, SOURCE: columns.source}
        panels["Reference"] = columns.reference
        self._panels = [(label, _shown(each)) for label, each in panels.items() if each]
        self._outputs = [_shown(each) for each in columns.outputs]
        self._system = field_name(columns.system or "")
        named = [each.column for each in (*self._outputs, *dict(self._panels).values())]
        self.used = {*map(field_name, (*named, *columns.keep)), *self._ids, self._system} - {""}
        self.seen: dict[str, None] = {}
        self.media = MediaFiles()
        self.blanks = 0
        if self._system and len(self._outputs) > 1:
            raise UserError("`columns.system` goes with one output: of several, each is named by its `label`")
        if columns.alternatives and not comparing:
            raise UserError("`columns.alternatives` has no effect without an `ab` or `best_worst` question")

    def items(self, rows: Iterator[Row]) -> Iterator[tuple[Row, RatingItem]]:
        inputs: dict[str, _Input] = {}
        for row in rows:
            with at(row):
                if fields := filled_fields(row.value):
                    self.seen |= dict.fromkeys(fields)
                    self._add(inputs, row, fields)
        if missing := sorted(self.used - self.seen.keys()):
            raise UserError(
                f"no row has a value in `{missing[0]}`; the columns are {', '.join(self.seen)[:500]}"
            )
        turns: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
        for id, (row, panels, outputs) in inputs.items():
            with at(row):
                if self._comparing:
                    sets = [self._compared(tuple(outputs), turns)]
                else:
                    sets = [(system,) for system in outputs]
            for systems in sets:
                fields = {name: value for system in systems for name, value in outputs[system][1].items()}
                kept = {name: _as_text(fields.get(field_name(name), "")) for name in self._columns.keep}
                own = f"{id}/{systems[0]}" if len(systems) == 1 and systems[0] else id
                shown = tuple(outputs[system][0] for system in systems)
                with at(row):
                    item = RatingItem(own, shown, gold=gold_of(fields), panels=panels, group=id, kept=kept)
                yield row, item

    def _add(self, inputs: dict[str, _Input], row: Row, fields: Fields) -> None:
        if missing := [name for name in self._ids if name not in fields]:
            raise ValueError(f"`{missing[0]}` is empty or missing; the row has {', '.join(fields)[:300]}")
        id = "/".join(name_in(fields, name) for name in self._ids) or str(len(inputs) + 1)
        system = name_in(fields, self._system) if self._system in fields else ""
        panels = tuple(
            Panel(column.label or label, passage)
            for label, column in self._panels
            if (passage := self._passage(fields, column, system))
        )
        known = inputs.setdefault(id, _Input(row, panels, {}))
        if _unspaced(known.panels) != _unspaced(panels):
            raise ValueError(f"the id {id!r} has another source, reference or context at {known.row.place}")
        for column in self._outputs:
            name = system or column.label or (column.column if len(self._outputs) > 1 else "")
            # A system that wrote nothing is rated too. Leaving its output out would flatter it.
            content = self._passage(fields, column, name)
            if not content and column.format not in ("text", "markdown"):
                raise ValueError(
                    f"`{column.column}` is empty or missing; the row has {', '.join(fields)[:300]}"
                )
            self.blanks += not content
            first = known.outputs.setdefault(name, (Output(content, name), fields))[0]
            if _unspaced(first.content) != _unspaced(content):
                raise ValueError(f"the id {id!r} already has another output{f' of {name!r}' * bool(name)}")

    def _passage(self, fields: Fields, column: ShownColumn, system: str) -> Passage:
        if (value := fields.get(field_name(column.column))) is None:
            return ""
        if column.format == "dialog":
            return read_dialog(value, system)
        if column.format == "text" or column.format == "markdown":
            if not isinstance(value, str):
                raise ValueError(f"`{column.column}` holds no text: give it another `format`")
            text = SPAN_MARK.sub("", value) if "severity" in fields else value
            return Markdown(text.strip("\n")) if column.format == "markdown" else text.strip()
        value = (value.get("bytes") or value.get("path")) if isinstance(value, dict) else value
        if not isinstance(value, str | bytes):
            raise ValueError(f"`{column.column}` must hold the name of a file")
        try:
            return self.media.add(
                column.format, value if isinstance(value, bytes) else self._load(value.strip())
            )
        except (ValueError, UserError) as error:
            name = repr(value[:200]) if isinstance(value, str) else f"in `{column.column}`"
            raise ValueError(f"the {column.format} {name}: {error}") from None

    def _compared(
        self, systems: tuple[str, ...], turns: dict[tuple[str, ...], list[tuple[str, ...]]]
    ) -> tuple[str, ...]:
        """Choose an input's alternatives. Inputs take turns through every combination of their systems."""
        size = min(self._columns.alternatives or len(systems), len(systems))
        if not 2 <= size <= len(LETTERS):
            advice = (
                "set `columns.alternatives`" if size > 1 else "name more outputs, or an `id` and a `system`"
            )
            raise ValueError(f"a comparison needs from 2 to {len(LETTERS)} outputs, and not {size}: {advice}")
        if comb(len(systems), size) > _MOST_COMBINATIONS:
            raise ValueError(f"{len(systems)} systems are too many to compare {size} at a time")
        if not turns.get(key := tuple(sorted(systems))):
            Random(0).shuffle(every := list(combinations(key, size)))
            turns[key] = every
        chosen = turns[key].pop()
        return tuple(system for system in systems if system in chosen)


def _shown(column: str | ShownColumn) -> ShownColumn:
    return ShownColumn(column=column) if isinstance(column, str) else column


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def _unspaced(value: object) -> bytes:
    return b"".join(msgspec.json.encode(value).split())
