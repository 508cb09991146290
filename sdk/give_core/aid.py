"""Help for a person who holds a system's seat."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from msgspec import Raw

from give_schemas.browser import Frame, Shown


class Aid:
    """Follows one episode for a human giver, and works out advice. This default has none to give.

    Views and events are those of the giver's seat, as JSON.
    """

    conversation: ClassVar[Collection[str]] = ()
    """The types of the events that a page which has just connected is shown again."""

    def opened(self, view: Raw) -> Raw:
        """Begin from a view, and return what the giver may see of it."""
        return view

    def follow(self, events: Sequence[Shown]) -> None:
        """Take note of the events that came after the view."""

    def advice(self) -> Frame | None:
        """Work out a frame for the giver's page, or None if nothing is new. This runs in a thread."""
        return None

    def needs_answer(self, type: str) -> bool:
        """Whether an event of this type, such as `started`, starts the time that the giver has to answer.

        By default none does, since a giver may be waiting for their turn.
        """
        return False
