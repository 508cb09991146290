"""Follows an episode in which workers hold all the seats."""

import time
from collections.abc import Sequence

from give_runtime.live.base import LiveStore
from give_schemas.base import Outcome, Role
from give_schemas.bus import Cancel
from give_schemas.episode import Started
from give_service.edge import Edge

START_SECONDS = 1.0
"""An episode that is not in the live store by then is started again."""


class Watch:
    """It stands where a `Seat` would. The run learns of the end from the episode's marker."""

    def __init__(self, edge: Edge, episode: str, started: Started) -> None:
        self.episode, self.started = episode, started
        self.updates = 0
        self.unheard_of = False
        self._edge = edge
        self._since = time.monotonic()

    @property
    def healthy(self) -> bool:
        return not self.unheard_of

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._since

    def abort(self, outcome: Outcome, detail: str, seat: Role | None = None) -> None:
        """Nothing acknowledges it, so call it again until the episode has ended."""
        self._edge.send(Cancel(self.episode, outcome, detail, seat))


async def confirm_starts(live: LiveStore, watches: Sequence[Watch]) -> None:
    if old := {watch.episode: watch for watch in watches if watch.seconds > START_SECONDS}:
        unknown = set(await live.unknown(list(old)))
        for id, watch in old.items():
            watch.unheard_of = id in unknown
