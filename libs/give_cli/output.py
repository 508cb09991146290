"""Results go to standard output; everything else goes to standard error."""

import sys
from typing import Annotated

import msgspec
from cyclopts import Parameter

from give_runtime.terminal import inert

JsonFlag = Annotated[bool, Parameter(name="--json", negative="", help="Print one JSON object.")]


def print_json(result: object) -> None:
    print(inert(msgspec.json.encode(result).decode()), flush=True)


def tell(message: str) -> None:
    print(inert(message), file=sys.stderr, flush=True)
