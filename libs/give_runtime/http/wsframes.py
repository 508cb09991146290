"""A short cut for the common WebSocket frame: whole, text and under 64 kB.

`websockets` still deals with the handshake and with every other frame. Its general parser and writer are
a noticeable share of what a frame costs the matchmaker and the load generator.
"""

from collections.abc import Callable

from websockets.frames import apply_mask  # type: ignore[attr-defined]

FINAL = MASKED = 0x80
TEXT = FINAL | 0x1
MEDIUM, LONG = 126, 127
"""In place of a length, these say that it follows in two bytes, or in eight."""


def text_frame(payload: bytes, mask: bytes = b"") -> bytes:
    """A client gives a mask of four bytes."""
    size, flag = len(payload), MASKED if mask else 0
    if size < MEDIUM:
        head = bytes((TEXT, flag | size))
    elif size < 1 << 16:
        head = bytes((TEXT, flag | MEDIUM)) + size.to_bytes(2)
    else:
        head = bytes((TEXT, flag | LONG)) + size.to_bytes(8)
    return head + mask + apply_mask(payload, mask) if mask else head + payload


class Sorter:
    """Takes what arrives after the handshake. `text` gets the common frames' payloads and `other` the rest.

    `text` returns False to leave a frame to `other`. One that comes in pieces, or is long, can leave the
    library's parser in the middle of something, so from then on `other` gets everything.
    """

    def __init__(
        self, text: Callable[[bytes], bool], other: Callable[[bytes], None], *, masked: bool
    ) -> None:
        self._text, self._other = text, other
        self._masked = masked
        self._in_step = True

    def feed(self, data: bytes) -> None:
        at, size = 0, len(data)
        while self._in_step and at + 2 <= size:
            kind, length, start = data[at], data[at + 1] ^ (MASKED if self._masked else 0), at + 2
            if length > MEDIUM or not kind & FINAL:
                break
            if length == MEDIUM:
                length, start = int.from_bytes(data[start : start + 2]), start + 2
            start += 4 * self._masked
            if (end := start + length) > size:
                break
            payload = data[start:end]
            if self._masked:
                payload = apply_mask(payload, data[start - 4 : start])
            if not (kind == TEXT and self._text(payload)):
                self._other(data[at:end])
            at = end
        if at < size:
            self._in_step = False
            self._other(data[at:])
