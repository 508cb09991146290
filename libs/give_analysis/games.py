"""Stored episodes as the rows of a dataset: whose each is, whether it counts, and its measures."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from give_analysis.conditions import NO_SYSTEM, Condition, condition_labels, material_labels
from give_analysis.stored import Episode, Episodes
from give_analysis.summaries import Summariser, Summary
from give_core.measures import CONFOUNDS
from give_schemas.questionnaire import Answer

MIN_GIVERS = 5
"""Fewer people than this say too little of how givers vary for their games to be clustered by giver."""


@dataclass(slots=True)
class Game:
    """One assigned episode, of any task."""

    episode: str
    participant: str
    """What to cluster by: the first of its people. Each game of a simulation has a participant of its own.

    In a run of `give task run` it is the item's digest, which the systems' episodes share.
    """
    condition: str
    material: str
    """The world's label."""
    outcome: str | None
    left_out: str | None
    """`running`, `platform_failed`, `provider_failed` or `excluded`, or None if it counts."""
    summary: Summary | None
    """None while it runs, or if its log cannot be summarised. Only `success` is known then."""
    values: dict[str, float] = field(default_factory=dict)
    """By measure, for just those measures to whose population it belongs."""
    parts: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The numerator and denominator of each proportion in `values`."""
    answers: dict[str, Answer] = field(default_factory=dict)
    """By question, from before and after."""
    study_version: int | None = None
    position: int = 0
    """Its place among its participant's episodes."""
    factors: dict[str, str] = field(default_factory=dict)
    """Its level of each of the study's own factors."""
    cluster: str | None = None
    """What to cluster by instead of the participant."""
    people: dict[str, str] = field(default_factory=dict)
    """Its participations by seat. The seat is empty if the episode names none."""
    partners: list["Game"] = field(default_factory=list)
    """A copy for each person after the first, whose `answers` and `values` are from their questionnaires."""

    @property
    def seat(self) -> str:
        """The seat of `participant`."""
        return next((seat for seat, id in self.people.items() if id == self.participant), "")

    @property
    def by_person(self) -> list["Game"]:
        """The game once for each of its people, with that person's answers."""
        return [self, *self.partners]

    @property
    def giver(self) -> str | None:
        return self.summary.giver if self.summary else None

    @property
    def unit(self) -> str:
        """Games that share this are not independent."""
        return self.cluster or (self.summary and self.summary.cluster) or self.participant


def cluster_by_giver(games: Sequence[Game]) -> None:
    if len({game.giver for game in games if game.giver and not game.left_out}) >= MIN_GIVERS:
        for game in games:
            game.cluster = game.giver and f"giver {game.giver}"


def cluster_by_partners(games: Sequence[Game]) -> None:
    """Put the games of people who are linked by having played together into one cluster."""
    groups: dict[str, set[str]] = {}
    for game in games:
        if game.partners and not game.left_out:
            members = {*game.people.values(), game.unit}
            group = set[str]().union(*(groups.get(id, {id}) for id in members))
            groups |= dict.fromkeys(group, group)
    for game in games:
        if linked := groups.get(game.unit):
            for each in game.by_person:
                each.cluster = f"partners of {min(linked)}"


def games_of(episodes: Episodes, *, paired: bool) -> tuple[list[Game], dict[str, Condition]]:
    """Make a game of each episode. If `paired`, the episodes of one item share their `participant`."""
    rows, found, keys = episodes.rows, episodes.summaries, []
    for row, condition in zip(rows, _conditions(episodes, paired), strict=True):
        summary = found.get(row.id)
        material = (row.material, summary.material_hash if summary else "")
        keys.append((condition, material, summary.seed if summary else 0, row.id, row))
    conditions = condition_labels(key[0] for key in keys)
    materials = material_labels(key[1] for key in keys)
    games = [
        Game(
            episode=id,
            participant=_item(row, material[1], seed, episodes) if paired else _first_person(row, episodes),
            condition=conditions[condition],
            material=materials[material],
            outcome=row.outcome,
            left_out="provider_failed" if id in episodes.outages else _left_out(row),
            summary=found.get(id),
            study_version=row.study_version,
            position=row.position or 0,
            factors=json.loads(row.factors or "{}"),
            people=episodes.people(row),
        )
        for condition, material, seed, id, row in sorted(keys)
    ]
    for game in games:
        others = [id for id in game.people.values() if id != game.participant] if game.seat else []
        game.partners = [replace(game, participant=id, values={}, parts={}, answers={}) for id in others]
    return games, {label: condition for condition, label in conditions.items()}


def _conditions(episodes: Episodes, paired: bool) -> list[Condition]:
    """Name each row's condition. A system that was run twice in the same way is told apart by its runs."""
    rows = episodes.rows
    known = episodes.options | {id: summary.options for id, summary in episodes.summaries.items()}
    options = {id: tuple(sorted(each.items())) for id, each in known.items()}
    # Every episode of a paired run has the same options, even one that has no summary yet.
    of_run = {row.run: options[row.id] for row in rows if paired and row.id in options}
    conditions = [
        Condition.seated(seating.holders, own)
        if (seating := episodes.seatings.get(row.id))
        else Condition(row.system or NO_SYSTEM, row.system_version or "", row.player, own)
        for row in rows
        for own in [options.get(row.id, of_run.get(row.run, ()))]
    ]
    met = {(each, row.run) for each, row in zip(conditions, rows, strict=True) if paired}
    runs = Counter(condition for condition, _ in met)
    return [
        each._replace(options=(*each.options, ("run", row.run[:7]))) if runs[each] > 1 else each
        for each, row in zip(conditions, rows, strict=True)
    ]


def _left_out(row: Episode) -> str | None:
    return "platform_failed" if row.outcome == "platform_failed" else None if row.complete else "running"


def _item(row: Episode, digest: str, seed: int, episodes: Episodes) -> str:
    """Identify an episode's item.

    With named seats, one material can make many items, which differ in their seeds.
    """
    item = digest or row.material
    return f"{item} {seed}" if row.id in episodes.seatings else item


def _first_person(row: Episode, episodes: Episodes) -> str:
    return str(next(iter(episodes.people(row).values()), row.id) if row.study else row.id)


def add_measures(game: Game, summariser: Summariser[Any]) -> None:
    success = game.outcome in summariser.successes
    game.values["success"] = float(success)
    if (summary := game.summary) is None:
        return
    for measure in summariser.measures:
        id = measure.id
        if success or measure.population != "successful games":
            if id in summary.values:
                game.values[id] = summary.values[id]
            elif (part := summary.parts.get(id)) and part[1]:
                game.values[id], game.parts[id] = part[0] / part[1], part
    for measure in CONFOUNDS:
        if (value := getattr(summary.confounds, measure.id)) is not None:
            game.values[measure.id] = value
