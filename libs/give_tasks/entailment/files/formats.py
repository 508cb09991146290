"""The layouts of pair files and keys: RTE's XML, tables with a header, and `id label` lines."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html.entities import html5
from itertools import chain, islice
from typing import NamedTuple
from xml.parsers import expat

from give_files.tables import field_name, named_fields, read_rows
from give_schemas.errors import UserError
from give_tasks.entailment.files.labels import meaning_of

_NAMES = {
    "id": ("id", "pair_id", "pairid", "index", "idx", "pair"),
    "text": ("text", "t", "sentence1", "sentence_1", "premise", "text1"),
    "hypothesis": ("hypothesis", "h", "sentence2", "sentence_2", "text2"),
    "label": ("entailment", "gold_label", "label_text", "label", "value", "gold", "judgment", "judgement"),
    "task": ("task", "genre"),
    "length": ("length",),
}
_HEADER_LINES = 10
_XML_CHUNK = 1 << 20


class Entry(NamedTuple):
    """A pair as it is written. What the file leaves out is empty, or None if it has no place for it."""

    place: str
    id: str | None
    text: str
    hypothesis: str
    label: str
    task: str
    length: str


def read_entries(text: str, source: str, most: int) -> list[Entry]:
    """The content decides the layout. Reading stops at the pair that is one too many."""
    entries = list(islice(_entries(text, source), most + 1))
    if len(entries) > most:
        raise UserError(f"{entries[most].place}: a file may have {most:,} pairs at most")
    return entries


def _entries(text: str, source: str) -> Iterator[Entry]:
    if text.lstrip().startswith("<"):
        return _Xml(source).read(text)
    if text.lstrip().startswith(("{", "[")):
        return _rows(text, source)
    filled = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(" \t,;"))
    top = list(islice(filled, _HEADER_LINES))
    splits = (line[:10_000].split(mark) for _, line in top for mark in ",;|\t")
    if any(_is_header([field_name(cell) for cell in cells]) for cells in splits):
        return _rows(text, source)
    return _key_lines(chain(top, filled), source)


def _entry(place: str, fields: Mapping[str, object]) -> Entry:
    def get(part: str) -> str | None:
        value = next((fields[name] for name in _NAMES[part] if name in fields), None)
        if isinstance(value, list | dict):
            raise UserError(f"{place}: the {part} must be plain text")
        return None if value is None else " ".join(str(value).split())

    return Entry(place, get("id"), *(get(part) or "" for part in Entry._fields[2:]))


def _is_header(names: list[str]) -> bool:
    found = {part for part, spellings in _NAMES.items() if any(name in spellings for name in names)}
    return found >= {"text", "hypothesis"} or found >= {"id", "label"}


def _rows(text: str, source: str) -> Iterator[Entry]:
    for place, value in read_rows(text, source, _is_header, "line"):
        if not isinstance(value, dict):
            raise UserError(f"{place}: a pair must be an object with `text` and `hypothesis`")
        try:
            fields = named_fields(value)
        except ValueError as error:
            raise UserError(f"{place}: {error}") from None
        yield _entry(place, fields)


def _key_lines(lines: Iterable[tuple[int, str]], source: str) -> Iterator[Entry]:
    for at, (number, line) in enumerate(lines):
        place, words = f"{source}, line {number}", re.findall(r'[^\s,;"]+', line)
        if not words or line.lstrip().startswith("#"):
            continue
        names = [field_name(word[:99]) for word in words[:9]]
        if at == 0 and (names[0] in ("justifications", "sep") or _is_header(names)):
            continue
        id, *rest = words
        task = rest.pop(0) if rest[1:] and not meaning_of(" ".join(rest)) and not meaning_of(rest[0]) else ""
        if not rest or (at == 0 and not meaning_of(" ".join(rest)) and not id.isdigit()):
            raise UserError(
                f"{place}: expected `id label`, RTE's XML, or a header with the columns `text` and "
                f"`hypothesis`, but found {line.strip()[:60]!r}"
            )
        yield Entry(place, id, "", "", " ".join(rest), task, "")


class _Xml:
    """Expat opens nothing by itself. A DOCTYPE is passed over, and one that declares entities is refused."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._entries: list[Entry] = []
        self._skipped = 0
        self._place = ""
        """Where the open pair began, or empty outside a pair."""
        self._fields: dict[str, str] = {}
        self._open = ""
        self._pieces: list[str] = []
        self._parser = parser = expat.ParserCreate()
        parser.specified_attributes = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._pieces.append
        parser.EntityDeclHandler = self._declared
        parser.SkippedEntityHandler = self._undeclared

    def read(self, text: str) -> Iterator[Entry]:
        body = text.lstrip()
        self._skipped = text.count("\n", 0, len(text) - len(body))
        try:
            for at in range(0, len(body), _XML_CHUNK):
                self._parser.Parse(body[at : at + _XML_CHUNK], at + _XML_CHUNK >= len(body))
                yield from self._entries
                self._entries.clear()
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            hint = "; in a text, write & as &amp; and < as &lt;" if "invalid token" in cause else ""
            raise UserError(
                f"{self._source}, line {error.lineno + self._skipped}, column {error.offset + 1}: "
                f"this is not XML: {cause}{hint}"
            ) from None

    @property
    def _here(self) -> str:
        return f"{self._source}, line {self._parser.CurrentLineNumber + self._skipped}"

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = field_name(tag)
        if name == "pair":
            if self._place:
                raise UserError(f"{self._here}: a pair begins inside another; is a </pair> missing?")
            self._place = self._here
            self._fields = {"id": "", **{field_name(key): value for key, value in attributes.items()}}
        elif self._place and not self._open:
            if name in self._fields and name in (*_NAMES["text"], *_NAMES["hypothesis"]):
                raise UserError(f"{self._here}: the pair has a second <{tag}>")
            self._open = name
            self._pieces.clear()

    def _end(self, tag: str) -> None:
        name = field_name(tag)
        if name == "pair":
            self._entries.append(_entry(self._place, self._fields))
            self._place = ""
        elif name == self._open:
            self._fields[name] = "".join(self._pieces)
            self._open = ""

    def _declared(self, name: str, *_: object) -> None:
        raise UserError(f"{self._here}: the DOCTYPE declares the entity {name[:40]!r}; entities are not read")

    def _undeclared(self, name: str, is_parameter: bool) -> None:
        if is_parameter or f"{name};" not in html5:
            raise UserError(f"{self._here}: the entity {name[:40]!r} is unknown, since no DTD is loaded")
        self._pieces.append(html5[f"{name};"])
