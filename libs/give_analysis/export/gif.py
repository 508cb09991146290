"""Writes an episode as an animation."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from pathlib import Path

from PIL import Image

from give_analysis.export.conversations import Log
from give_analysis.export.staging import staged
from give_analysis.export.task import TaskExport
from give_plugins.registry import task_spec
from give_schemas.episode import Record
from give_schemas.errors import UserError

MOST_FRAMES = 3_000
SHORTEST_SECONDS, LONGEST_SECONDS = 0.1, 2.0
"""For which one frame is shown."""


def write_gif(records: Sequence[Record], path: Path) -> int:
    """Write the file, and return the number of frames."""
    if path.suffix.lower() != ".gif":
        raise UserError(f"{path}: the file's name must end in .gif")
    if not records:
        raise UserError("the episode has not begun")
    log = Log.read(records)
    if not (own := task_spec(log.started.task).make("export", TaskExport)).has_frames:
        raise UserError(f"the task {log.started.task} has no frames. Leave --gif out to read the episode.")
    frames = timed_frames(own, log)
    images: Iterator[Image.Image] = (Image.open(BytesIO(png)) for png, _ in frames)
    with staged(path.parent) as create:
        durations = [round(1_000 * seconds) for _, seconds in frames]
        next(images).save(
            create(path.name), "GIF", save_all=True, append_images=images, duration=durations, loop=0
        )
    return len(frames)


def timed_frames(own: TaskExport, log: Log) -> list[tuple[bytes, float]]:
    """List an episode's frames, each with the seconds for which it is shown."""
    frames = list(islice(own.film(log), MOST_FRAMES + 1))
    if len(frames) > MOST_FRAMES:
        raise UserError(
            f"the episode has more than {MOST_FRAMES:,} frames. Watch it with `give replay` alone."
        )
    ends = [at for at, _ in frames[1:]] + [float("inf")]
    return [
        (png, min(max(end - at, SHORTEST_SECONDS), LONGEST_SECONDS))
        for (at, png), end in zip(frames, ends, strict=True)
    ]
