"""The real command line, for comparing with what the manual says of it."""

import re
import shlex

from cyclopts import CycloptsError

from give_cli.main import app


def commands(group=app, path="give"):
    """Each command that does something, with its options."""
    if group.default_command:
        arguments = group.assemble_argument_collection()
        yield path, [argument for argument in arguments if argument.show]
    for name in group:
        if not name.startswith("-"):
            yield from commands(group[name], f"{path} {name}")


def calls(line):
    """The arguments of each `give` in a shell's line, also after variables or `docker compose`."""
    for found in re.findall(r"(?:^| |bin/)give +([^|&<>;]*)", line):
        yield shlex.split(re.sub(r"\[(--[^]]*)]", r"\1", found))


def parse(arguments):
    """A whole command, in which `N` stands for any number."""
    arguments = ["1" if each == "N" else each for each in arguments]
    try:
        app.parse_args(arguments, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        raise AssertionError(f"give {shlex.join(arguments)}: {error}") from None


def recognise(arguments):
    """A command in a sentence, which may lack its arguments, or have a word in capitals for a subcommand."""
    _, (*_, command), rest = app.parse_commands(arguments)
    said = f"give {shlex.join(arguments)}"
    if arguments == ["--version"]:
        return
    if not command.default_command:
        assert not rest or rest[0].isupper() or rest[0].startswith("--"), said
        return
    known = {"--help", *(name for each in command.assemble_argument_collection() for name in each.names)}
    assert {each for each in rest if each.startswith("--")} <= known, said
