"""A system's default version: a hash of its classes' files and of the author's modules that they import."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path

SDK_PACKAGES = ("give", "give_tasks")
"""They hold the base classes, whose source is no part of any system's version."""
PLATFORM_PACKAGES = frozenset(
    "give give_agents give_analysis give_cli give_console give_core give_files give_logger "  # noqa: SIM905
    "give_matchmaker give_nlg_gateway give_plugins give_runs give_runtime give_schemas give_service "
    "give_store give_studies give_tasks give_world".split()
)
"""Their modules are never an author's, even in a checkout. Named in full, as `give_hints` may well be."""


@cache
def hash_source(system: type) -> str:
    """Results are grouped by this value, so the same source must give the same hash in every release."""
    digest, package = hashlib.sha256(), _package(system)
    files: dict[Path, bool] = {}
    """Whether each is the author's."""
    for base in system.__mro__[:-1]:
        if _package(base) not in SDK_PACKAGES:
            digest.update(base.__qualname__.encode())
            with suppress(OSError, TypeError):  # Defined at a prompt or in a notebook.
                path = Path(inspect.getfile(base))
                digest.update(_read(path))
                files[path.resolve()] = _is_own(_package(base), path, package)
    helpers = _imported((path for path, own in files.items() if own), package)
    for source in sorted(source for path, source in helpers.items() if source and path not in files):
        digest.update(hashlib.sha256(source).digest())
    return digest.hexdigest()[:12]


def _package(cls: type) -> str:
    return cls.__module__.partition(".")[0]


def _read(path: Path) -> bytes:
    """Line endings differ between checkouts of the same source."""
    return path.read_bytes().replace(b"\r\n", b"\n")


def _is_own(package: str, place: Path, system_package: str) -> bool:
    """Whether a top-level package or module is the author's, and not an installed library."""
    if package in PLATFORM_PACKAGES or package in sys.stdlib_module_names:
        return False
    if package == system_package:
        return True
    installed = {"site-packages", "dist-packages"} & set(place.parts)
    return not (installed or any(place.parent.glob(f"{package}-*.dist-info")))


def _imported(files: Iterable[Path], package: str) -> dict[Path, bytes]:
    """Read these files, and the author's modules that they import at any depth.

    The source is parsed and not run, so an import inside a function counts before the function is called.
    """
    found: dict[Path, bytes] = {}
    waiting = list(files)
    while waiting:
        if (path := waiting.pop().resolve()) not in found:
            with suppress(OSError, SyntaxError, ValueError):  # A compiled module is hashed, but not parsed.
                found[path] = _read(path)
                for level, name in _imports(ast.parse(found[path])):
                    waiting += _files(name, path.parents[:level], package)
    return found


def _imports(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """Yield the number of leading dots and the dotted name of all that may be an imported module."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names):
                yield from ((0, each.name) for each in names)
            case ast.ImportFrom(module, names, level):
                yield from ((level, f"{module}.{each.name}" if module else each.name) for each in names)
            case ast.Call(
                ast.Name("import_module") | ast.Attribute(_, "import_module"), [ast.Constant(str(name))]
            ):
                yield 0, name


def _files(name: str, parents: Iterable[Path], package: str) -> Iterator[Path]:
    """Yield the author's files that importing `name` runs. A relative import starts at the last parent."""
    parts = name.split(".")
    spec: ModuleSpec | None = None
    if folders := [str(folder) for folder in parents][-1:]:
        yield Path(folders[0], "__init__.py")
    else:
        with suppress(ImportError, ValueError):
            spec = find_spec(top := parts.pop(0))
        places = spec and (spec.submodule_search_locations or [spec.origin or ""])
        if not (places and _is_own(top, Path(next(iter(places))), package)):
            return
    for part in [*parts, None]:
        if spec:
            if spec.has_location and spec.origin:
                yield Path(spec.origin)
            folders = list(spec.submodule_search_locations or ())
        if not (part and (spec := PathFinder.find_spec(part, folders))):
            return
