"""The `give` command of the SDK alone. It uses argparse, as the platform's parser would double its size."""

import asyncio
import os
import sys
from argparse import ArgumentParser
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from give._worker.serving import WorkerOptions, WorkerProcess
from give_core.terminal import inert
from give_schemas.errors import UserError

NEEDS_PLATFORM = "Only give-sdk is installed here. For the other commands, install give-platform."
PLATFORM_OPTIONS = ("--data", "--dialport", "--host")
LLM_OPTIONS = {
    "base-url": "The model's address, such as http://localhost:8080/v1. Its key is read from GIVE_LLM_KEY.",
    "model": "The model's name, as its OpenAI-compatible server knows it.",
    "prompt": "A text file to use in place of the built-in prompt.",
    "temperature": "By default 0.",
    "max-tokens": "The length of an answer. By default 200.",
    "timeout-seconds": "For an answer, with all waiting and retrying. By default 25.",
    "requests-per-minute": "For all episodes together. By default there is no limit.",
    "concurrency": "Requests at once, for all episodes together. By default 8.",
    "extra": "More fields for each request, as a JSON object.",
}


def worker_parser() -> ArgumentParser:
    parser = ArgumentParser("give worker", description="Serve a system to a platform.", allow_abbrev=False)
    add, variable = parser.add_argument, os.environ.get
    add("system", help="A baseline's name, llm, module:Class, file.py:Class, or the address of a server.")
    add("--name", help="The name that studies know it by. By default the class's: MyGuide is my-guide.")
    add("--url", default=variable("GIVE_URL"), help="The platform's address (GIVE_URL).")
    add("--token", default=variable("GIVE_TOKEN"), help="The system's token (GIVE_TOKEN).")
    add(
        "--ca-file",
        type=Path,
        default=variable("GIVE_CA_FILE") or None,
        help="The certificate of the authority that signed the platform's, if it is not a public one.",
    )
    add("--capacity", type=int, default=100, help="How many episodes to serve at once. By default 100.")
    add("--threads", action="store_true", help="Give each episode its own thread, for blocking calls.")
    add("--task", help="What llm or a server plays, or the task whose baseline is meant.")
    group = parser.add_argument_group("language model")
    for name, text in LLM_OPTIONS.items():
        group.add_argument(f"--{name}", dest="url_" if name == "base-url" else None, metavar="X", help=text)
    return parser


def parse_worker(words: list[str]) -> WorkerOptions:
    """Read the arguments of `give worker`."""
    for word in words:
        if (option := word.partition("=")[0]) in PLATFORM_OPTIONS:
            raise UserError(f"{option} needs give-platform, and only give-sdk is installed here")
    if "--token" in words[:-1]:  # A token may begin with a hyphen.
        at = words.index("--token")
        words = [*words[:at], f"--token={words[at + 1]}", *words[at + 2 :]]
    given = vars(worker_parser().parse_args(words))
    llm = {name: given.pop(name) for name in [*given] if name.replace("_", "-") in LLM_OPTIONS}
    llm["url"] = given.pop("url_")
    return WorkerOptions(**given, llm={name: value for name, value in llm.items() if value is not None})


def _worker(options: WorkerOptions) -> None:
    try:
        link = options.link()
    except ModuleNotFoundError:
        raise UserError("GIVE_AMQP_URL needs one more package: pip install aio-pika") from None
    if link is None:
        raise UserError("name the platform with --url and --token (or GIVE_URL and GIVE_TOKEN)")
    asyncio.run(WorkerProcess(options).serve(link))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # Whatever the locale, users' text must come out whole.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        match sys.argv[1:]:
            case ["worker", *words]:
                _worker(parse_worker(words))
            case ["--version"]:
                print(version("give-sdk"))
            case [] | ["--help" | "-h"]:
                print(
                    f"Usage: give worker SYSTEM [OPTIONS]\n\nServe a system to a platform.\n{NEEDS_PLATFORM}"
                )
            case [word, *_]:
                raise UserError(f"there is no command {word!r}, only `give worker`. {NEEDS_PLATFORM}")
    except UserError as error:
        sys.exit(inert(f"give: {error}"))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
