"""The files that an author edits, and when they are saved."""

import os
import sys
from collections.abc import AsyncIterator, Iterator
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from watchfiles import Change, awatch

from give.worker import LLM, split_spec, system_name
from give_schemas.errors import UserError
from give_tasks.hunt.worlds import builtin_worlds, load_world


class Sources:
    """Raises `UserError` for a name that no edit can put right. None of the system's code is run."""

    def __init__(self, system: str, world: str) -> None:
        self.system, self.world = system, world
        self.name = system_name(system)
        self._folders = {folder for root in _roots(split_spec(system)[0]) for folder in _with_packages(root)}
        self._world_file = None if world in builtin_worlds() else Path(world).resolve()
        if self._world_file and not self._world_file.is_file():
            load_world(world)
        prompt = os.environ.get("GIVE_LLM_PROMPT", "").strip() if system == LLM else ""
        self._files = {self._world_file} if self._world_file else set()
        if prompt and (path := Path(prompt).expanduser().resolve()).is_file():
            self._files.add(path)

    async def saves(self) -> AsyncIterator[list[str]]:
        """The names of the files in each save."""
        # Folders, because many editors save by putting a new file in the old one's place.
        folders = self._folders | {file.parent for file in self._files}
        async for changes in awatch(*folders, watch_filter=self._matters, recursive=False, step=100):
            yield sorted({Path(path).name for _, path in changes})

    def _matters(self, _: Change, name: str) -> bool:
        path = Path(name)
        is_code = path.suffix == ".py" and not path.name.startswith(".") and path.parent in self._folders
        return is_code or path in self._files


def _roots(source: str) -> list[Path]:
    """The folders of a system's file, or of its module and of the packages that this is in."""
    if source.endswith(".py"):
        path = Path(source).expanduser().resolve()
        if not path.is_file():
            raise UserError(f"{source}: there is no such file")
        return [path.parent]
    top, *rest = source.split(".")
    spec = PathFinder.find_spec(top, [str(Path.cwd()), *sys.path]) or find_spec(top)
    if spec is None:
        raise UserError(f"there is no module {top}, either installed or in this folder")
    if spec.submodule_search_locations is None:
        return [Path(spec.origin).resolve().parent] if spec.has_location and spec.origin else []
    packages = [Path(place).resolve() for place in spec.submodule_search_locations]
    inner = (package.joinpath(*rest[:depth]) for package in packages for depth in range(len(rest) + 1))
    return [folder for folder in inner if folder.is_dir()]


def _with_packages(folder: Path) -> Iterator[Path]:
    """Other folders are left out: they may hold a virtual environment or a data set."""
    yield folder
    for marker in folder.glob("*/__init__.py"):
        if not marker.parent.is_symlink():
            yield from _with_packages(marker.parent)
