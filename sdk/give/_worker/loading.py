"""Finds the system that a command line names: a baseline, `module:Class`, `file.py:Class` or `@RUN`."""

import importlib
import importlib.util
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from give._system import System, check_system
from give_plugins.registry import task_spec, task_specs
from give_schemas.defaults import LLM_TASK
from give_schemas.errors import UserError

LLM = "llm"

T = TypeVar("T")


def baseline_names(task: str | None = None) -> list[str]:
    """List the baselines of one task, or of every installed one."""
    specs = [task_spec(task)] if task else task_specs().values()
    return sorted({name for spec in specs for name in spec.baselines})


def _baselines(name: str, task: str | None) -> dict[str, str]:
    """Find what a name can mean, as `module:Class` by task. The given task's own players count too."""
    if task and (target := {**task_spec(task).players, **task_spec(task).baselines}.get(name)):
        return {task: target}
    found = {spec.name: spec.baselines[name] for spec in task_specs().values() if name in spec.baselines}
    # Installing a plug-in must not change what a built-in name means.
    return {task: target for task, target in found.items() if target.startswith("give_agents.")} or found


def run_file(spec: str) -> Path | None:
    """Return the file of recorded answers that `@FILE` plays."""
    return Path(spec[1:]).expanduser() if spec.startswith("@") else None


def system_name(spec: str, task: str | None = None) -> str:
    """Return the name under which a system is served by default. None of its code is run."""
    if spec == LLM or (":" not in spec and _baselines(spec, task)):
        return spec
    if path := run_file(spec):
        return re.sub(r"[^A-Za-z0-9]+", "-", path.stem).strip("-")[:48] or "run"
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", split_spec(spec, task)[1])
    return re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")[:48] or "system"


def load_system(spec: str, task: str | None = None) -> type[System]:
    """Import a system's class and check it. Raises `UserError`.

    `task` says what `llm` or a run file plays, and whose baseline is meant if tasks share its name.
    """
    if spec == LLM:
        from give._llm.settings import from_environment
        from give._llm.system import llm_system

        return llm_system(task or LLM_TASK, from_environment())
    if path := run_file(spec):
        return _recorded(path, task)
    source, name = split_spec(spec, task)
    module = _import(source)
    systems = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type)
        and issubclass(value, System)
        and (value.__module__ == source or not value.__module__.startswith(("give.", "give_tasks.")))
    }
    if name not in systems:
        if hasattr(module, name):
            raise UserError(f"{source}: {name} must be a class that derives from one such as give.NlgSystem")
        raise UserError(f"{source} has no class {name}. Its systems are: {', '.join(systems) or 'none'}")
    check_system(systems[name])
    return systems[name]


def load_class(spec: str, base: type[T], what: str) -> type[T]:
    """Import `file.py:Class` or `module:Class`, which must derive from `base`. Errors say `what`."""
    source, _, name = spec.rpartition(":")
    if not (source and name.isidentifier()):
        raise UserError(f"{spec!r} names no class: write file.py:Class or module:Class")
    found = getattr(_import(source), name, None)
    if found is None:
        raise UserError(f"{source} has no class {name}")
    if not (isinstance(found, type) and issubclass(found, base)):
        raise UserError(f"{source}: {name} must be a class that derives from {what}")
    if missing := sorted(getattr(found, "__abstractmethods__", ())):
        raise UserError(f"{source}: {name} needs the method {missing[0]}")
    return found


def _recorded(path: Path, task: str | None) -> type[System]:
    readers = {name: spec for name, spec in task_specs().items() if spec.recorded}
    spec = readers.get(task or "") or next(iter(readers.values()))
    if len(readers) > 1 and task not in readers:
        raise UserError(f"@{path}: choose the run file's task with --task: {', '.join(readers)}")
    system: type[System] = spec.load("recorded")(path)
    return system


def load_prepared(spec: str, task: str | None = None) -> type[System]:
    """Load a system and call its `prepare`, for the process that will serve it."""
    system = load_system(spec, task)
    try:
        system.prepare()
    except UserError:
        raise
    except (Exception, SystemExit) as error:
        raise _located(error, f"{system.__name__}.prepare") from None
    check_system(system)  # It may have set its version.
    return system


def split_spec(spec: str, task: str | None = None) -> tuple[str, str]:
    """Return the file or module, and the name of the class."""
    if spec == LLM:
        return "give.llm", "LlmSystem"
    found = {} if ":" in spec else _baselines(spec, task)
    if len(found) > 1:
        raise UserError(f"the tasks {', '.join(found)} each have a baseline {spec}: choose one with --task")
    source, _, name = next(iter(found.values()), spec).rpartition(":")
    is_module = all(part.isidentifier() for part in source.split("."))
    if (is_module or source.endswith(".py")) and name.isidentifier():
        return source, name
    if spec.endswith(".py"):
        raise UserError(f"name the system's class too, as in {spec}:MySystem")
    names = ", ".join((*baseline_names(task), LLM))
    raise UserError(f"{spec!r} is no system: give file.py:Class, module:Class, or one of {names}")


def _import(source: str) -> ModuleType:
    try:
        if source.endswith(".py"):
            return _import_file(Path(source).expanduser().resolve())
        # As with `python -m`, though last, so that no stray file hides an installed package.
        sys.path.append(str(Path.cwd()))
        return importlib.import_module(source)
    except UserError:
        raise
    except SyntaxError as error:
        raise UserError(f"{error.filename or source}:{error.lineno or 1}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        raise _located(error, source) from None


def _located(error: BaseException, source: str) -> UserError:
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename not in (__file__, importlib.__file__) and not frame.filename.startswith("<")
    ]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f"{own[-1].filename}:{own[-1].lineno}" if own else source
    deeper = f" (raised at {frames[-1].filename}:{frames[-1].lineno})" if own[-1:] != frames[-1:] else ""
    return UserError(f"{place}: {type(error).__name__}: {error}{deeper}")


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise UserError(f"{path}: there is no such file")
    # A file called, say, random.py must not take the place of the module of that name.
    name = f"_give_system_{path.stem.replace('.', '_')}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))
    # Not by the loader, whose cached bytecode misses a second save within the same second.
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    return module
