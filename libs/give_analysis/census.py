"""The counts that many parts of a report need, taken in one pass over the games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from give_analysis.games import Game


@dataclass
class Census:
    games: Counter[str] = field(default_factory=Counter)
    """By condition, as are `successes` and `devices`."""
    successes: Counter[str] = field(default_factory=Counter)
    devices: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    materials: set[str] = field(default_factory=set)
    measures: set[str] = field(default_factory=set)
    """Those for which somebody has a value."""
    factors: set[str] = field(default_factory=set)
    seats: set[str] = field(default_factory=set)
    """Those that people held."""
    people: int = 0
    conditions_each: int = 1
    """The most conditions that one person met."""
    has_partners: bool = False
    has_givers: bool = False
    has_clusters: bool = False

    @staticmethod
    def of(games: Iterable[Game]) -> "Census":
        census, met, bits = Census(), dict[str, int](), dict[str, int]()
        for game in games:
            census.games[game.condition] += 1
            census.successes[game.condition] += round(game.values["success"])
            if game.summary and (device := game.summary.confounds.input):
                census.devices[game.condition][device] += 1
            census.materials.add(game.material)
            census.factors.update(game.factors)
            census.has_partners |= bool(game.partners)
            census.has_givers |= bool(game.giver)
            census.has_clusters |= bool(game.cluster)
            bit = bits.setdefault(game.condition, 1 << len(bits))
            for each in game.by_person:
                census.measures.update(each.values)
                census.seats.add(each.seat)
                met[each.participant] = met.get(each.participant, 0) | bit
        census.people, census.conditions_each = len(met), max(map(int.bit_count, met.values()), default=1)
        return census
