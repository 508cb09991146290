"""Today's public surface, as facts. docs/reference/formats.md says what belongs to it."""

import dis
import inspect
import pkgutil
import re
import typing
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import msgspec

import give
import give_schemas
from give_agents import BASELINES, PLAYERS
from give_analysis import export, payments
from give_analysis.export.columns import Table
from give_analysis.summaries import summariser_of
from give_cli.main import app as command_line
from give_console.app import console_app
from give_console.openapi import operations
from give_matchmaker.routes import participant_app
from give_plugins.registry import rules_of, task_names, task_spec
from give_schemas import worker
from give_schemas.episode import SHARED_COMMANDS, SHARED_EVENTS
from give_studies.studyfile import builtin_questionnaires, templates
from give_tasks.hunt.worlds import builtin_worlds
from tests.formats.facts import Surface, annotations, need
from tests.support.seats import released_seats

ROOT = Path(__file__).parents[2]


async def describe():
    surface = Surface()
    for module in _modules(give):
        sdk_module(surface, module)
    _schemas(surface)
    command(surface, command_line, "give")
    routes(surface, console_app(None), "/console")
    routes(surface, await participant_app(SimpleNamespace(secret=_no_secret), None, None, None), "")
    _tables(surface)
    _names(surface)
    return dict(sorted(surface.items()))


async def _no_secret(name):
    return name


def _modules(package):
    names = [each.name for each in pkgutil.iter_modules(package.__path__) if not each.name.startswith("_")]
    return [package, *(import_module(f"{package.__name__}.{name}") for name in names)]


def sdk_module(surface, module):
    for short in module.__all__:
        name, thing = f"sdk {module.__name__}.{short}", getattr(module, short)
        if typing.get_origin(thing):
            surface[name] = surface.typed(thing)
        elif inspect.isclass(thing):
            _class(surface, name, thing)
        elif callable(thing):
            surface.function(name, thing)
        else:
            surface[name] = {"type": [type(thing).__name__]}


def _class(surface, name, kind):
    surface[name] = {"choices": sorted(base.__name__ for base in kind.__mro__[1:] if _is_known(base))}
    own = [base for base in reversed(kind.__mro__) if _is_ours(base)]
    if issubclass(kind, msgspec.Struct | tuple) or any("__init__" in vars(base) for base in own):
        surface.function(f"{name} > ()", kind)
    for base in own:
        stored = _stored_by(vars(base).get("__init__"))
        members = dict.fromkeys((*stored, *inspect.get_annotations(base))) | dict(vars(base))
        hints = annotations(base)
        for short, member in members.items():
            if not short.startswith("_") or short in ("__aenter__", "__aexit__", "__iter__", "__len__"):
                _member(surface, f"{name} > {short}", member, hints.get(short))
    for short in getattr(kind, "__abstractmethods__", ()):
        surface.setdefault(f"{name} > {short}", {})["required"] = True


def _member(surface, name, member, hint):
    getter = getattr(member, "fget", None) or getattr(member, "func", None)
    if isinstance(member, classmethod | staticmethod):
        surface.function(name, member.__func__, method=isinstance(member, classmethod))
    elif inspect.isfunction(member):
        surface.function(name, member, method=True)
    elif hint := annotations(getter).get("return") if getter else hint:
        surface[name] = surface.typed(hint)
    else:
        surface[name] = {}


def _stored_by(function):
    steps = dis.get_instructions(function) if inspect.isfunction(function) else ()
    return [step.argval for step in steps if step.opname == "STORE_ATTR"]


def _is_ours(kind):
    return kind.__module__ not in ("builtins", "abc", "typing", "enum") and "msgspec" not in kind.__module__


def _is_known(base):
    """A program may test for this base class, or catch it."""
    return base.__module__ == "builtins" or base.__name__ in give.__all__


