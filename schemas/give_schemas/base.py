"""The two kinds of thing that happen in an episode, and the limits that every task shares."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

FORMAT_VERSION = 1
"""Carried by every envelope. Formats only grow, so readers accept any later number too."""

STUDY_FORMAT = 2
WORLD_FORMAT = 1
EXPORT_FORMAT = 1
"""The newest format of each kind of file. A file that names none has the first."""

MAX_TEXT_CHARS = 2_000
MAX_COMMAND_CHARS = 16_384
MAX_DEPTH = 32
"""How deeply a command's JSON may nest."""

Text = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT_CHARS)]
Name = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,47}\Z")]
"""The name of a system or a study. It appears in addresses and queue names, hence no dots."""

Role = str
"""The name of a seat. The built-in tasks have `participant` and `system`."""

Outcome = Literal[
    "won", "lost", "completed", "cancelled", "abandoned", "timed_out", "system_failed", "platform_failed"
]

ClockKind = Literal["real", "simulated"]


class Command(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A request, which may be refused. Subclasses set an explicit `tag`."""


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A fact. Subclasses set an explicit `tag`."""


class Refusal(Struct, frozen=True):
    """Why the command numbered `n` changed nothing. `code` is for programs, `reason` for people."""

    n: int
    code: str
    reason: str


def tag_of(message: Command | Event | type[Command] | type[Event]) -> str:
    return _tag(message if isinstance(message, type) else type(message))


@cache
def _tag(kind: type[Command] | type[Event]) -> str:
    return str(kind.__struct_config__.tag)
