"""A few episodes of each system that are worth replaying."""

from collections import Counter
from collections.abc import Iterator

from give_analysis.dataset import Dataset, Game
from give_analysis.flow import REASONS
from give_analysis.report.model import Pick


def pick_episodes(dataset: Dataset) -> list[Pick]:
    picks: dict[str, Pick] = {}
    for name in dataset.conditions:
        for game, why in _notable([game for game in dataset.games if game.condition == name]):
            picks.setdefault(game.episode, Pick(game.episode, name, game.material, why))
    return list(picks.values())


def _notable(games: list[Game]) -> Iterator[tuple[Game, str]]:
    games = sorted(games, key=lambda game: game.summary.seconds if game.summary else 0)
    failed = [game for game in games if not game.values["success"]]
    if failed:
        [(trouble, times)] = Counter((game.outcome or "", game.material) for game in failed).most_common(1)
        alike = [game for game in failed if (game.outcome, game.material) == trouble]
        outcome = REASONS.get(trouble[0], trouble[0]).lower()
        yield alike[times // 2], f"Its commonest failure ({outcome}, {times:,} here)"
    puzzled = max(games, key=lambda game: game.values.get("help_requests", 0), default=None)
    if puzzled and (requests := puzzled.values.get("help_requests")):
        yield puzzled, f"Most help requests ({requests:,.0f})"
    if succeeded := [game for game in games if game.values["success"]]:
        yield succeeded[len(succeeded) // 2], "A success of median length"
