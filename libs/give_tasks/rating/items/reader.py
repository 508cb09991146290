"""From the rows of a researcher's file to items. docs/rating.md describes the fields."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec

from give_files.tables import Row, named_fields, parse_cell, read_rows
from give_files.text import decode_text
from give_schemas.errors import UserError
from give_schemas.rating import LETTERS, Output, Passage, RatingItem
from give_tasks.rating.items.dialogs import SPEAKER, read_dialog

MAX_BYTES = 20_000_000
MAX_ITEMS = 50_000
MAX_ROWS = 500_000
"""More than items, since a row may be one turn of a dialog."""
MAX_ITEM_BYTES = 40_000
MAX_NAME_CHARS = 200

_ID = ("id", "item_id", "dialog_id", "dialogue_id", "conversation_id", "session_id")
_TEXT = ("text", "output", "response", "reply", "utterance", "content", "message")
_DIALOG = ("dialog", "dialogue", "turns", "messages", "conversation", "conversations", "log")
_CONTEXT = ("context", "prompt", "input", "source", "history")
_SYSTEM = ("system", "model", "system_name")
_ALTERNATIVES = ("alternatives", "outputs", "responses")
_SIDE = re.compile(r"(?:(.+)_)?([a-e])|(.+?)_?([1-5])")

Fields = Mapping[str, Any]


def read_items(data: bytes, filename: str, encoding: str | None = None) -> tuple[RatingItem, ...]:
    """Read every item of a file, or raise a `UserError` that names the row and the cause."""
    if len(data) > MAX_BYTES:
        raise UserError(f"{filename}: the file is larger than the limit of {MAX_BYTES:,} bytes")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UserError(f"{filename}: this is a workbook or an archive; save the items as CSV or JSON")
    items: dict[str, RatingItem] = {}
    places: dict[str, str] = {}
    for row in _joined_turns(read_rows(decode_text(data, filename, encoding), filename, _has_content)):
        with _at(row):
            if len(items) == MAX_ITEMS:
                raise ValueError(f"a file may have {MAX_ITEMS:,} items at most")
            item = _item(row.value, default_id=str(len(items) + 1))
            if item.id in items:
                raise ValueError(f"the id {item.id!r} is already used ({places[item.id]})")
        items[item.id], places[item.id] = item, row.place.removeprefix(f"{filename}, ")
    if not items:
        raise UserError(f"{filename}: the file has no items")
    return tuple(items.values())


@contextmanager
def _at(row: Row) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        raise UserError(f"{row.place}: a text has half of a character (a lone surrogate)") from None
    except ValueError as error:
        raise UserError(f"{row.place}: {error}") from None


def _has_content(names: list[str]) -> bool:
    sides = _sides(dict.fromkeys(names, "-"))
    return bool({*_TEXT, *_DIALOG, *_ALTERNATIVES} & {*names} or (sides and all(sides)))


def _fields(value: Any) -> Fields:
    """An object's fields that are filled in. A bare text or list stands for an object with only that."""
    if not isinstance(value, dict | str | list):
        raise ValueError("an item is an object, a text or a list of turns")
    if not isinstance(value, dict):
        value = {"text" if isinstance(value, str) else "dialog": value}
    return {
        name: each
        for name, each in named_fields(value).items()
        if (each.strip() if isinstance(each, str) else each not in (None, [], {}))
    }


def _joined_turns(rows: Iterable[Row]) -> Iterator[Row]:
    """Rows with a speaker are turns, and those that share an id are one dialog."""
    dialogs: dict[str, Row] = {}
    for count, row in enumerate(rows):
        with _at(row):
            if count == MAX_ROWS:
                raise ValueError(f"a file may have {MAX_ROWS:,} rows at most")
            fields = _fields(row.value)
            speaker = next((fields[name] for name in SPEAKER[:2] if name in fields), None)
            # Beside `dialog_id`, `id` would be the turn's own.
            id = next((_name(fields, name) for name in reversed(_ID) if name in fields), "")
            if speaker is not None and not id:
                raise ValueError("a row with a speaker is a turn, and needs the `id` of its dialog")
            turn = {"speaker": speaker, "text": _one(fields, _TEXT) or ""} if speaker is not None else None
        if turn is None:
            yield Row(row.place, fields)
            continue
        dialog = dialogs.setdefault(id, Row(row.place, {"id": id, "dialog": []})).value
        dialog["dialog"].append(turn)
        for name in fields.keys() - {*_ID, *_TEXT, *_DIALOG, *SPEAKER}:
            dialog.setdefault(name, fields[name])
    yield from dialogs.values()


