"""Finding a world by its name or its file."""

import re
from functools import cache
from pathlib import Path

from give_files.text import read_text
from give_schemas.errors import UserError
from give_schemas.hunt import World
from give_tasks.hunt import worldfile

TUTORIAL = "tutorial"

_FOLDER = Path(__file__).parent


@cache
def builtin_worlds() -> tuple[str, ...]:
    """The names of the worlds that come with the platform, the tutorial among them."""
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.world")))


def evaluation_worlds() -> tuple[str, ...]:
    """The names of the built-in worlds in which systems are compared."""
    return tuple(name for name in builtin_worlds() if name != TUTORIAL)


def load_world(name_or_path: str | Path, encoding: str | None = None) -> World:
    """A built-in world by its name, or else the world in that file. A `Path` always means a file."""
    if isinstance(name_or_path, str) and name_or_path in builtin_worlds():
        return _builtin(name_or_path)
    path = Path(name_or_path)
    if re.fullmatch(r"[\w-]{0,64}", str(name_or_path)) and not path.is_file():
        names = ", ".join(builtin_worlds())
        raise UserError(f"'{name_or_path}' is neither a file nor a built-in world ({names})")
    return worldfile.parse(read_text(path, encoding=encoding), str(path))


def builtin_text(name: str) -> str:
    """A built-in world's file."""
    return read_text(_FOLDER / f"{name}.world")


@cache
def _builtin(name: str) -> World:
    return load_world(_FOLDER / f"{name}.world")
