"""What the process of `give worker` does besides serving: its log, its signals and its parent's end."""

import asyncio
import logging
import os
import re
import signal
import sys
import threading
import time
from contextlib import suppress
from types import FrameType

from give._worker.worker import Worker
from give_core.terminal import inert

BLOCKED_SECONDS = (15.0, 2.0)
"""For how long the event loop may be blocked after a first and a second signal. The first is how long the
gateway waits before it ends the episodes anyway."""
LEAVE_SECONDS = 10.0
"""After a second signal, for a thread that never returns."""


class _FirstTimeOnly(logging.Filter):
    """A run's thousand episodes may all have the same fault. Their logs hold each one."""

    MOST = 20

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        text = re.sub(r"^Episode \w+", "", record.getMessage())
        if text in self._seen or len(self._seen) >= self.MOST:
            return False
        self._seen.add(text)
        return True


def _tell(message: str) -> None:
    print(inert(message), file=sys.stderr, flush=True)


def set_up_logging(name: str, *, quiet: bool) -> None:
    """Send the SDK's log to standard error, under a system's name. `quiet` leaves only new warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter(f"%(asctime)s {name}: %(message)s", "%H:%M:%S"))
    log = logging.getLogger("give")
    log.addHandler(handler)
    log.setLevel(logging.WARNING if quiet else logging.INFO)
    if quiet:
        handler.addFilter(_FirstTimeOnly())
    log.propagate = False
    for library in ("aiormq", "aio_pika", "websockets"):  # The worker reports a lost connection itself, once.
        logging.getLogger(library).setLevel(logging.CRITICAL)


def obey_signals(serving: Worker) -> None:
    loop, count = asyncio.get_running_loop(), 0

    def stop() -> None:
        if serving.running:
            _tell(f"Finishing the episodes in progress ({serving.running}). Ctrl-C again ends them now.")
        serving.stop()

    def handle(*_: object) -> None:
        nonlocal count
        count += 1
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(stop if count == 1 else serving.leave)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)
    exit_if_blocked()


def exit_if_blocked() -> None:
    """Add to the present signal handlers: end the process if a system keeps the event loop from obeying."""
    loop, beat_at = asyncio.get_running_loop(), time.monotonic()
    signalled: list[float] = []
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def beat() -> None:
        nonlocal beat_at
        beat_at = time.monotonic()
        loop.call_later(0.25, beat)

    def watch() -> None:
        if time.monotonic() - beat_at > 0.5:
            _tell(
                f"The system is blocking the worker, which waits up to {BLOCKED_SECONDS[0]:g} s. "
                "Another signal ends it."
            )
        while True:
            now, again = time.monotonic(), len(signalled) > 1
            blocked = loop.is_running() and now - beat_at > BLOCKED_SECONDS[again]
            if blocked or (again and now - signalled[1] > LEAVE_SECONDS):
                _tell("The system is in a call that does not return, so the worker exits without it.")
                os._exit(130)
            time.sleep(0.1)

    def handle(number: int, frame: FrameType | None) -> None:
        signalled.append(time.monotonic())
        if len(signalled) == 1:
            threading.Thread(target=watch, name="signals", daemon=True).start()
        elif len(signalled) > 2:
            os._exit(130)
        if callable(handler := handlers[signal.Signals(number)]):
            handler(number, frame)

    beat()
    for number in handlers:
        signal.signal(number, handle)


def watch_parent(serving: Worker) -> None:
    loop = asyncio.get_running_loop()

    def watch() -> None:
        with suppress(OSError):
            while os.read(0, 1024):
                pass
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(serving.leave)
        threading.Event().wait(10)
        os._exit(1)  # A blocking call must not leave an orphan behind.

    threading.Thread(target=watch, name="parent", daemon=True).start()
