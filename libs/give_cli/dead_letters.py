"""`give dead-letters`"""

import sys
from datetime import UTC, datetime

from cyclopts import App

from give_cli.local import with_database
from give_cli.output import JsonFlag, print_json
from give_cli.running import DataFolder
from give_logger import dead_letters
from give_runtime.settings import DEFAULT_DATA

app = App(name="dead-letters", help="List and replay the log messages that were set aside.")


def _show(letter: dead_letters.Letter) -> None:
    when = datetime.fromtimestamp(letter.created_at, UTC)
    print(f"{letter.digest[:12]}  {when:%Y-%m-%d %H:%M:%S} UTC  set aside: {letter.reason}")
    if letter.events:
        print(f"  readable events: {letter.events:,}, of {', '.join(letter.episodes)}")
    if letter.problem:
        print(f"  cannot be stored: {ascii(letter.problem)[1:-1]}")


@app.command(name="list")
def list_(*, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Show each dead letter, and whether it can be read now. --json includes its text."""
    letters = with_database(data, dead_letters.letters)
    if json:
        print_json({"letters": letters})
        return
    for letter in letters:
        _show(letter)
    if not letters:
        print("There are no dead letters.")


@app.command
def replay(*, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Store the events in the dead letters, and delete the letters that are dealt with.

    It is safe to repeat, and stores nothing of an erased participant. It exits with 1 if letters remain.
    """
    result = with_database(data, dead_letters.replay)
    if json:
        print_json(result)
    else:
        print(f"Letters read: {result.letters:,}. Events stored: {result.stored:,}.")
        print(f"Events that were stored already, or erased: {result.skipped:,}.")
        print(f"Letters that remain: {len(result.remaining):,}.")
        for letter in result.remaining:
            _show(letter)
    if result.remaining:
        sys.exit(1)