def _schemas(surface):
    for module in _modules(give_schemas):
        for short, thing in vars(module).items():
            if inspect.isclass(thing) and thing.__module__ == module.__name__:
                surface.typed(thing)
            elif re.fullmatch("(From|To)[A-Z][a-z]+", short) and typing.get_origin(thing):
                surface[f"messages {short}"] = surface.typed(thing)
    for name in _own_tasks():
        task = rules_of(name).task
        surface[f"task {name}"] = surface.typed(task.config_type)
        surface[f"task {name} > events"] = _messages(surface, (*SHARED_EVENTS, *task.events))
        for role in released_seats(rules_of(name)):
            allowed = (*SHARED_COMMANDS[role], *task.commands.get(role, ()))
            surface[f"task {name} > {role}'s commands"] = _messages(surface, allowed)
    surface["broker names"] = {
        "exchange": worker.system_exchange("NAMESPACE", "SYSTEM"),
        "queue": worker.worker_queue("NAMESPACE", "SYSTEM", "WORKER"),
        "route": worker.HELLO_ROUTE,
    }


def _own_tasks():
    """Other packages' tasks, such as the examples, are not part of the platform's surface."""
    return [name for name in task_names() if type(rules_of(name).task).__module__.startswith("give_tasks.")]


def _messages(surface, kinds):
    return {"choices": sorted(surface.struct(kind)["tag"][1] for kind in kinds)}


def command(surface, app, path):
    name = f"command {path}"
    surface[name] = {}
    for argument in app.assemble_argument_collection() if app.default_command else ():
        field = argument.field_info
        if argument.children or argument.parameter.show is False:
            continue
        facts = surface.typed(argument.hint, widens=True) | need(argument.required, field.default)
        places = [each for each in argument.names if each.startswith("-")]
        if argument.index is not None:
            places.append(f"argument {argument.index + 1}")
        surface.update({f"{name} > {place}": facts for place in places})
    for word in app:
        if not word.startswith("-"):
            command(surface, app[word], f"{path} {word}")


def routes(surface, app, prefix):
    for method, path, handler in operations(app):
        function = getattr(handler.fn, "func", handler.fn)  # Litestar wraps one that runs in a thread.
        name, hints = f"route {method} {prefix}{re.sub(r'{[^}]*}', '{}', path)}", annotations(function)
        answer = hints["return"]
        if getattr(typing.get_origin(answer), "__name__", "") == "Response":
            (answer,) = typing.get_args(answer)
        surface[name] = {"status": handler.status_code} | (surface.typed(answer) if "/api/" in path else {})
        for short, each in inspect.signature(function).parameters.items():
            if short != "request" and f"{{{short}}}" not in path:
                facts = surface.typed(hints[short], widens=True)
                surface[f"{name} > {short}"] = facts | need(each.default is each.empty, each.default)


def _tables(surface):
    found = [each for module in (export, payments) for each in vars(module).values() if type(each) is Table]
    tables = [(table.name, table) for table in found]
    for task in _own_tasks():
        own = task_spec(task).make("export", export.TaskExport)
        tables += [(table.name, table) for table in own.tables]
        tables.append((f"episodes of {task}", export.episodes_table(summariser_of(task).measures, own)))
    for name, table in tables:
        surface[f"table {name}"] = {}
        surface.update({f"table {name} > {each.name}": {"type": [each.kind]} for each in table.columns})


def _names(surface):
    """What has no declaration to look at is found by its spelling in the source."""
    sources = (path for top in ("libs", "schemas", "sdk", "services") for path in (ROOT / top).rglob("*.py"))
    source = "\n".join(path.read_text("utf-8") for path in sources)
    named = {
        "variables": re.findall(r'"(GIVE_[A-Z0-9_]+)"', source),
        "variables of Compose": re.findall(r"\$\{(GIVE_\w+)", (ROOT / "deploy/compose.yaml").read_text()),
        "metrics": re.findall(r'(?:Counter|Gauge|Histogram)\w*\(\s*"(give_\w+)"', source),
        "plain routes": re.findall(r'"(/api/episode|/api/giver|/worker|/healthz|/readyz|/metrics)"', source),
        "baselines": BASELINES,
        "players": PLAYERS,
        "worlds": builtin_worlds(),
        "questionnaires": builtin_questionnaires(),
        "templates": templates(),
    }
    surface.update({f"names of {kind}": {"choices": sorted(set(names))} for kind, names in named.items()})
