"""`give study rehearse`"""

import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import msgspec
from cyclopts import Parameter
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from give.tasks import System
from give.worker import load_system
from give_analysis.report.terminal import print_report
from give_cli.output import JsonFlag, print_json, tell
from give_cli.rehearsal import findings
from give_cli.running import run
from give_core.terminal import inert
from give_files.writing import write_file
from give_runtime import logs
from give_schemas.errors import UserError
from give_schemas.rehearsal import Rehearsal, RehearsalOptions
from give_studies.studyfile import read_study

USUAL = RehearsalOptions()


def rehearse(
    file: Path,
    /,
    *,
    participants: int = USUAL.participants,
    seed: int = USUAL.seed,
    drop_out: float = USUAL.drop_out,
    screen_out: float = USUAL.screen_out,
    hourly_rate: float | None = None,
    system: Annotated[tuple[str, ...], Parameter(negative="")] = (),
    html: Path | None = None,
    json: JsonFlag = False,
) -> None:
    """Send simulated people through a study, to see its balance, duration, cost and report.

    Nothing is stored.

    Parameters
    ----------
    participants
        How many open the study's link.
    seed
        The same seed gives the same rehearsal.
    drop_out
        The share who close the page at some point, from 0 to 1.
    screen_out
        The share whose answers meet the study's `screen_out` rules, from 0 to 1.
    hourly_rate
        The pay for an hour, in place of the study's.
    system
        NAME=file.py:Class plays one of your systems. A baseline stands in for each that is not given.
    html
        Write the specimen report to this file.
    """
    given = {"participants": participants, "seed": seed, "drop_out": drop_out, "screen_out": screen_out}
    try:
        options = msgspec.convert(given | {"hourly_rate": hourly_rate}, RehearsalOptions)
    except msgspec.ValidationError as error:
        reason, _, name = str(error).replace("`", "").partition(" - at $.")
        raise UserError(
            f"--{name.replace('_', '-')}: {reason.lower().replace('float', 'a number')}"
        ) from None
    study = read_study(file)
    logs.configure(level="warning", readable=True)
    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True))
    with redirect_stdout(sys.stderr), bar:  # A system may print.
        own = dict(_own_system(each, study.file.task) for each in system)
        people = bar.add_task("Rehearsing", total=participants)
        found, report = run(findings.rehearse(study, options, own, lambda: bar.advance(people)))
    if html:
        from give_analysis.report.page import to_html

        write_file(html, to_html(report), parents=True)
    if json:
        print_json(found)
    else:
        print_report(report, Console(highlight=False))
        print(inert(_in_words(found)))
    if html or not json:
        tell(f"Wrote {html}" if html else "\nFor the whole specimen report, add --html report.html")


def _own_system(argument: str, task: str) -> tuple[str, type[System]]:
    name, _, source = argument.partition("=")
    if not source:
        raise UserError(f"--system takes NAME=file.py:Class, not {argument!r}")
    return name, load_system(source, task)


def _in_words(found: Rehearsal) -> str:
    balance = {name: f"{each.completed} of {each.assigned}" for name, each in found.conditions.items()}
    lists: dict[str, Mapping[str, object]] = {
        "Ways out": found.exits,
        "Episodes": found.outcomes,
        "Finishers, by the systems that they met": found.orders,
        "Completed, of those assigned": balance,
    }
    lines = [f"\nRehearsal of {found.study} with {found.participants:,} simulated people, seed {found.seed}"]
    for title, counts in lists.items():
        if counts:
            width = max(map(len, counts))
            lines += [f"\n{title}:", *(f"  {name:{width}}  {count}" for name, count in counts.items())]
    if times := found.minutes:
        lines.append(
            f"\nDuration: {times.median:g} minutes (median), from {times.shortest:g} to {times.longest:g}"
        )
    cost = found.cost
    lines.append(
        f"Cost: {cost.total:,.2f} = {cost.approved:,} rewards of {cost.reward:.2f}"
        f" at {cost.hourly_rate:g} an hour"
        f" + {cost.bonuses:,.2f} in bonuses + {cost.waiting:,.2f} for waiting, before fees\n"
    )
    return "\n".join([*lines, *(f"Note: {note}" for note in found.notes)])
