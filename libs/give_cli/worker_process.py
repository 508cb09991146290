"""What the process of `give worker` does besides serving: its log, its signals and its parent's end."""

import asyncio
import logging
import os
import re
import signal
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from give_cli.output import tell

if TYPE_CHECKING:
    from give._worker.worker import Worker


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


def set_up_logging(name: str, *, quiet: bool) -> None:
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


def obey_signals(serving: "Worker") -> None:
    loop, count = asyncio.get_running_loop(), 0

    def stop() -> None:
        if serving.running:
            tell(f"Finishing the episodes in progress ({serving.running}). Ctrl-C again ends them now.")
        serving.stop()

    def handle(*_: object) -> None:
        nonlocal count
        count += 1
        if count > 2:
            os._exit(130)  # A blocking call is keeping the event loop from running.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(stop if count == 1 else serving.leave)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)


def watch_parent(serving: "Worker") -> None:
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
