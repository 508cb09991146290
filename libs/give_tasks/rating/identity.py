"""Identifies an item by its content, since two files can give one id to different items."""

import hashlib
from collections import Counter
from collections.abc import Iterable

import msgspec

from give_schemas.rating import RatingItem


def fingerprint(item: RatingItem) -> str:
    """Hash what raters are shown of an item, and its systems. Stored allocations hold this value."""
    shown = item.context, item.outputs, item.copy, *item.panels
    return hashlib.sha256(msgspec.json.encode(shown)).hexdigest()[:16]


def by_fingerprint(items: Iterable[RatingItem]) -> dict[str, RatingItem]:
    """A file's items that need ratings. Rows with the same content are numbered, so that each is rated."""
    found, seen = {}, Counter[str]()
    for item in items:
        if not item.gold:
            content = fingerprint(item)
            numbered = msgspec.structs.replace(item, copy=seen[content])
            found[fingerprint(numbered) if seen[content] else content] = numbered
            seen[content] += 1
    return found
