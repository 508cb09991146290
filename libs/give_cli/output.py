"""Results go to standard output; everything else goes to standard error."""

import sys
from typing import Annotated

import msgspec
from cyclopts import Parameter

from give_core.terminal import inert

JsonFlag = Annotated[bool, Parameter(name="--json", negative="", help="Print one JSON object.")]
Encoding = Annotated[
    str | None,
    Parameter(help="The encoding of input files that are not UTF-8, UTF-16 or Windows-1252, such as cp1251."),
]


def print_json(result: object) -> None:
    print(inert(msgspec.json.encode(result).decode()), flush=True)


def tell(message: str) -> None:
    print(inert(message), file=sys.stderr, flush=True)
