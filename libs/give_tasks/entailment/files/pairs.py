"""Pair files and keys, checked."""

import re
from importlib.resources import files
from xml.sax.saxutils import escape, quoteattr

from msgspec.structs import replace

from give_files.text import decode_text
from give_schemas.entailment import Pair, PairSet, Ways
from give_schemas.errors import UserError
from give_tasks.entailment.files.formats import Entry, read_entries
from give_tasks.entailment.files.labels import Written, resolve

MAX_FILE_BYTES = 16_000_000
MAX_PAIRS = 50_000
MAX_PASSAGE_CHARS = 20_000
MAX_NAME_CHARS = 64

_ID = re.compile(rf"[!-;=?-~]{{1,{MAX_NAME_CHARS}}}")
"""What a run file can name: printable ASCII, without spaces and angle brackets."""
_NOT_TEXT = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
"""JSON can spell these, and XML cannot."""


def read_any(data: bytes, source: str, ways: Ways | None = None, encoding: str | None = None) -> PairSet:
    """Read a pair file or a key. `ways` settles a file whose labels are only YES and NO."""
    return _pair_set(_entries(data, source, encoding), source, ways)


def read_pairs(data: bytes, source: str, ways: Ways | None = None, encoding: str | None = None) -> PairSet:
    """Read pairs that have their texts, and perhaps labels."""
    entries = _entries(data, source, encoding)
    if not any(entry.text or entry.hypothesis for entry in entries):
        raise UserError(f"{source}: this has no texts and hypotheses; is it a key?")
    return _pair_set(entries, source, ways)


def read_key(data: bytes, source: str, ways: Ways | None = None, encoding: str | None = None) -> PairSet:
    """Read pairs that have labels, and perhaps their texts."""
    key = read_any(data, source, ways, encoding)
    if key.ways is None:
        raise UserError(f"{source}: the pairs have no labels, so this is not a key")
    return key


def with_key(pairs: PairSet, key: PairSet) -> PairSet:
    """The pairs with the key's labels in place of any of their own. Both must have the same ids."""
    for one, second in ((pairs, key), (key, pairs)):
        known = set(second.ids)
        if lacking := [id for id in one.ids if id not in known]:
            more = f" and {len(lacking) - 1:,} more" if lacking[1:] else ""
            raise UserError(f"{second.source}: it lacks pair {lacking[0]}{more} of {one.source}")
    labelled = {pair.id: pair for pair in key.pairs}
    joined, notices = [], key.notices
    for pair in pairs.pairs:
        other = labelled[pair.id]
        joined.append(
            replace(pair, gold=other.gold, task=pair.task or other.task, length=pair.length or other.length)
        )
    # A development set and a test set have the same ids, but so does a translation.
    if unlike := sum(labelled[pair.id].hypothesis not in ("", pair.hypothesis) for pair in pairs.pairs):
        notices += (
            f"{unlike:,} of the hypotheses in {key.source} differ from those in {pairs.source}. "
            "Is it the key of other pairs?",
        )
    return PairSet(pairs.source, tuple(joined), key.ways, notices)


def write_pairs(pairs: PairSet) -> bytes:
    """RTE's XML, without the labels."""
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<entailment-corpus>"]
    for pair in pairs.pairs:
        named = {"id": pair.id, "task": pair.task, "length": pair.length}
        attributes = " ".join(f"{name}={quoteattr(value)}" for name, value in named.items() if value)
        lines += [
            f"\t<pair {attributes}>",
            f"\t\t<t>{escape(pair.text)}</t>",
            f"\t\t<h>{escape(pair.hypothesis)}</h>",
            "\t</pair>",
        ]
    return "\n".join([*lines, "</entailment-corpus>", ""]).encode()


def sample_pairs() -> PairSet:
    """The pairs that come with the platform."""
    return read_pairs(files(__package__).joinpath("sample.xml").read_bytes(), "sample")


def _entries(data: bytes, source: str, encoding: str | None) -> list[Entry]:
    if len(data) > MAX_FILE_BYTES:
        raise UserError(f"{source}: the file is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    entries = read_entries(decode_text(data, source, encoding), source, MAX_PAIRS)
    if not entries:
        raise UserError(f"{source}: there are no pairs in it")
    return entries


def _pair_set(entries: list[Entry], source: str, ways: Ways | None) -> PairSet:
    has_texts = any(entry.text or entry.hypothesis for entry in entries)
    has_ids = any(entry.id is not None for entry in entries)
    places: dict[str, str] = {}
    pairs = []
    for number, entry in enumerate(entries, 1):
        id = (entry.id or "") if has_ids else str(number)
        _check(entry, id, has_texts)
        if id in places:
            raise UserError(f"{entry.place}: the id {id} is used already ({places[id]})")
        places[id] = entry.place
        pairs.append(Pair(id, entry.text, entry.hypothesis, entry.task, entry.length))
    if not any(entry.label for entry in entries):
        return PairSet(source, tuple(pairs))
    labels = resolve([Written(entry.place, entry.label) for entry in entries], source, ways)
    labelled = (replace(pair, gold=gold) for pair, gold in zip(pairs, labels.gold, strict=True))
    return PairSet(source, tuple(labelled), labels.ways, labels.notices)


def _check(entry: Entry, id: str, has_texts: bool) -> None:
    if not id:
        raise UserError(f"{entry.place}: the pair has no id")
    if not _ID.fullmatch(id):
        raise UserError(
            f"{entry.place}: {id[:80]!r} cannot be an id in a run file: use up to {MAX_NAME_CHARS} ASCII "
            "characters, without spaces, < or >"
        )
    for part, passage in (("text", entry.text), ("hypothesis", entry.hypothesis)):
        if has_texts and not passage:
            raise UserError(f"{entry.place}: pair {id} has no {part}")
        if len(passage) > MAX_PASSAGE_CHARS:
            raise UserError(f"{entry.place}: a {part} may have {MAX_PASSAGE_CHARS:,} characters at most")
    if odd := _NOT_TEXT.search(entry.text + entry.hypothesis + entry.task + entry.length):
        raise UserError(f"{entry.place}: this is not text (it has the code {odd[0]!r})")
    if max(len(entry.task), len(entry.length)) > MAX_NAME_CHARS:
        raise UserError(f"{entry.place}: `task` and `length` may have {MAX_NAME_CHARS} characters at most")
