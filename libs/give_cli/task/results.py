"""What `give task run` has found, read from the log's summaries."""

from collections import Counter
from typing import Any

from msgspec import Struct
from rich.console import Console
from rich.table import Table
from rich.text import Text
from sqlalchemy import select

from give_analysis.summaries import store
from give_cli.task.spool import Spool
from give_core.inputs import Inputs
from give_runs.defaults import MeanTally
from give_runs.resuming import NO_RESULT
from give_schemas.errors import UserError
from give_store.database import Database
from give_store.tables import episodes, summaries

MAX_CAUSES = 5


class SystemResult(Struct):
    episodes: int
    failed: int
    """Of `episodes`, those in which the system failed or was too slow. The measures include them."""
    measures: dict[str, Any]
    outcomes: dict[str, int]


class Failure(Struct):
    system: str
    cause: str
    count: int


class Result(Struct):
    run: str
    task: str
    seed: int
    finished: bool
    items: int
    episodes: int
    measures: dict[str, Any]
    """The first system's."""
    systems: dict[str, SystemResult]
    failures: list[Failure]
    seats: dict[str, str | None]
    """The partner in each seat, or None where the systems being tested sat."""


async def measure(db: Database, inputs: Inputs, spool: Spool, run: str, system: str) -> SystemResult:
    tally, outcomes = inputs.tally() or MeanTally(inputs.task), Counter[str]()
    query = (
        select(episodes.c.id, episodes.c.material, episodes.c.outcome, summaries.c.version, summaries.c.data)
        .outerjoin(summaries, summaries.c.episode == episodes.c.id)
        .where(episodes.c.run == run, episodes.c.system == system)
        .where(episodes.c.complete, episodes.c.outcome.not_in(NO_RESULT))
    )
    for page in spool.pages():
        rows = {row.material: row for row in await db.rows(query.where(episodes.c.material.in_(page)))}
        stored = {row.id: store.current(inputs.task, row.version, row.data) for row in rows.values()}
        made = await store.make(db, [(id, inputs.task) for id, summary in stored.items() if summary is None])
        for id, reason in made.failures.items():
            raise UserError(f"the episode {id} could not be measured: {reason}")
        for row in (rows[material] for material in page if material in rows):
            tally.add(stored[row.id] or made.summaries[row.id], row.outcome)
            outcomes[row.outcome] += 1
    return SystemResult(
        outcomes.total(), outcomes["system_failed"], tally.measures(), dict(sorted(outcomes.items()))
    )


def show(result: Result, inputs: Inputs, scope: str) -> None:
    console = Console(highlight=False, markup=False)
    table = Table("", box=None, pad_edge=False)
    for name in result.systems:
        table.add_column(name, justify="right", overflow="fold")
    each = result.systems.values()
    table.add_row(inputs.unit.capitalize(), *(f"{system.episodes:,}" for system in each))
    for outcome, label in {"system_failed": "System failed", "timed_out": "Timed out"}.items():
        if any(outcome in system.outcomes for system in each):
            table.add_row(label, *(f"{system.outcomes.get(outcome, 0):,}" for system in each))
    for id, label in (inputs.headline or MeanTally(inputs.task).labels).items():
        table.add_row(Text(label), *(_number(system.measures.get(id)) for system in each))
    console.print(table)
    console.print()
    if len(result.seats) > 1:
        tested = next(iter(result.systems)) if len(each) == 1 else "each system above"
        seats = ", ".join(f"{seat} = {name or tested}" for seat, name in result.seats.items())
        console.print(f"Seats: {seats}", soft_wrap=True)
    for failure in result.failures[:MAX_CAUSES]:
        cause = "".join(c if c.isprintable() else " " for c in failure.cause[:200])
        console.print(f"{failure.system}, {failure.count:,} × {cause}", soft_wrap=True)
    if not result.finished:
        left = result.items * len(each) - result.episodes
        console.print(f"Episodes still to play: {left:,}. To go on, repeat the command with --resume.")
    console.print(f"Intervals and comparisons: give report {scope}", soft_wrap=True)


def _number(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 1_000 else f"{value:.3f}"
