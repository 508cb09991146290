"""The treasure hunt's part of a report: success by time, heat maps and human givers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from give_analysis.dataset import Dataset
from give_analysis.games import Game, Games
from give_analysis.report.blocks import Plot, Section
from give_analysis.report.model import Nouns
from give_analysis.report.task import TaskReport
from give_analysis.statistics import Curves, success_curves
from give_analysis.statistics.sample import Columns, Factor
from give_tasks.hunt.analysis import options as hunt_options
from give_tasks.hunt.analysis.dwell import Heat, dwell_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_WORLDS = 4
"""How many worlds get heat maps."""
MAX_SECONDS = 30
"""The most that one game adds to a square. Otherwise a player who walked away would outshine all the rest."""


class HuntReport(TaskReport):
    nouns = Nouns("game", "world")

    def design(self, dataset: Dataset) -> list[str]:
        return list(hunt_options.design(dataset))

    def cautions(self, details: Mapping[str, Any]) -> list[str]:
        return list(hunt_options.cautions(details.get("givers", [])))

    def notable(self, games: Sequence[Game]) -> Iterator[tuple[Game, str]]:
        puzzled = max(games, key=lambda game: game.values.get("help_requests", 0), default=None)
        if puzzled and (requests := puzzled.values.get("help_requests")):
            yield puzzled, f"Most help requests ({requests:,.0f})"

    def findings(self, dataset: Dataset) -> tuple[dict[str, Any], list[Section]]:
        games = dataset.games.where(lambda game: game.summary)
        if not games:
            return {}, []
        times = Columns(
            np.fromiter((game.values.get("seconds", np.nan) for game in games), float),
            np.ones(len(games)),
            Factor.of(game.condition for game in games),
            np.zeros(len(games), int),
            Factor.of(game.unit for game in games).codes,
        )
        curves = success_curves(times, conditions=list(dataset.conditions))
        details: dict[str, Any] = {"success_by_time": curves}
        sections = [_timing(curves, list(dataset.conditions)), _maps(dataset, games)]
        if givers := hunt_options.givers_of(dataset):
            details["givers"] = givers
            sections.append(hunt_options.section(givers))
        return details, sections


def _timing(curves: Curves, systems: list[str]) -> Section:
    def draw() -> "Figure":
        from give_tasks.hunt.analysis.plots import success_by_time

        return success_by_time(curves, systems)

    heading = "Success by time"
    if not any(curve.share[-1] for curve in curves.curves):
        return Section("time", heading, ["No game was won, so there is no curve to draw."])
    why = (
        "A system that rescues weak players looks slow when only its successful games are timed. "
        "These curves count every game, so higher is better at every moment."
    )
    return Section("time", heading, [why, Plot("success-by-time", curves.method, draw)])


def _maps(dataset: Dataset, games: Games) -> Section:
    failures = Counter(game.material for game in games if game.outcome != "won")
    worlds = sorted(dataset.materials, key=lambda name: -failures[name])
    shown = sorted(worlds[:MAX_WORLDS])

    free = {label for label, each in dataset.conditions.items() if ("movement", "free") in each.options}
    played = games.grouped(lambda game: (game.material, game.condition in free))

    def draw(world: str, own: Games) -> "Figure":
        from give_tasks.hunt.analysis.plots import heat_maps

        return heat_maps(dataset.materials[world], heat_of(own))

    # Seconds on a tile and seconds on a sixteenth of one cannot share a scale.
    blocks: list[Plot | str] = [
        Plot(
            f"heat-{number}{'-free' * exact}",
            f"Where players spent their time, asked for help and failed in {world}"
            f"{', from their exact positions in free movement' * exact}. A game adds at most {MAX_SECONDS} s "
            f"to a {'square' if exact else 'tile'}. A mark's area grows with its count per game.",
            partial(draw, world, own),
        )
        for number, world in enumerate(shown, 1)
        for exact in (False, True)
        if (own := played.get((world, exact)))
    ]
    if len(worlds) > len(shown):
        blocks.insert(
            0, f"Of the {len(worlds)} worlds, these are the {len(shown)} with the most failed games."
        )
    return Section("maps", "Heat maps", blocks)


def heat_of(games: Iterable[Game]) -> dict[str, Heat]:
    heats: defaultdict[str, Heat] = defaultdict(Heat)
    for game in games:
        assert game.summary is not None
        heat, dwell = heats[game.condition], dwell_of(game.summary)
        heat.games += 1
        heat.square = dwell.square
        for x, y, seconds in dwell.seconds:
            heat.seconds[x, y] += min(seconds, MAX_SECONDS)
        heat.help.update(dwell.help)
        if game.outcome == "won":
            heat.won += 1
        else:
            (heat.lost if game.outcome == "lost" else heat.stopped)[dwell.end] += 1
    return dict(heats)
