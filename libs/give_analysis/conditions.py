"""Names for what is compared. Things that differ never share a name, and a name says no more than it must."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from give_studies.conditions import options_label


class Condition(NamedTuple):
    system: str
    version: str
    player: str
    options: tuple[tuple[str, str], ...] = ()


def condition_labels(conditions: Iterable[Condition]) -> dict[Condition, str]:
    """`landmark`, or as much of `landmark@2 (simulated careful, movement free)` as tells them apart."""
    distinct = sorted(set(conditions))
    versions: defaultdict[str, set[str]] = defaultdict(set)
    for condition in distinct:
        versions[condition.system].add(condition.version)
    mixed = len({condition.player for condition in distinct}) > 1
    common = set.intersection(*(set(condition.options) for condition in distinct)) if distinct else set()
    labels = {}
    for condition in distinct:
        system, version, player, options = condition
        notes = [f"simulated {player}"] if mixed and player != "person" else []
        notes += filter(None, [options_label(option for option in options if option not in common)])
        label = f"{system}@{version}" if len(versions[system]) > 1 else system
        labels[condition] = f"{label} ({', '.join(notes)})" if notes else label
    return labels


def material_labels(materials: Iterable[tuple[str, str]]) -> dict[tuple[str, str], str]:
    """By name and hash: `classic`, or `classic#3fa2c1d0` if two worlds have that name.

    An empty hash is unknown. It stands for the one world of its name, if there is only one.
    """
    distinct = sorted(set(materials))
    hashes: defaultdict[str, set[str]] = defaultdict(set)
    for name, hash in distinct:
        hashes[name].update([hash] if hash else [])
    return {
        (name, hash): f"{name}#{hash[:8] or 'unknown'}" if len(hashes[name]) > 1 else name
        for name, hash in distinct
    }
