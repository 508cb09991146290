"""A picture's description as attributes and values. No attribute is special but `name` and `objects`."""

from collections.abc import Iterator
from typing import Any, NamedTuple


class Attribute(NamedTuple):
    depth: int
    """0 for a thing, and 1 for its parts."""
    key: str


class Meaning(NamedTuple):
    attribute: Attribute
    value: str


Percept = dict[Attribute, str]
"""A group of namesakes: what they have in common, how many they are, and the same of what they belong to."""

COUNT = "count"


def perceive(description: dict[str, Any]) -> list[Percept]:
    return list(_groups(description, 0, {}))


def several(percept: Percept, depth: int) -> bool:
    return Attribute(depth, COUNT) in percept


def _groups(whole: dict[str, Any], depth: int, above: Percept) -> Iterator[Percept]:
    namesakes: dict[str, list[dict[str, Any]]] = {}
    for each in whole.get("objects", ()):
        namesakes.setdefault(each["name"], []).append(each)
    for group in namesakes.values():
        percept = above | {
            Attribute(depth, key): value
            for key, value in group[0].items()
            if key != "id" and isinstance(value, str) and all(each.get(key) == value for each in group)
        }
        if len(group) > 1:
            percept[Attribute(depth, COUNT)] = str(len(group))
        yield percept
        yield from _groups(group[0], depth + 1, percept)
