"""Puts a set of files into a folder together, or not at all."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from give_schemas.errors import UserError


@contextmanager
def staged(folder: Path) -> Iterator[Callable[[str], BinaryIO]]:
    """Gives a function that opens a file by name. The files get their names only if the body succeeds."""
    files: dict[Path, BinaryIO] = {}
    try:
        if folder.exists() and not folder.is_dir():
            raise UserError(f"{folder} is a file. Name a folder to export to.")
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".unfinished-export-", dir=folder) as name:
            with ExitStack() as stack:

                def create(file: str) -> BinaryIO:
                    if (folder / file).is_dir():
                        raise UserError(f"{folder / file} is a folder, where a file must go.")
                    files[folder / file] = stack.enter_context(Path(name, f"{file}.part").open("wb"))
                    return files[folder / file]

                yield create
                for file in files.values():
                    file.flush()
                    os.fsync(file.fileno())
            _swap(list(files), Path(name))
    except OSError as error:
        raise UserError(f"cannot export to {folder}: {error.strerror or error}") from None


def _swap(targets: list[Path], stage: Path) -> None:
    """One file may fail after others have moved: Windows holds on to a file that is open in Excel."""
    with ExitStack() as undo:
        for target in targets:
            if os.path.lexists(target):
                earlier = target.replace(stage / f"{target.name}.earlier")
                undo.callback(earlier.replace, target)
            (stage / f"{target.name}.part").replace(target)
            undo.callback(target.unlink)
        undo.pop_all()
