"""The one reader for users' text files."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from give_schemas.errors import UserError

MAX_BYTES = 4_000_000
MAX_LINE_CHARS = 4_000_000

# The UTF-32 marks come first, since one of them begins like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_UTF8_SEQUENCE = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_UNREADABLE = "\udc80"
codecs.register_error("give-mark", lambda error: (_UNREADABLE, getattr(error, "end", 0)))


def read_text(path: str | Path, max_bytes: int = MAX_BYTES) -> str:
    """A file's text, with `\\n` for every line ending. Any problem is a `UserError` that names the file.

    It reads UTF-8, UTF-16, UTF-32 with a byte order mark, and Windows-1252.
    """
    return decode_text(read_bytes(path, max_bytes), str(path))


def read_bytes(path: str | Path, max_bytes: int = MAX_BYTES) -> bytes:
    with _opened(path) as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise UserError(f"{path}: the file is larger than the limit of {max_bytes:,} bytes")
    return data


def decode_text(data: bytes, source: str) -> str:
    """Like `read_text`, for bytes that are already at hand."""
    mark, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", _guess(data)))
    data = data.removeprefix(mark)
    try:
        text = _one_line_ending(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _one_line_ending(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise _unreadable(source, line) from None
    _refuse_controls(text, source, 1)
    return text


def read_lines(path: str | Path) -> Iterator[str]:
    """Like `read_text`, a line at a time, for a file of any size. Each line keeps its `\\n`."""
    with _opened(path) as file:
        if not file.seekable():
            raise UserError(f"{path}: this is read more than once, so it must be a file and not a pipe")
        head = file.read(4)
        mark, encoding = next((pair for pair in _MARKS if head.startswith(pair[0])), (b"", ""))
        encoding = encoding or _guess_by_blocks(file)
        file.seek(len(mark))
        with io.TextIOWrapper(file, encoding, errors="give-mark") as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARS + 1), ""), 1):
                if _UNREADABLE in line:
                    raise _unreadable(str(path), number)
                _refuse_controls(line, str(path), number)
                if len(line) > MAX_LINE_CHARS:
                    raise UserError(f"{path}, line {number}: a line may have {MAX_LINE_CHARS:,} characters")
                yield line


@contextmanager
def _opened(path: str | Path) -> Iterator[BinaryIO]:
    try:
        with Path(path).open("rb") as file:
            yield file
    except FileNotFoundError:
        raise UserError(f"{path}: there is no such file") from None
    except IsADirectoryError:
        raise UserError(f"{path}: this is a folder, not a file") from None
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None
    except ValueError:
        raise UserError(f"{str(path)!r} is not a possible file name") from None


def _unreadable(source: str, line: int) -> UserError:
    return UserError(f"{source}, line {line}: this is not readable text; save the file as UTF-8")


def _refuse_controls(text: str, source: str, first_line: int) -> None:
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + first_line
        raise UserError(f"{source}, line {line}: this is not text (it has the control code {control[0]!r})")


def _guess_by_blocks(file: BinaryIO) -> str:
    """What the first block that is not plain ASCII suggests."""
    file.seek(0)
    while block := file.read(1 << 20) + file.readline(1 << 20):
        if not block.isascii() or b"\0" in block:
            return _guess(block)
    return "utf-8"


def _guess(data: bytes) -> str:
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
