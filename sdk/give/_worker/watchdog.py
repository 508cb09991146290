"""Names the line on which a system holds up every episode of its worker."""

import logging
import sys
import sysconfig
import threading
import traceback
from types import FrameType

PATIENCE_SECONDS = 0.75
SAMPLES = 3

log = logging.getLogger("give")
_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")})


class Watchdog:
    """Watches the thread that made it, which must call `beat` several times in `PATIENCE_SECONDS`."""

    def __init__(self) -> None:
        self._watched = threading.get_ident()
        self._beats = 0
        self._stopped = threading.Event()
        self._named: set[tuple[str, int | None]] = set()
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def beat(self) -> None:
        self._beats += 1

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        last, samples = None, 0
        while not self._stopped.wait(PATIENCE_SECONDS / SAMPLES):
            frames = _system_frames(sys._current_frames().get(self._watched))
            # A loop that is merely overloaded misses beats too, but is found in another callback each time.
            seen = (self._beats, frames[0]) if frames else None
            samples = samples + 1 if seen and seen == last else 0
            last = seen
            if samples == SAMPLES:
                self._warn(frames)

    def _warn(self, frames: list[FrameType]) -> None:
        own = [frame for frame in frames if not _is_library(frame)] or frames[:1]
        line = traceback.extract_stack(own[-1], limit=1)[0]
        if (line.filename, line.lineno) not in self._named:
            self._named.add((line.filename, line.lineno))
            log.warning(
                "%s:%s: %s has held up every episode of this worker for more than %g s:\n    %s\n"
                "Await the call, wrap it in `await asyncio.to_thread(...)`, or use `give worker --threads`.",
                *(line.filename, line.lineno, line.name, PATIENCE_SECONDS, line.line),
            )


def _system_frames(frame: FrameType | None) -> list[FrameType]:
    """Return the frames from the system's callback or task inwards, if one is running."""
    frames: list[FrameType] = []
    while frame and frame.f_globals.get("__name__") not in ("give._episode", "give._tasks"):
        frames.append(frame)
        frame = frame.f_back
    return frames[::-1] if frame else []


def _is_library(frame: FrameType) -> bool:
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    return package in ("give", "give_tasks") or frame.f_code.co_filename.startswith((*_LIBRARIES, "<"))
