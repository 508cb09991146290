"""Generate from give_schemas the worker protocol's JSON Schemas, and the pages' TypeScript types."""

import ast
import importlib
import inspect
import json
import pkgutil
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any

import msgspec
from typescript import Translator

import give_schemas
from give_schemas import base, cowrite, dialog, entailment, episode, hunt, language, picture, worker

ROOT = Path(__file__).resolve().parents[1]
MODULES = [
    importlib.import_module(f"give_schemas.{each.name}")
    for each in pkgutil.iter_modules(give_schemas.__path__)
]
DIALECT = "https://json-schema.org/draft/2020-12/schema"

_DEEDS = hunt.Moved | hunt.Turned | hunt.Pressed | hunt.Taken | hunt.AlarmSounded | hunt.HelpRequested
_OPTIONAL = hunt.Walked | hunt.Said | hunt.PointerRefused
_TEACHING = language.Presented | language.FollowedUp | language.Rewarded
SCHEMAS: dict[str, tuple[str, Any]] = {
    "from-worker": ("A batch from a worker", worker.Batch[worker.FromWorker]),
    "to-worker": ("A batch to a worker", worker.Batch[worker.ToWorker]),
    "hunt-view": ("begin.view in a hunt", hunt.SystemView),
    "hunt-event": (
        "happened.event in a hunt",
        hunt.Status | _DEEDS | _OPTIONAL | episode.Woken | episode.Ended,
    ),
    "hunt-command": ("act.command in a hunt", hunt.Instruct | episode.Note),
    "dialog-view": ("begin.view in a dialog", dialog.DialogView),
    "dialog-event": ("happened.event in a dialog", dialog.Said | episode.Woken | episode.Ended),
    "dialog-command": ("act.command in a dialog", dialog.Reply | episode.Note),
    "cowrite-view": ("begin.view in co-writing", cowrite.CowriteView),
    "cowrite-event": ("happened.event in co-writing", cowrite.Prompted | episode.Ended),
    "cowrite-command": ("act.command in co-writing", cowrite.Write | episode.Note),
    "entailment-event": ("happened.event in entailment", entailment.Posed | episode.Ended),
    "entailment-command": ("act.command in entailment", entailment.Decide | episode.Note),
    "language-view": ("begin.view in a language lesson", language.LanguageView),
    "language-event": ("happened.event in a language lesson", _TEACHING | episode.Ended),
    "language-command": ("act.command in a language lesson", language.Respond | episode.Note),
}


def field_descriptions(modules: Iterable[ModuleType] = MODULES) -> dict[tuple[str, str, str], str]:
    """The docstrings under fields, by module, class and field. Python keeps them only in the source."""
    found = {}
    for module in modules:
        for kind in ast.parse(inspect.getsource(module)).body:
            if isinstance(kind, ast.ClassDef):
                for pair in pairwise(kind.body):
                    match pair:
                        case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                            found[module.__name__, kind.name, field] = inspect.cleandoc(text)
    return found


def portable(value: Any) -> Any:
    """Without what validators in other languages reject: OpenAPI's discriminator, and Python's patterns."""
    if isinstance(value, list):
        return [portable(each) for each in value]
    if isinstance(value, dict):
        return {
            key: each.replace(r"\Z", "$") if key == "pattern" else portable(each)
            for key, each in value.items()
            if key != "discriminator"
        }
    return value


def json_schemas() -> dict[str, str]:
    """Each file's text, by its name."""
    sources = (base, cowrite, dialog, entailment, episode, hunt, language, picture, worker)
    names = {module.__name__ for module in sources}
    descriptions = {key[1:]: text for key, text in field_descriptions().items() if key[0] in names}
    files = {}
    for name, (title, kind) in SCHEMAS.items():
        schema = portable(msgspec.json.schema(kind))
        definitions = schema.pop("$defs")
        if root := schema.pop("$ref", None):
            schema = definitions.pop(root.rpartition("/")[2])
        for definition in (schema, *definitions.values()):
            owner = definition.get("title", "").partition("[")[0]
            for field, about in definition.get("properties", {}).items():
                if text := descriptions.get((owner, field)):
                    about["description"] = text
        schema.pop("title", None)
        if name.endswith("-worker"):
            del schema["description"]
        whole = {"$schema": DIALECT, "title": title, **schema, "$defs": definitions}
        files[f"{name}.json"] = json.dumps(whole, indent=2) + "\n"
    return files


def typescript() -> dict[str, str]:
    """Each file's text, by its name."""
    descriptions = field_descriptions()
    texts = {module.__name__: Translator(module, descriptions).text() for module in MODULES}
    return {f"{name.rpartition('.')[2]}.ts": text for name, text in texts.items() if text}


OUTPUTS = {ROOT / "schemas/json": json_schemas, ROOT / "web/src/protocol/generated": typescript}

if __name__ == "__main__":
    for folder, generate in OUTPUTS.items():
        files = generate()
        folder.mkdir(exist_ok=True)
        for old in folder.iterdir():
            old.unlink()
        for file, content in files.items():
            (folder / file).write_text(content, newline="\n")
