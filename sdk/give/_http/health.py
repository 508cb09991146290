"""Knows whether a remote server is fit to be given participants."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import NoReturn

from give._http.caller import CallError

PROBE_EVERY = 2.0
RETRY_SECONDS = (1.0, 60.0)
"""The first and the longest wait after a trial has failed, while the probe sees no change."""


class Health:
    """A `trial` does real work, and decides. A `probe` is cheap, and only says when another trial is due.

    So a server that answers the probe badly, but always alike, is still used.
    """

    def __init__(self, probe: Callable[[], Awaitable[None]], trial: Callable[[], Awaitable[None]]) -> None:
        self._probe, self._trial = probe, trial
        self._doubt: CallError | None = None
        self._wake = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def doubt(self, error: CallError) -> None:
        """Have another trial before anyone else is sent. This may be called from any thread."""
        self._doubt = error
        if self._loop:
            self._loop.call_soon_threadsafe(self._wake.set)

    async def try_once(self) -> CallError | None:
        """Run one trial, and return what is wrong."""
        return await _fault(self._trial)

    async def watch(self, report: Callable[[str | None], None]) -> NoReturn:
        """Call `report` with what is wrong, or with None, whenever that changes."""
        self._loop = asyncio.get_running_loop()
        said: str | None = ""
        seen: str | None = ""
        due, delay = 0.0, RETRY_SECONDS[0]

        def say(trouble: CallError | None) -> None:
            nonlocal said
            if (trouble and trouble.code) != said:
                said = trouble.code if trouble else None
                report(str(trouble) if trouble else None)

        while True:
            self._wake.clear()
            if self._doubt:
                say(self._doubt)
                self._doubt = None
            sign = await _fault(self._probe)
            code = sign.code if sign else None
            if code != seen or (said and monotonic() >= due):
                seen = code
                if sign:
                    say(sign)
                say(await _fault(self._trial))
                due = monotonic() + delay
                delay = min(2 * delay, RETRY_SECONDS[1]) if said else RETRY_SECONDS[0]
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), PROBE_EVERY)


async def _fault(call: Callable[[], Awaitable[None]]) -> CallError | None:
    try:
        await call()
    except CallError as error:
        return error
    return None
