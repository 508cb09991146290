"""The spellings of gold labels, and whether a file's "no" means "contradicts" or "not entailed"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from give_schemas.entailment import Gold, Ways
from give_schemas.errors import UserError

READ_AS_TWO_WAY = "it is read as two-way: NO means “not entailed”, not “contradicts”."

# "NO" is the one spelling that two-way and three-way files share.
_SPELLINGS = {
    "entailed": ("yes", "true", "entailment", "entails", "entailed"),
    "no": ("no",),
    "contradicted": ("contradiction", "contradicts"),
    "unknown": ("unknown", "neutral"),
    "not entailed": ("false", "nonentailment", "noentailment", "notentailment", "notentailed"),
}
_MEANINGS = {spelling: meaning for meaning, spellings in _SPELLINGS.items() for spelling in spellings}


class Written(NamedTuple):
    place: str
    label: str


class Labels(NamedTuple):
    gold: list[Gold]
    ways: Ways
    notices: tuple[str, ...]


def meaning_of(label: str) -> str | None:
    return _MEANINGS.get(re.sub(r"[\s_-]", "", label).lower())


def resolve(labels: Sequence[Written], source: str, ways: Ways | None) -> Labels:
    """What a whole file's labels mean. `ways` settles a file that has only YES and NO."""
    meanings = [_known(written) for written in labels]
    first = dict(zip(reversed(meanings), reversed(labels), strict=True))
    three, two = first.get("unknown") or first.get("contradicted"), first.get("not entailed")
    notices = []
    if two and three:
        if "unknown" in first or "no" in first:
            raise UserError(
                f"{two.place}: {two.label} is a two-way label, but {three.label} ({three.place}) is a "
                "three-way one; a file must keep to one kind"
            )
        notices.append(f"{source} has {three.label} too, so its {two.label} is read as UNKNOWN.")
    shown: Ways | None = 3 if three else 2 if two else None
    if ways and (proof := three or two) and ways != shown:
        raise UserError(f"{proof.place}: the key was said to be {ways}-way, but it has {proof.label}")
    if not (shown or ways):
        notices.append(f"{source} has no UNKNOWN, so {READ_AS_TWO_WAY}")
    ways = shown or ways or 2
    gold: dict[str, Gold] = {
        "entailed": "YES",
        "contradicted": "NO",
        "unknown": "UNKNOWN",
        "no": "NO" if ways == 3 else "NOT_ENTAILED",
        "not entailed": "UNKNOWN" if ways == 3 else "NOT_ENTAILED",
    }
    return Labels([gold[meaning] for meaning in meanings], ways, tuple(notices))


def _known(written: Written) -> str:
    if meaning := meaning_of(written.label):
        return meaning
    if not written.label:
        raise UserError(f"{written.place}: the pair has no label, though others have")
    why = "; data sets number their labels in different orders" if written.label.isdigit() else ""
    raise UserError(f"{written.place}: {written.label[:40]!r} is no label: write YES, NO or UNKNOWN{why}")
