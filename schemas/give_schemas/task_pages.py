"""What the pages are told about an installed task."""

from typing import Any, Literal

from msgspec import Struct


class FormField(Struct, frozen=True):
    """One field of a command or of a task's settings, as a form shows it."""

    name: str
    kind: Literal["text", "number", "switch", "choice", "json"]
    required: bool
    default: Any = None
    choices: tuple[str | int, ...] = ()
    help: str = ""
    """The field's description and its bounds."""


class CommandForm(Struct, frozen=True):
    type: str
    fields: tuple[FormField, ...]


class TaskPage(Struct, frozen=True):
    """The answer to `GET tasks/NAME`. The task's files are at `tasks/NAME/FILE`."""

    title: str
    texts: dict[str, str]
    script: bool
    """The task has a `page.js`. Without one, participants get the default page."""
    style: bool
    """The task has a `page.css`."""
    commands: dict[str, tuple[CommandForm, ...]]
    """What the default page offers, by seat."""


class SeatOption(Struct, frozen=True):
    name: str
    default: str
    """Who holds the seat when a study does not say: `person` or `system`."""


class TemplateOption(Struct, frozen=True):
    """A study to start from."""

    name: str
    title: str
    description: str


class TaskOption(Struct, frozen=True):
    """An installed task, for the console."""

    name: str
    title: str
    seats: tuple[SeatOption, ...]
    baselines: tuple[str, ...]
    players: tuple[str, ...]
    """Its simulated players."""
    settings: tuple[FormField, ...]
    templates: tuple[TemplateOption, ...]
