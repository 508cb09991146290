"""A step's picture, as a system sees it."""

from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from give_schemas import picture as wire
from give_tasks.language import pictures

if TYPE_CHECKING:
    from PIL.Image import Image


class Picture:
    """A picture of 384 by 384 pixels. In the simplified form it is drawn only if you ask for them."""

    def __init__(self, sent: wire.Picture) -> None:
        self._sent = sent

    @cached_property
    def description(self) -> dict[str, Any] | None:
        """`{"objects": [...]}`, with each thing's parts as its own `objects`. Only in the simplified form."""
        described: dict[str, Any] | None = msgspec.json.decode(msgspec.json.encode(self._sent.description))
        return described

    @cached_property
    def png(self) -> bytes:
        return pictures.png_of(self._sent)

    @cached_property
    def data_url(self) -> str:
        """The form that web pages and vision models take."""
        return pictures.data_url(self._sent)

    def image(self) -> "Image":
        """Decode the picture as a Pillow image in RGB, of which `numpy.asarray` makes an array."""
        from PIL import Image

        return Image.open(BytesIO(self.png)).convert("RGB")

    def save(self, path: str | Path) -> None:
        """Write it to a PNG file."""
        Path(path).write_bytes(self.png)
