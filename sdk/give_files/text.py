"""The one reader for users' text files."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from give_schemas.decoding import MARKS, decode_text, guess_encoding, refuse_controls, unreadable
from give_schemas.errors import UserError

MAX_BYTES = 4_000_000
MAX_LINE_CHARS = 4_000_000

_UNREADABLE = "\udc80"
codecs.register_error("give-mark", lambda error: (_UNREADABLE, getattr(error, "end", 0)))


def read_text(path: str | Path, max_bytes: int = MAX_BYTES) -> str:
    """A file's text, as `decode_text` gives it. Any problem is a `UserError` that names the file."""
    return decode_text(read_bytes(path, max_bytes), str(path))


def read_bytes(path: str | Path, max_bytes: int = MAX_BYTES) -> bytes:
    with _opened(path) as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise UserError(f"{path}: the file is larger than the limit of {max_bytes:,} bytes")
    return data


def read_lines(path: str | Path) -> Iterator[str]:
    """Like `read_text`, a line at a time, for a file of any size. Each line keeps its `\\n`."""
    with _opened(path) as file:
        if not file.seekable():
            raise UserError(f"{path}: this is read more than once, so it must be a file and not a pipe")
        head = file.read(4)
        mark, encoding = next((pair for pair in MARKS if head.startswith(pair[0])), (b"", ""))
        encoding = encoding or _guess_by_blocks(file)
        file.seek(len(mark))
        with io.TextIOWrapper(file, encoding, errors="give-mark") as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARS + 1), ""), 1):
                if _UNREADABLE in line:
                    raise unreadable(str(path), number)
                refuse_controls(line, str(path), number)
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


def _guess_by_blocks(file: BinaryIO) -> str:
    """What the first block that is not plain ASCII suggests."""
    file.seek(0)
    while block := file.read(1 << 20) + file.readline(1 << 20):
        if not block.isascii() or b"\0" in block:
            return guess_encoding(block)
    return "utf-8"
