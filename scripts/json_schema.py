"""Write schemas/json/ from give_schemas: the worker protocol, and each task's payloads."""

import ast
import inspect
import json
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec

from give_schemas import base, cowrite, dialog, entailment, episode, hunt, language, picture, worker

FOLDER = Path(__file__).resolve().parents[1] / "schemas/json"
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


def field_descriptions() -> dict[tuple[str, str], str]:
    """The docstrings under fields, by class and field. Python keeps them nowhere but in the source."""
    found = {}
    for module in (base, cowrite, dialog, entailment, episode, hunt, language, picture, worker):
        for kind in ast.parse(inspect.getsource(module)).body:
            if isinstance(kind, ast.ClassDef):
                for pair in pairwise(kind.body):
                    match pair:
                        case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                            found[kind.name, field] = inspect.cleandoc(text)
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


def generate() -> dict[str, str]:
    """Each file's text, by its name."""
    descriptions = field_descriptions()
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


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.glob("*.json"):
        old.unlink()
    for file, content in generate().items():
        (FOLDER / file).write_text(content, newline="\n")
