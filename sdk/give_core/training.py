"""What a task may tell `give.env`, which makes a training environment of any task."""

from collections.abc import Sequence

from msgspec import Struct

from give_core.engine import Engine
from give_schemas.base import Event, Role


class Training:
    """This class itself suits a task whose config has defaults, and whose views hide nothing further."""

    def config(self, seed: int) -> Struct | None:
        """Make an episode's config. With None, it has its defaults, or is the task's next built-in item."""
        return None

    def observe(self, engine: Engine, seat: Role, events: Sequence[Event]) -> object:
        """Give what a seat perceives, for encoding as JSON. `events` were shown to it since its last turn."""
        return {"view": engine.view(seat), "events": events}
