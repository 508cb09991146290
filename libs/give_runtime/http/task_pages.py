"""Serves the pages that installed tasks bring in their own packages."""

import hashlib
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import Any

from litestar import Request, Response, Router, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from give_plugins.forms import form_fields
from give_plugins.registry import rules_of, task_names, task_spec
from give_runtime.http.pages import HEADERS, TYPES
from give_runtime.http.problems import ProblemError
from give_runtime.logs import describe, warn_rarely
from give_schemas.base import tag_of
from give_schemas.task_pages import CommandForm, TaskPage

_SCRIPT, _STYLE = "page.js", "page.css"
_PRIVATE_SUFFIXES = (".py", ".pyc")


@contextmanager
def _loading(task: str) -> Iterator[None]:
    """Refuse a task that is not installed, and name a broken one. Its cause goes only to the log."""
    if task not in task_names():
        raise ProblemError(404, "not_found", f"The task {task[:60]} is not installed on this server.")
    try:
        yield
    except (Exception, SystemExit) as error:
        warn_rarely("a task's page cannot be served", task=task, error=describe(error))
        raise ProblemError(500, "broken_task", f"The task {task} cannot be loaded on this server.") from None


def _files(task: str) -> dict[str, Traversable]:
    """List the public files of a task's folder, by their paths in it. No other file can be asked for."""

    def walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
        for entry in folder.iterdir():
            if entry.name.startswith(".") or entry.name.endswith(_PRIVATE_SUFFIXES):
                continue
            if entry.is_dir():
                yield from walk(entry, f"{prefix}{entry.name}/")
            else:
                yield prefix + entry.name, entry

    if (pages := task_spec(task).pages) is None:
        return {}
    package, _, folder = pages.partition(":")
    found = dict(walk(resources.files(package) / folder, ""))
    if _SCRIPT not in found:
        raise FileNotFoundError(f"{pages} has no {_SCRIPT}")
    return found


@get("/", sync_to_thread=True)
def describe_page(task: FromPath[str]) -> TaskPage:
    with _loading(task):
        spec, files = task_spec(task), _files(task)
        commands = {
            seat: tuple(CommandForm(tag_of(kind), form_fields(kind)) for kind in kinds)
            for seat, kinds in ({} if files else rules_of(task).task.commands).items()
        }
        return TaskPage(spec.title or task, dict(spec.texts), bool(files), _STYLE in files, commands)


@get("/{path:path}", sync_to_thread=True)
def read_file(task: FromPath[str], path: FromPath[str], request: Request[Any, Any, Any]) -> Response[bytes]:
    """A browser checks its copy on each visit, since a new version of the package keeps the file names."""
    with _loading(task):
        file = _files(task).get(path.removeprefix("/"))
    if file is None:
        raise NotFoundException
    content, suffix = file.read_bytes(), PurePosixPath(path).suffix
    kind = TYPES.get(suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    digest = hashlib.sha256(content).hexdigest()[:32]
    headers = HEADERS | {"cache-control": "no-cache", "etag": f'"{digest}"'}
    # A proxy that compresses adds to the tag.
    if digest in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, media_type=kind, headers=headers)
    return Response(content, media_type=kind, headers=headers)


task_pages = Router("/tasks/{task:str}", route_handlers=[describe_page, read_file], include_in_schema=False)
