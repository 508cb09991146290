"""What `give simulate` says at the end. The statistics are left to `give report`."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import asdict
from rich import box
from rich.console import Console
from rich.table import Table

from give_runs import tally
from give_runs.runner import RunSettings
from give_schemas.hunt import HuntOptions
from give_store.database import Database

MOST_SHOWN = 10
MOST_WORLDS = 6
"""With more, the table has one row for each system."""


class Unparsed(Struct):
    system: str
    text: str
    count: int


class Failure(Struct):
    system: str
    cause: str
    count: int


class Score(Struct):
    games: int
    """Those that the platform failed are left out, and appear only in `outcomes`."""
    won: int
    outcomes: dict[str, int]


class SystemScore(Score):
    worlds: dict[str, Score]
    unparsed_share: float | None
    """Of its instructions, those that the player could not parse."""


class Summary(Score):
    run: str
    finished: bool
    player: str
    seed: int
    clock: str
    options: HuntOptions
    systems: dict[str, SystemScore]
    failures: list[Failure]
    unparsed: list[Unparsed]
    simulated: bool = True


async def summarise(
    db: Database,
    terms: RunSettings,
    seed: int,
    options: HuntOptions,
    systems: Sequence[str],
    worlds: Sequence[str],
    unparsed: list[Unparsed],
    shares: Mapping[str, float],
    finished: bool,
) -> Summary:
    counts = await tally.outcomes(db, terms.run)
    scores = {
        name: SystemScore(
            *_score(counts, name),
            {world: Score(*_score(counts, name, world)) for world in worlds},
            shares.get(name),
        )
        for name in systems
    }
    causes = await tally.failures(db, terms.run)
    failures = [Failure(*key, causes[key]) for key in sorted(causes, key=lambda key: (-causes[key], key))]
    return Summary(
        *_score(counts),
        terms.run,
        finished,
        terms.player,
        seed,
        terms.clock,
        options,
        scores,
        failures,
        unparsed,
    )


def _score(counts: Mapping[tuple[str, str, str], int], *prefix: str) -> tuple[int, int, dict[str, int]]:
    found: Counter[str] = Counter()
    for key, count in counts.items():
        if key[: len(prefix)] == prefix:
            found[key[2]] += count
    return found.total() - found["platform_failed"], found["won"], dict(sorted(found.items()))


def show(summary: Summary, report_options: str) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    print(f"\nSimulated games: the {summary.player} player, seed {summary.seed}, {summary.clock} clock.")
    options = summary.options
    chosen = ["free movement"] * (options.movement == "free")
    if chosen := chosen + [name for name, value in asdict(options).items() if value is True]:
        print(f"With {', '.join(chosen)}.")
    if not summary.finished:
        print("The run was cut short. These are the games that had finished.")
    console.print(_table(summary))
    if summary.failures:
        _list("Failures:", [(each.count, each.system, each.cause) for each in summary.failures])
    if summary.unparsed:
        heading = "Instructions that the player could not parse (a person might have):"
        _list(heading, [(each.count, each.system, each.text) for each in summary.unparsed])
    else:
        print("There was no instruction that the player could not parse.\n")
    print(f"For intervals, comparisons and heat maps:\n  give report {report_options} --html report.html")


def _table(summary: Summary) -> Table:
    others = [outcome for outcome in summary.outcomes if outcome not in ("won", "platform_failed")]
    several = any(1 < len(system.worlds) <= MOST_WORLDS for system in summary.systems.values())
    table = Table("system", "world", box=box.SIMPLE_HEAD)
    for heading in ("games", "won", *others, "unparsed" + ", all worlds" * several):
        table.add_column(heading.replace("_", " "), justify="right")
    for name, system in summary.systems.items():
        rows: dict[str, Score] = system.worlds
        if len(rows) > MOST_WORLDS:
            rows = {f"all {len(rows):,}": system}
        share = "" if system.unparsed_share is None else f"{system.unparsed_share:.1%}"
        for number, (world, score) in enumerate(rows.items()):
            counts = (score.games, score.won, *(score.outcomes.get(outcome, 0) for outcome in others))
            table.add_row(name, world, *(f"{count:,}" for count in counts), share * (number == 0))
    return table


def _list(heading: str, rows: Sequence[tuple[int, str, str]]) -> None:
    print(heading)
    for count, system, text in rows[:MOST_SHOWN]:
        printable = "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)
        print(f"{count:>7,} × {system}: {printable}")
    if len(rows) > MOST_SHOWN:
        print(f"  and {len(rows) - MOST_SHOWN:,} more, which --json lists")
    print()
