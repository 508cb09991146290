"""A few episodes of each system that are worth replaying."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from give_analysis.dataset import Dataset
from give_analysis.flow import REASONS
from give_analysis.games import Game, Games
from give_analysis.report.blocks import Sample
from give_analysis.report.model import Nouns, Pick
from give_analysis.report.task import TaskReport
from give_analysis.report.wording import plural
from give_analysis.transcripts import transcribe
from give_core.measures import Measure
from give_store.database import Database
from give_store.episodes import read_log

MAX_SAMPLES = 24
LAST_TURNS = 10


def pick_episodes(dataset: Dataset, task: TaskReport) -> list[Pick]:
    picks: dict[str, Pick] = {}
    games = dataset.games.grouped(lambda game: game.condition)
    for name in dataset.conditions:
        for game, why in _notable(games.get(name, dataset.games[:0]), task):
            picks.setdefault(game.episode, Pick(game.episode, name, game.material, why))
    return list(picks.values())


def pick_items(dataset: Dataset, primary: Measure, nouns: Nouns) -> list[Pick]:
    """Pick every system's episode for the same few items, and a breakdown of each that had one."""
    usable = dataset.games.where(lambda game: primary.id in game.values and game.outcome != "system_failed")
    answers: defaultdict[str, list[float]] = defaultdict(list)
    for game in usable:
        answers[game.participant].append(game.values[primary.id])
    most = max(map(len, answers.values()), default=0)
    scores = {item: own for item, own in answers.items() if len(own) == most}
    ranked = sorted(scores, key=lambda item: (sum(scores[item]), item), reverse=primary.better == "lower")
    chosen: dict[str, str] = {}
    if ranked:
        widest = max(ranked, key=lambda item: max(scores[item]) - min(scores[item]))
        if max(scores[widest]) > min(scores[widest]):
            chosen[widest] = "Where the systems differ most"
        chosen.setdefault(ranked[len(ranked) // 2], f"A typical {nouns.material}")
        chosen.setdefault(ranked[0], f"One of the hardest {plural(nouns.material)}")
    theirs = usable.where(lambda game: game.participant in chosen)
    games = [(game, why) for item, why in chosen.items() for game in theirs if game.participant == item]
    broken = {game.condition: game for game in dataset.games if game.outcome == "system_failed"}
    games += [(game, "The system failed") for game in broken.values()]
    return [Pick(game.episode, game.condition, game.material, why) for game, why in games]


async def read_samples(db: Database, picks: Sequence[Pick]) -> list[Sample]:
    return [
        Sample(
            f"{pick.why}: {pick.system} on {pick.world}.",
            transcribe(await read_log(db, pick.episode), slice(-LAST_TURNS, None)),
        )
        for pick in picks[:MAX_SAMPLES]
    ]


def _notable(games: Games, task: TaskReport) -> Iterator[tuple[Game, str]]:
    games = games.sorted(lambda game: game.summary.seconds if game.summary else 0)
    failed = games.grouped(
        lambda game: None if game.values["success"] else (game.outcome or "", game.material)
    )
    succeeded = failed.pop(None, None)
    if failed:
        (outcome, _), alike = max(failed.items(), key=lambda entry: len(entry[1]))
        words = REASONS.get(outcome, outcome).lower()
        yield alike[len(alike) // 2], f"Its commonest failure ({words}, {len(alike):,} here)"
    yield from task.notable(games)
    if succeeded:
        yield succeeded[len(succeeded) // 2], "A success of median length"
