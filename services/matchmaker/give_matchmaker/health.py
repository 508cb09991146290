"""Keeps a page and its episode informed of who is connected, for any role and any task."""

import time
from collections.abc import Callable

from give_schemas import browser
from give_service.link import Link

SILENT_SECONDS = 8.0
"""A page pings every 5 s at least, so one that says nothing for this long is asleep or cut off."""
_WELL = browser.Link(True)


class Health:
    """Sends the page a `Link` frame on each change, and tells the episode when the page is silent."""

    def __init__(self, say: Callable[[browser.Link], None]) -> None:
        self._say = say
        self._told = _WELL
        self._heard_at = time.monotonic()

    def heard(self) -> None:
        """Call this for every frame from the page."""
        self._heard_at = time.monotonic()

    def report(self, link: Link | None) -> None:
        """Call this twice a second, with None while the page is in no episode."""
        frame = _WELL
        if link:
            link.silent = time.monotonic() - self._heard_at > SILENT_SECONDS
            if not (healthy := link.healthy and not link.halted) or link.away:
                frame = browser.Link(healthy, link.away)
        if frame is not self._told and frame != self._told:
            self._told = frame
            self._say(frame)
