"""What the system classes of the automatic tasks share: a question comes in, and an answer goes out."""

from typing import ClassVar

import msgspec

from give._system import System
from give_schemas.base import MAX_COMMAND_CHARS, Command, Event


class AnsweringSystem(System):
    """A task's class handles each question in `_give_handle`, and ends that with `_give_answer`."""

    _give_notices: ClassVar[tuple[type[Event], ...]] = ()
    """Those of `_give_events` that ask nothing."""

    def _give_begin(self, view: msgspec.Raw) -> None:
        """Take in the rules' briefing."""

    def _give_answer(self, callback: str, answer: Command) -> None:
        """Send an answer. One that the platform would refuse fails here, where its author can see why."""
        try:
            data = msgspec.json.encode(answer)
            if len(data) > MAX_COMMAND_CHARS:
                raise ValueError(f"it has {len(data):,} bytes, and {MAX_COMMAND_CHARS:,} are the most")
            msgspec.json.decode(data, type=type(answer))
        except (TypeError, ValueError) as error:
            name = f"{type(self).__name__}.{callback}"
            raise ValueError(f"the answer of {name} cannot be sent: {error}") from None
        self._give_episode.act(answer)

    def _give_wrong(self, callback: str, expected: str, returned: object) -> TypeError:
        return TypeError(f"{type(self).__name__}.{callback} must return {expected}, not {returned!r:.200}")
