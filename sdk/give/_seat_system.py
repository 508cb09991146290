"""The class for systems of any task, which need no class of the task's own."""

from collections.abc import Awaitable
from typing import Any

import msgspec

from give._system import System
from give_plugins.registry import rules_of
from give_schemas.base import Command, Event


class _TaskEvents:
    """Loads the task's rules when an episode first needs them, and not when a system is defined."""

    def __get__(self, instance: object, owner: type[System]) -> tuple[type[Event], ...]:
        return rules_of(owner.task).task.events


class SeatSystem(System):
    """Holds one seat of a task. Set `task`, and write `connection_established` and `handle_event`."""

    view: Any
    """What the seat was told when the episode began, as the rules' `view_type`."""

    @property
    def seat(self) -> str:
        """The name of the seat that this instance holds."""
        return self._give_episode.seat

    def send(self, command: Command) -> None:
        """Send one of the seat's commands. The rules may refuse it, which changes nothing."""
        if not isinstance(command, Command):
            raise TypeError(f"send takes one of the task's commands, not {command!r:.200}")
        self._give_episode.act(command)

    async def handle_event(self, event: Event) -> None:
        """Take in an event that the seat may see. Those that its own commands caused come too."""

    _give_callbacks = (*System._give_callbacks, "handle_event")
    _give_events = _TaskEvents()

    def _give_begin(self, view: msgspec.Raw) -> None:
        self.view = msgspec.json.decode(view, type=rules_of(self.task).task.view_type)

    def _give_handle(self, event: Event) -> Awaitable[None]:
        return self.handle_event(event)
