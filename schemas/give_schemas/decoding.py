"""From the bytes of a user's file to its text, for the platform and the SDK alike."""

import codecs
import re

from give_schemas.errors import UserError

# The UTF-32 marks come first, since one of them begins like UTF-16's.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


def decode_text(data: bytes, source: str) -> str:
    """The text, with `\\n` for every line ending. Any problem is a `UserError` that names `source`.

    It reads UTF-8, UTF-16, UTF-32 with a byte order mark, and Windows-1252.
    """
    mark, encoding = next((pair for pair in MARKS if data.startswith(pair[0])), (b"", guess_encoding(data)))
    data = data.removeprefix(mark)
    try:
        text = _one_line_ending(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _one_line_ending(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise unreadable(source, line) from None
    refuse_controls(text, source, 1)
    return text


def unreadable(source: str, line: int) -> UserError:
    return UserError(f"{source}, line {line}: this is not readable text; save the file as UTF-8")


def refuse_controls(text: str, source: str, first_line: int) -> None:
    if control := CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + first_line
        raise UserError(f"{source}, line {line}: this is not text (it has the control code {control[0]!r})")


def guess_encoding(data: bytes) -> str:
    head = data[:200]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        # Damaged UTF-8 would pass as Windows-1252, with every accent garbled.
        return "utf-8" if _UTF8_SEQUENCE.search(data) else "cp1252"
    return "utf-8"


def _one_line_ending(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
