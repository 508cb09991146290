"""Writes files so that each is replaced whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from give_schemas.errors import UserError


@contextmanager
def replacing(path: str | Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` when the block ends without an error.

    A failed write is a `UserError` that names `path`. With `private`, only its owner can read a new file.
    """
    target = Path(os.path.realpath(path))
    try:
        if Path(path).exists() and not Path(path).is_file():  # A device or a pipe cannot be replaced.
            with Path(path).open("wb") as file:
                yield file
            return
        part = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
        try:
            part.touch(0o600 if private else 0o666, exist_ok=False)
            with part.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, part)
                yield file
                file.flush()
                os.fsync(file.fileno())
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror or error}") from None


def write_file(path: str | Path, content: str | bytes, *, private: bool = False) -> None:
    """Replace a file's content, whole or not at all. Text is written as UTF-8."""
    with replacing(path, private=private) as file:
        file.write(content.encode() if isinstance(content, str) else content)
