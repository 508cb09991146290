"""What a hunt's report says about the game's options and about human instruction givers."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from give_analysis.dataset import Dataset
from give_analysis.games import MIN_GIVERS, Game
from give_analysis.report.blocks import Section, Table
from give_analysis.report.wording import count, listed

_SENTENCES = {
    ("movement", "free"): "Players moved freely, and not on the grid",
    ("talk", "on"): "Players could talk back",
    ("read_aloud", "on"): "Instructions were read aloud",
    ("arrows", "on"): "Instructions could carry an arrow on the floor",
    ("highlights", "on"): "Instructions could highlight an object",
}


@dataclass(frozen=True)
class Giver:
    condition: str
    giver: str
    games: int
    won: int
    median_seconds: float | None
    """Of the games won."""


def givers_of(dataset: Dataset) -> list[Giver]:
    led: defaultdict[tuple[str, str], list[Game]] = defaultdict(list)
    for game in dataset.games if dataset.census.has_givers else ():
        if game.giver:
            led[game.condition, game.giver].append(game)
    return [
        Giver(
            *key, len(games), sum(game.outcome == "won" for game in games), median(times) if times else None
        )
        for key, games in sorted(led.items())
        for times in [[game.values["seconds"] for game in games if "seconds" in game.values]]
    ]


def design(dataset: Dataset) -> Iterator[str]:
    for option, sentence in _SENTENCES.items():
        having = [label for label, condition in dataset.conditions.items() if option in condition.options]
        if having:
            yield (
                f"{sentence}."
                if len(having) == len(dataset.conditions)
                else f"{sentence} in {listed(having)}."
            )
    if givers := givers_of(dataset):
        people = len({each.giver for each in givers})
        names = listed(dict.fromkeys(dataset.conditions[each.condition].system for each in givers))
        yield f"The instructions of {names} were typed by {count(people, 'human giver')}."
        if dataset.census.has_clusters:
            yield "Games that shared a giver were analysed as one cluster."


def cautions(givers: list[Giver]) -> Iterator[str]:
    people = len({each.giver for each in givers})
    if 0 < people < MIN_GIVERS:
        yield (
            f"The study had only {count(people, 'human giver')}. Intervals and tests "
            "treat their games as independent, "
            f"so they hold for {'that person' if people == 1 else 'those people'} "
            f"and not for people in general, which takes at least {MIN_GIVERS} givers."
        )


def section(givers: list[Giver]) -> Section:
    head = ("System", "Giver", "Games", "Won", "Median time (s)")
    rows = [
        (
            g.condition,
            g.giver,
            f"{g.games:,}",
            f"{g.won:,}",
            f"{g.median_seconds:.1f}" if g.median_seconds else "–",
        )
        for g in givers
    ]
    note = "Times are those of games won. A giver who leads many games gets to know the worlds."
    return Section(
        "givers", "Human givers", [Table("givers", "The games of each giver.", head, rows, note, 2)]
    )
