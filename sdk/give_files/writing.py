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

    A failed write is a `UserError` that names `path`. With `private`, only its owner can read it.
    """
    target = Path(os.path.realpath(path))
    try:
        if Path(path).exists() and not Path(path).is_file():  # A device or a pipe cannot be replaced.
            with Path(path).open("wb") as file:
                yield file
            return
        if target.exists():
            os.close(os.open(target, os.O_WRONLY))  # Renaming would replace a read-only file too.
        part = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
        try:
            part.touch(0o600 if private else 0o666, exist_ok=False)
            with part.open("wb") as file:
                if target.exists() and not private:
                    shutil.copymode(target, part)
                yield file
                file.flush()
                os.fsync(file.fileno())
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror or error}") from None


def write_file(
    path: str | Path, content: str | bytes, *, private: bool = False, parents: bool = False
) -> None:
    """Replace a file's content, whole or not at all. Text is written as UTF-8.

    With `parents`, the folders on the way to it are made first.
    """
    if parents:
        try:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"cannot write {path}: {error.filename}: {error.strerror}") from None
    with replacing(path, private=private) as file:
        file.write(content.encode() if isinstance(content, str) else content)
