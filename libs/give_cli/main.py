"""The `give` command. Each subcommand's module is imported only when it runs."""

import errno
import gc
import os
import sys
from difflib import get_close_matches
from io import TextIOWrapper

from cyclopts import App

from give_runtime.terminal import inert
from give_schemas.errors import UserError


def _version() -> str:
    from importlib.metadata import version

    return version("give-platform")


app = App(
    name="give", help="Evaluate language systems by what they achieve in live interaction.", version=_version
)

GC_THRESHOLDS = (20_000, 20, 20)
"""With Python's own, collections take a third of the time to start, and later pause running games."""

NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)

COMMANDS = {
    "demo": (
        "give_tasks.hunt.commands.demo:demo",
        "Run the whole platform with baseline systems, and open a game.",
    ),
    "play": ("give_tasks.hunt.commands.play:play", "Play against one system, with debugging panels."),
    "worker": ("give_cli.worker:worker", "Serve a system to a running platform."),
    "simulate": ("give_tasks.hunt.commands.simulate:simulate", "Have simulated players try systems."),
    "task": ("give_cli.task.command:app", "Run the automatic tasks: cowrite, entailment and language."),
    "report": ("give_cli.report:report", "Show the results of a study or a run."),
    "replay": ("give_cli.replay:replay", "Play a stored game back in the browser."),
    "export": ("give_cli.export:export", "Write episodes, events and answers to files."),
    "world": ("give_tasks.hunt.commands.world:app", "Check, draw, solve and generate worlds."),
    "rte": ("give_tasks.entailment.rte.command:app", "Check, score and write entailment run files."),
    "serve": ("give_cli.serve:serve", "Run one service, or all of them."),
    "study": ("give_cli.study:app", "Check, apply and show studies."),
    "system": ("give_cli.system:app", "Manage the systems that may connect."),
    "account": ("give_cli.account:app", "Manage the console's accounts."),
    "dead-letters": ("give_cli.dead_letters:app", "List and replay the log messages that were set aside."),
    "migrate": ("give_cli.upkeep:migrate", "Bring the database up to this version."),
    "backup": ("give_cli.upkeep:backup", "Write a deployed platform's database to a file."),
    "erasures": ("give_cli.upkeep:erasures", "Print the erasures that a restore must repeat."),
    "restore": ("give_cli.upkeep:restore", "Go back to a backup, and keep the erased erased."),
    "bench": ("give_tasks.hunt.commands.bench:bench", "Start the services and measure them under load."),
}
for _name, (_target, _help) in COMMANDS.items():
    app.command(_target, name=_name, help=_help)


def check_command(word: str) -> None:
    """Left to cyclopts, a slip of the finger would import every command's module."""
    if word not in COMMANDS and not word.startswith("-"):
        close = "".join(f" Did you mean {name}?" for name in get_close_matches(word, COMMANDS, 1))
        raise UserError(f"there is no command {word!r}.{close} `give --help` lists them.")


def main() -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # Whatever the locale, users' text must come out whole.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if sys.argv[1:]:
            check_command(sys.argv[1])
        try:
            app()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except UserError as error:
        sys.exit(inert(f"give: {error}"))
    except OSError as error:
        if str(error.strerror).startswith("No usable temporary directory"):
            sys.exit(inert(f"give: cannot write a temporary file. {error.strerror}"))
        if error.errno not in NO_ROOM:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python would try the rest again as it exits.
        sys.exit(inert(f"give: cannot write {error.filename or 'the output'}: {error.strerror}"))
    except KeyboardInterrupt:
        sys.exit(130)
