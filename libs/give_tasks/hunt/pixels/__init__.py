"""The first-person view as pixels, with no browser, display or GPU. It needs the extra `train`."""

from io import BytesIO
from typing import TYPE_CHECKING

from give_schemas.errors import UserError
from give_schemas.hunt import Instructed, Scene, Situation

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Frame = NDArray[np.uint8]

FRAME_SIZE = (512, 320)
"""Of a frame for people and for vision-language models. It has the browser's shape."""
MAX_SIDE = 4_096


def require() -> None:
    """Raise `UserError` unless frames can be drawn."""
    try:
        import numba  # noqa: F401
    except ImportError:
        raise UserError("drawing the game needs the extra `train`: pip install '.[train]'") from None


def render(
    scene: Scene, situation: Situation, size: tuple[int, int] = FRAME_SIZE, pointers: Instructed | None = None
) -> "Frame":
    """Draw the browser's field of view into `size`, which is the width and the height. Rows come first."""
    if not all(0 < side <= MAX_SIDE for side in size):
        raise UserError(f"a frame's width and height must be from 1 to {MAX_SIDE:,}, not {size}")
    require()
    from give_tasks.hunt.pixels.drawing import draw

    return draw(scene, situation, size, pointers)


def as_png(frame: "Frame") -> bytes:
    """Encode a frame as a PNG file."""
    from PIL import Image

    Image.fromarray(frame).save(file := BytesIO(), "PNG")
    return file.getvalue()
