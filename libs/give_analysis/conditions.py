"""Names for what is compared. Things that differ never share a name, and a name says no more than it must."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from give_analysis.seating import Holder
from give_studies.conditions import options_label

NO_SYSTEM = "none"


class Condition(NamedTuple):
    system: str
    version: str
    player: str
    """`person`, the name of a simulated player, or empty if systems hold all the seats."""
    options: tuple[tuple[str, str], ...] = ()
    seats: tuple[Holder, ...] = ()
    """Who holds each seat, if the episodes name them."""

    @classmethod
    def seated(cls, seats: tuple[Holder, ...], options: tuple[tuple[str, str], ...] = ()) -> "Condition":
        """Make the condition of an episode that names its seats. Several names are joined by ` + `."""
        systems = dict.fromkeys((each.name, each.version) for each in seats if each.kind == "system")
        players = dict.fromkeys(each.name for each in seats if each.kind == "simulated")
        return cls(
            " + ".join(name for name, _ in systems) or NO_SYSTEM,
            " + ".join(version for _, version in systems),
            " + ".join(players) or "person" * any(each.kind == "person" for each in seats),
            options,
            seats,
        )

    @property
    def programs(self) -> list[tuple[str, str]]:
        """The name and version of each of its systems and, if it names its seats, simulated players."""
        if not self.seats:
            return [(self.system, self.version)]
        return [(each.name, each.version) for each in self.seats if each.name != "person"]

    @property
    def named(self) -> list[Holder]:
        """The holders that stand in its name. As in the hunt, a system's lone simulated partner does not."""
        return [each for each in self.seats if not (each.usual or self._is_partner(each))]

    def _is_partner(self, holder: Holder) -> bool:
        return (
            len(self.seats) == 2 and self.system != NO_SYSTEM and holder[:2] == ("participant", "simulated")
        )

    @property
    def has_people(self) -> bool:
        return self.player == "person" or any(each.kind == "person" for each in self.seats)

    @property
    def self_play(self) -> bool:
        """Whether one system holds all the seats."""
        return not self.player and len(set(self.programs)) == 1


def condition_labels(conditions: Iterable[Condition]) -> dict[Condition, str]:
    """Name each condition: `landmark`, or as much of `landmark@2 (simulated careful)` as tells them apart.

    One that names its seats is named by their holders, as in `person + rows`. If every system plays only
    with itself, its name stands once.
    """
    distinct = sorted(set(conditions))
    versions: defaultdict[str, set[str]] = defaultdict(set)
    for name, version in (program for condition in distinct for program in condition.programs):
        versions[name].add(version)
    mixed = len({condition.player for condition in distinct}) > 1
    self_play = all(condition.self_play for condition in distinct)
    common = set.intersection(*(set(condition.options) for condition in distinct)) if distinct else set()
    labels = {}
    for condition in distinct:
        system, version, player, options, seats = condition
        holders = condition.named if seats and not self_play else [Holder("", "system", system, version)]
        label = " + ".join(
            each.label + f"@{each.version}" * (len(versions[each.name]) > 1) for each in holders
        )
        is_unnamed = not seats or any(map(condition._is_partner, seats))
        notes = [f"simulated {player}"] if mixed and player != "person" and is_unnamed else []
        notes += filter(None, [options_label(option for option in options if option not in common)])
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
