"""Reads a scope's episodes a page at a time, and makes games of them once all are known."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from give_analysis.conditions import NO_SYSTEM, Condition, condition_labels, material_labels
from give_analysis.games import Game
from give_analysis.shelf import Shelf
from give_analysis.stored import Episode, Episodes


@dataclass(slots=True)
class Draft:
    """A game without its labels, measures and answers."""

    game: Game
    system: str | None
    """Set if the episode was stored without a position, which its person's order of systems then gives."""


class _Source(NamedTuple):
    condition: Condition
    run: str | None
    """Set only in a paired run."""
    has_options: bool


class Drafts:
    """The games of a scope. If `paired`, the episodes of one item share their `participant`."""

    def __init__(self, *, paired: bool) -> None:
        self.by_episode = Shelf(Draft)
        self.conditions: dict[str, Condition] = {}
        """By label. `in_order` fills it in."""
        self._paired = paired
        self._sources: dict[_Source, int] = {}
        self._materials: dict[tuple[str, str], int] = {}
        self._keys = array("d")
        """For each game: the number of its source, that of its material, and its seed."""

    def add(self, episodes: Episodes) -> None:
        """Add a page of episodes. Pages must come in the order of their ids."""
        for row in sorted(episodes.rows, key=lambda row: row.id):
            summary = episodes.summaries.get(row.id)
            digest, seed = (summary.material_hash, summary.seed) if summary else ("", 0)
            source, people = self._source(row, episodes), episodes.people(row)
            material = self._materials.setdefault((row.material, digest), len(self._materials))
            self._keys.extend((self._sources.setdefault(source, len(self._sources)), material, seed))
            first = str(next(iter(people.values()), row.id) if row.study else row.id)
            game = Game(
                episode=row.id,
                participant=_item(row, digest, seed, episodes) if self._paired else first,
                condition="",
                material="",
                outcome=row.outcome,
                left_out="provider_failed" if row.id in episodes.outages else _left_out(row),
                summary=summary,
                study_version=row.study_version,
                position=row.position or 0,
                factors=json.loads(row.factors) if row.factors else {},
                people=people,
            )
            system = source.condition.system if row.position is None else None
            self.by_episode.add(row.id, Draft(game, system))

    def in_order(self) -> Iterator[Draft]:
        """Yield new copies of the labelled games, in an order that depends on seeds and not on timing."""
        final = _conditions(set(self._sources))
        labels, names = condition_labels(final.values()), material_labels(self._materials)
        self.conditions |= {label: condition for condition, label in labels.items()}
        conditions, materials = [final[each] for each in self._sources], list(self._materials)
        keys = np.array(self._keys).reshape(-1, 3)
        source, material = keys[:, :2].T.astype(int)
        for row in np.lexsort((keys[:, 2], _ranks(materials)[material], _ranks(conditions)[source])):
            draft, condition = self.by_episode.at(int(row)), conditions[source[row]]
            game = replace(draft.game, condition=labels[condition], material=names[materials[material[row]]])
            game.values, game.parts = {}, {}
            others = [id for id in game.people.values() if id != game.participant] if game.seat else []
            game.partners = [replace(game, participant=id, values={}, parts={}) for id in others]
            yield Draft(game, draft.system)

    def _source(self, row: Episode, episodes: Episodes) -> _Source:
        summary = episodes.summaries.get(row.id)
        known = summary.options if summary else episodes.options.get(row.id)
        options = tuple(sorted((known or {}).items()))
        if seating := episodes.seatings.get(row.id):
            condition = Condition.seated(seating.holders, options)
        else:
            condition = Condition(row.system or NO_SYSTEM, row.system_version or "", row.player, options)
        return _Source(condition, row.run if self._paired else None, known is not None)


def _ranks(values: Sequence[Any]) -> NDArray[np.int_]:
    ranks = {value: rank for rank, value in enumerate(sorted(set(values)))}
    return np.array([ranks[value] for value in values], int)


def _conditions(sources: set[_Source]) -> dict[_Source, Condition]:
    """Give each source its condition. A system that was run twice in one way is told apart by its runs."""
    # Every episode of a paired run has the same options, even one that has no summary yet.
    of_run = {each.run: each.condition.options for each in sources if each.run and each.has_options}
    found = {
        each: each.condition
        if each.has_options
        else each.condition._replace(options=of_run.get(each.run or "", ()))
        for each in sources
    }
    runs = Counter(condition for condition, _ in {(found[each], each.run) for each in sources if each.run})
    return {
        each: own._replace(options=(*own.options, ("run", each.run[:7])))
        if each.run and runs[own] > 1
        else own
        for each, own in found.items()
    }


def _left_out(row: Episode) -> str | None:
    return "platform_failed" if row.outcome == "platform_failed" else None if row.complete else "running"


def _item(row: Episode, digest: str, seed: int, episodes: Episodes) -> str:
    """Identify an episode's item.

    With named seats, one material can make many items, which differ in their seeds.
    """
    item = digest or row.material
    return f"{item} {seed}" if row.id in episodes.seatings else item
