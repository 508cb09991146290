"""Reads users' text files. Any problem is a `UserError` that names the file."""

import codecs
import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from give_schemas.errors import UserError

MAX_BYTES = 4_000_000
MAX_LINE_CHARS = 4_000_000
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")

_ADVICE = "save the file as UTF-8, or name a data file's encoding, such as cp1251, in the option `encoding`"
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
codecs.register_error("give-surrogate", lambda error: ("\udc80", getattr(error, "end", 0)))


def decode_text(data: bytes, source: str, encoding: str | None = None) -> str:
    """Turn a file's bytes into text, with `\\n` for every line ending. Messages name the file as `source`."""
    with _as_text(io.BytesIO(data), source, _encoding(data, encoding)) as text:
        return _checked(text.read(), source, 1)


def read_text(path: str | Path, max_bytes: int = MAX_BYTES, encoding: str | None = None) -> str:
    """Read a file's text, as `decode_text` gives it."""
    return decode_text(read_bytes(path, max_bytes), str(path), encoding)


def read_short_text(path: Path, max_chars: int, what: str, encoding: str | None = None) -> str:
    """Read a file whose limit is in characters. `what` names its content, such as "a prompt"."""
    most = 4 * (max_chars + 1)
    with _opened(os.path.expanduser(path)) as file:  # noqa: PTH111 - Path's raises for an unknown user
        data = file.read(most + 1)
    if len(data) > most or len((text := decode_text(data, str(path), encoding)).strip()) > max_chars:
        raise UserError(f"{path}: {what} may have {max_chars:,} characters at most")
    return text


def read_bytes(path: str | Path, max_bytes: int = MAX_BYTES) -> bytes:
    with _opened(path) as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise UserError(f"{path}: the file is larger than the limit of {max_bytes:,} bytes")
    return data


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """Read a file of any size a line at a time, as `read_text` would. Each line keeps its `\\n`."""
    with _opened(path) as file:
        if not file.seekable():
            raise UserError(f"{path}: this is read more than once, so it must be a file and not a pipe")
        blocks = iter(lambda: file.read(1 << 20) + file.readline(1 << 20), b"")
        not_ascii = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
        file.seek(0)
        with _as_text(file, str(path), _encoding(not_ascii, encoding)) as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARS + 1), ""), 1):
                if len(_checked(line, str(path), number)) > MAX_LINE_CHARS:
                    raise UserError(f"{path}, line {number}: a line may have {MAX_LINE_CHARS:,} characters")
                yield line


def _encoding(data: bytes, named: str | None) -> str:
    """Choose the first that applies: a byte order mark's, the named one, UTF-16, UTF-8, Windows-1252.

    Damaged UTF-8 stays UTF-8, and so is refused. As Windows-1252 it would pass, with every accent garbled.
    """
    if (marked := json.detect_encoding(data)) in ("utf-8-sig", "utf-16", "utf-32"):
        return marked
    if named:
        return named
    even, odd = data[0:200:2].count(0), data[1:200:2].count(0)
    if max(even, odd) > len(data[:200]) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    is_utf8 = _UTF8_LETTER.search(data) or len(data.decode(errors="ignore").encode()) == len(data)
    return "utf-8" if is_utf8 else "cp1252"


@contextmanager
def _as_text(file: BinaryIO, source: str, encoding: str) -> Iterator[TextIO]:
    """Open a stream as text. Bytes that cannot be decoded become surrogates, whose line `_checked` names."""
    try:
        text = io.TextIOWrapper(file, encoding, errors="give-surrogate")
    except (LookupError, ValueError):
        raise UserError(f"{source}: the option `encoding` is {encoding[:40]!r}, which is unknown") from None
    try:
        with text:
            yield text
    except UnicodeError:
        raise UserError(f"{source}: this is not {encoding} text; {_ADVICE}") from None


def _checked(text: str, source: str, first_line: int) -> str:
    if found := _SURROGATE.search(text):
        cause = f"this is not readable text; {_ADVICE}"
    elif found := CONTROL.search(text):
        cause = f"this is not text (it has the control code {found[0]!r})"
    else:
        return text
    line = first_line + text.count("\n", 0, found.start())
    raise UserError(f"{source}, line {line}: {cause}")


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
