"""The rows of a dataset: whose each is, whether it counts, and its measures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from give_analysis.shelf import Selection, Shelf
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


Games = Selection[Game]


def shelved(games: Iterable[Game]) -> Games:
    shelf = Shelf(Game)
    return Games(shelf, (shelf.add(game.episode, game) for game in games))


class Clusters:
    """Finds the games that depend on each other through a shared giver, or through partners."""

    def __init__(self) -> None:
        self._givers: set[str] = set()
        self._partnered: list[tuple[str | None, str, Mapping[str, str]]] = []

    def note(self, game: Game) -> None:
        if game.giver and not game.left_out:
            self._givers.add(game.giver)
        if game.partners and not game.left_out:
            self._partnered.append((game.giver, game.unit, game.people))

    def applied(self, games: Games) -> Games:
        """Set the `cluster` of the games, which must all have been noted."""
        by_giver = len(self._givers) >= MIN_GIVERS
        groups: dict[str, set[str]] = {}
        for giver, unit, people in self._partnered:
            members = {*people.values(), f"giver {giver}" if by_giver and giver else unit}
            group = set[str]().union(*(groups.get(id, {id}) for id in members))
            groups |= dict.fromkeys(group, group)

        def clustered(game: Game) -> Game:
            game.cluster = f"giver {game.giver}" if by_giver and game.giver else None
            if linked := groups.get(game.unit):
                for each in game.by_person:
                    each.cluster = f"partners of {min(linked)}"
            return game

        return shelved(map(clustered, games)) if by_giver or groups else games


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
