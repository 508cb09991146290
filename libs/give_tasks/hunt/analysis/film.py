"""A game as a series of frames, each with its instruction."""

from collections.abc import Iterator
from io import BytesIO
from textwrap import wrap

from PIL import Image, ImageDraw, ImageFont

from give_analysis.export.conversations import Log
from give_schemas import hunt
from give_tasks.hunt.analysis.conversations import states
from give_tasks.hunt.pixels import FRAME_SIZE, render

CAPTION_HEIGHT, CAPTION_LINES, CAPTION_COLUMNS = 68, 3, 58


def film(log: Log) -> Iterator[tuple[float, bytes]]:
    """Yield a frame whenever the view or the instruction changes."""
    from matplotlib.font_manager import findfont

    font, world = ImageFont.truetype(findfont("DejaVu Sans"), 15), log.config.world
    moments: dict[float, tuple[hunt.Situation, hunt.Instructed | None]] = {0: (world.start, None)}
    latest = moments[0]
    for record, event, state in states(log):
        now = state.situation, event if isinstance(event, hunt.Instructed) else latest[1]
        if now != latest:
            latest = moments[round(record.at, 1)] = now
    for at, (situation, instruction) in moments.items():
        page = Image.new("RGB", (FRAME_SIZE[0], FRAME_SIZE[1] + CAPTION_HEIGHT), "#16181d")
        page.paste(Image.fromarray(render(world.scene, situation, pointers=instruction)))
        lines = wrap(
            instruction.text if instruction else "",
            CAPTION_COLUMNS,
            max_lines=CAPTION_LINES,
            placeholder=" …",
        )
        middle = FRAME_SIZE[0] / 2, FRAME_SIZE[1] + CAPTION_HEIGHT / 2
        ImageDraw.Draw(page).multiline_text(middle, "\n".join(lines), "white", font, "mm", align="center")
        page.save(file := BytesIO(), "PNG", compress_level=1)
        yield at, file.getvalue()