def _item(fields: Fields, default_id: str) -> RatingItem:
    alternatives = _one(fields, _ALTERNATIVES)
    alternatives = parse_cell(alternatives) if isinstance(alternatives, str) else alternatives
    if isinstance(alternatives, dict):
        alternatives = [{"system": name, **_fields(each)} for name, each in alternatives.items()]
    if alternatives is None:
        alternatives = _sides(fields) or None
    context = _one(fields, _CONTEXT, prefer_first=True)
    if alternatives is None:
        outputs = [_output(fields, "the item")]
    elif isinstance(alternatives, list) and 2 <= len(alternatives) <= len(LETTERS):
        pairs = zip(LETTERS, alternatives, strict=False)
        outputs = [_output(_fields(each), f"alternative {letter}") for letter, each in pairs]
        context = context or _shared(fields, "")
    else:
        raise ValueError(f"a comparison needs from 2 to {len(LETTERS)} alternatives")
    if alternatives is None and _one(fields, _TEXT) and _one(fields, _DIALOG):
        context = _dialog_context(fields, outputs[0].system, context)
    item = RatingItem(
        next((_name(fields, name) for name in _ID if name in fields), default_id),
        tuple(outputs),
        _passage(context, outputs[0].system),
        _gold(fields),
    )
    if (size := len(msgspec.json.encode(item))) > MAX_ITEM_BYTES:
        raise ValueError(f"the item has {size:,} bytes, and may have {MAX_ITEM_BYTES:,} at most")
    return item


def _shared(fields: Fields, system: str) -> Any:
    """Beside alternatives, a dialog or a text is what they answer."""
    dialog = _one(fields, _DIALOG)
    return read_dialog(dialog, system) if dialog else _one(fields, _TEXT)


def _dialog_context(fields: Fields, system: str, context: Any) -> Any:
    """Beside a text, a dialog is what led up to it."""
    if context:
        raise ValueError("the item has a text, a dialog and a context, but can show only two of them")
    return _shared(fields, system)


def _sides(fields: Fields) -> list[dict[str, Any]]:
    """Alternatives that are spread over columns, such as `text_a`, `system_a`, `text_b` and `system_b`."""
    sides: dict[int, dict[str, Any]] = {}
    for name, value in fields.items():
        if found := _SIDE.fullmatch(name):
            field = found[1] or found[3] or "text"
            index = int(found[4]) - 1 if found[4] else LETTERS.index(found[2].upper())
            if field in (*_TEXT, *_DIALOG, *_SYSTEM):
                sides.setdefault(index, {})[field] = value
    return [sides.get(index, {}) for index in range(max(*sides, 1) + 1)] if sides else []


def _output(fields: Fields, what: str) -> Output:
    system = next((_name(fields, name) for name in _SYSTEM if name in fields), "")
    if (text := _one(fields, _TEXT)) is not None:
        return Output(_passage(text, system), system)
    if (dialog := _one(fields, _DIALOG)) is not None:
        return Output(read_dialog(dialog, system), system)
    raise ValueError(f"{what} has no `text` and no `dialog`")


def _passage(value: Any, system: str) -> Passage:
    if isinstance(value, tuple):
        return value
    if isinstance(value, list):
        return read_dialog(value, system)
    if not isinstance(value, str | None):
        raise ValueError("a text or a context must be a text, or a list of turns")
    return (value or "").strip()


def _one(fields: Fields, names: tuple[str, ...], *, prefer_first: bool = False) -> Any:
    """The field that goes by any of `names`. The first is the proper one, and settles any doubt."""
    found = [name for name in names if name in fields]
    if len(found) > 1 and not (prefer_first and found[0] == names[0]):
        raise ValueError(f"`{found[0]}` and `{found[1]}` mean the same here; rename or remove one of them")
    return fields[found[0]] if found else None


def _name(fields: Fields, field: str) -> str:
    value = fields[field]
    if not isinstance(value, str) or len(value) > MAX_NAME_CHARS or not "".join(value.split()).isprintable():
        raise ValueError(f"`{field}` must be a name of at most {MAX_NAME_CHARS} characters")
    return " ".join(value.split())


def _gold(fields: Fields) -> dict[str, tuple[str, ...]]:
    given = {name[5:]: value for name, value in fields.items() if name == "gold" or name.startswith("gold_")}
    if isinstance(given.get(""), dict):
        given |= given.pop("")
    gold = {}
    for question, value in sorted(given.items()):
        answers = (
            value.split("|") if isinstance(value, str) else value if isinstance(value, list) else [value]
        )
        if any(isinstance(each, dict | list) for each in answers):
            raise ValueError("a gold answer is a text or a number, or a list of them")
        if texts := tuple(text for each in answers if each is not None and (text := str(each).strip())):
            gold[question] = texts
    return gold
