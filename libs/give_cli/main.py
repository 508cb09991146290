"""The `give` command. Each subcommand's module is imported only when it runs."""

import errno
import gc
import os
import sys
from difflib import get_close_matches
from io import TextIOWrapper

from cyclopts import App

from give_cli.commands import COMMANDS
from give_cli.output import tell
from give_core.terminal import inert
from give_schemas.errors import UserError


def _version() -> str:
    from importlib.metadata import version

    return version("give-platform")


GC_THRESHOLDS = (20_000, 20, 20)
"""With Python's own, collections take a third of the time to start, and later pause running games."""

NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def command_line(word: str = "") -> tuple[App, dict[str, str]]:
    """Build the command line, and say which task added each command.

    If `word` is one of the platform's own commands, no task is loaded.
    """
    about = "Evaluate language systems by what they achieve in live interaction."
    app, tasks = App(name="give", help=about, version=_version), {}
    for name, (target, help) in COMMANDS.items():
        app.command(target, name=name, help=help)
    if word not in (*COMMANDS, "--version"):
        from give_cli.plugins import task_commands

        found = task_commands()
        for name, (task, command) in found.commands.items():
            app.command(command.target, name=name, help=command.help)
            tasks[name] = task
        if word not in tasks:
            for problem in found.problems.values():
                tell(f"Note: {problem}")
    return app, tasks


def __getattr__(name: str) -> App:
    """Build `app`, which has every command, only for a caller that asks for it."""
    if name != "app":
        raise AttributeError(name)
    return command_line()[0]


def check_command(app: App, words: list[str], tasks: dict[str, str]) -> None:
    """Load the command that the words name. After a slip of the finger, cyclopts would load them all."""
    path = "give"
    for word in words:
        if app.default_command or word.startswith("-"):
            return
        known = [name for name in app if not name.startswith("-")]
        if word not in known:
            close = "".join(f" Did you mean {name}?" for name in get_close_matches(word, known, 1))
            kind = "installed task" if path == "give task run" else "command"
            raise UserError(f"there is no {kind} {word!r}.{close} `{path} --help` lists them.")
        try:
            app = app[word]
        except (Exception, SystemExit) as error:
            if path != "give" or word not in tasks:
                raise
            cause = f"{type(error.__cause__ or error).__name__}: {error.__cause__ or error}"
            raise UserError(f"the task {tasks[word]} cannot load its command {word}: {cause}") from None
        path += f" {word}"


def main() -> None:
    gc.set_threshold(*GC_THRESHOLDS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # Whatever the locale, users' text must come out whole.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app, tasks = command_line(*sys.argv[1:2])
        check_command(app, sys.argv[1:], tasks)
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
