"""From rows to items, by the usual names of their columns. docs/how-to/rating.md lists them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from give_files.tables import Row, named_fields, parse_cell
from give_schemas.errors import UserError
from give_schemas.rating import LETTERS, Output, Passage, RatingItem
from give_tasks.rating.items.dialogs import SPEAKER, read_dialog

NEEDS = "a column `text`, `dialog`, or `a` and `b`, unless `rating.columns` names others"
MAX_NAME_CHARS = 200

_ID = ("id", "item_id", "dialog_id", "dialogue_id", "conversation_id", "session_id")
_TEXT = ("text", "output", "response", "reply", "utterance", "content", "message")
_DIALOG = ("dialog", "dialogue", "turns", "messages", "conversation", "conversations", "log")
_CONTEXT = ("context", "prompt", "input", "source", "history")
_SYSTEM = ("system", "model", "system_name")
_ALTERNATIVES = ("alternatives", "outputs", "responses")
_SIDE = re.compile(r"(?:(.+)_)?([a-e])|(.+?)_?([1-5])")

Fields = Mapping[str, Any]


def usual_items(rows: Iterable[Row], seen: dict[str, None]) -> Iterator[tuple[Row, RatingItem]]:
    """Yield each item with its row, and put the names of the columns that have values into `seen`."""
    for number, row in enumerate(_joined_turns(rows), 1):
        seen |= dict.fromkeys(row.value)
        with at(row):
            item = _item(row.value, default_id=str(number))
        yield row, item


def is_known(name: str) -> bool:
    usual = (*_ID, *_TEXT, *_DIALOG, *_CONTEXT, *_SYSTEM, *_ALTERNATIVES)
    return name in usual or is_gold(name) or bool(_sides({name: "-"}))


def is_gold(name: str) -> bool:
    return name == "gold" or name.startswith("gold_")


@contextmanager
def at(row: Row) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError:
        raise UserError(f"{row.place}: a text has half of a character (a lone surrogate)") from None
    except ValueError as error:
        raise UserError(f"{row.place}: {error}") from None


def has_content(names: list[str]) -> bool:
    sides = _sides(dict.fromkeys(names, "-"))
    return bool({*_TEXT, *_DIALOG, *_ALTERNATIVES} & {*names} or (sides and all(sides)))


def filled_fields(value: Any) -> Fields:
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
    for row in rows:
        with at(row):
            fields = filled_fields(row.value)
            speaker = next((fields[name] for name in SPEAKER[:2] if name in fields), None)
            # Beside `dialog_id`, `id` would be the turn's own.
            id = next((name_in(fields, name) for name in reversed(_ID) if name in fields), "")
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
        alternatives = [{"system": name, **filled_fields(each)} for name, each in alternatives.items()]
    if alternatives is None:
        alternatives = _sides(fields) or None
    context = _one(fields, _CONTEXT, prefer_first=True)
    if alternatives is None:
        outputs = [_output(fields, "the item")]
    elif isinstance(alternatives, list) and 2 <= len(alternatives) <= len(LETTERS):
        pairs = zip(LETTERS, alternatives, strict=False)
        outputs = [_output(filled_fields(each), f"alternative {letter}") for letter, each in pairs]
        context = context or _shared(fields, "")
    else:
        raise ValueError(f"a comparison needs from 2 to {len(LETTERS)} alternatives")
    if alternatives is None and _one(fields, _TEXT) and _one(fields, _DIALOG):
        context = _dialog_context(fields, outputs[0].system, context)
    return RatingItem(
        next((name_in(fields, name) for name in _ID if name in fields), default_id),
        tuple(outputs),
        _passage(context, outputs[0].system),
        gold_of(fields),
    )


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
    system = next((name_in(fields, name) for name in _SYSTEM if name in fields), "")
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


def name_in(fields: Fields, field: str) -> str:
    value = fields[field]
    if not isinstance(value, str) or len(value) > MAX_NAME_CHARS or not "".join(value.split()).isprintable():
        raise ValueError(f"`{field}` must be a name of at most {MAX_NAME_CHARS} characters")
    return " ".join(value.split())


def gold_of(fields: Fields) -> dict[str, tuple[str, ...]]:
    given = {name[5:]: value for name, value in fields.items() if is_gold(name)}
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
