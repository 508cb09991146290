"""Writes the manual's reference for commands, settings and study files, from the code."""

import dataclasses
import inspect
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec
from cyclopts import App
from json_schema import field_descriptions
from msgspec import inspect as types

from give_cli.main import app
from give_plugins.registry import rules_of
from give_runtime import settings
from give_schemas.study import StudyFile

FOLDER = Path(__file__).resolve().parents[1] / "docs/reference"


def entry(name: str, default: object, meaning: str) -> str:
    shown = msgspec.json.encode(default).decode().strip('"') if isinstance(default, str | int | float) else ""
    bracket = f" (`{shown}`)" if shown else ""
    return f"- `{name}`{bracket}{': ' * bool(meaning)}{' '.join(meaning.split())}"


def is_plug_in(task: str) -> bool:
    return not type(rules_of(task).task).__module__.startswith("give_tasks.")


def commands(group: App = app, path: str = "give", seen: set[str] | None = None) -> Iterator[str]:
    seen = set() if seen is None else seen
    if group.default_command:
        arguments = group.assemble_argument_collection(parse_docstring=True)
        yield f"\n## `{path}`\n\n{inspect.cleandoc(group.help).partition(chr(10) * 2)[0]}\n"
        shared = []
        for each in (each for each in arguments if each.show and not each.children):
            name = each.names[-1] if each.field_info.default is True else each.names[0]
            default = each.field_info.default
            meaning = each.parameter.help or ""
            if default is True:
                meaning = f"Do not {meaning[:1].lower()}{meaning[1:]}"
            line = entry(name, None if isinstance(default, bool) else default, meaning)
            if line in seen:
                shared.append(f"`{name}`")
            else:
                seen.add(line)
                yield line
        if shared:
            yield f"- As above: {', '.join(shared)}"
    for name in group:
        if not name.startswith("-") and not (path == "give task run" and is_plug_in(name)):
            yield from commands(group[name], f"{path} {name}", seen)


def variables() -> Iterator[str]:
    meanings = field_descriptions([settings])
    for field in dataclasses.fields(settings.Settings):
        if field.name != "data":
            meaning = meanings[settings.__name__, "Settings", field.name]
            yield entry(f"GIVE_{field.name.upper()}", field.default, meaning)


def parts(kind: types.Type) -> Iterator[types.Type]:
    """List a type with its alternatives, items and values."""
    yield kind
    inner = [getattr(kind, name) for name in ("item_type", "value_type", "type") if hasattr(kind, name)]
    for each in (*inner, *getattr(kind, "types", ())):
        yield from parts(each)


def study_settings() -> Iterator[str]:
    meanings, described = field_descriptions(), set()
    sections = [each for each in parts(types.type_info(StudyFile)) if isinstance(each, types.StructType)]
    for section in sections:
        kind = section.cls
        tag = f"This is the question `kind: {section.tag}`. " if section.tag else ""
        yield f"\n## {kind.__name__}\n\n{tag}{inspect.cleandoc(kind.__doc__ or '')}".rstrip() + "\n"
        shared = []
        for field in section.fields:
            keys = ((base.__module__, base.__name__, field.name) for base in kind.__mro__)
            meaning = next((meanings[key] for key in keys if key in meanings), "")
            for each in parts(field.type):
                if isinstance(each, types.LiteralType):
                    meaning += f" One of {', '.join(f'`{value}`' for value in each.values)}."
                elif isinstance(each, types.StructType):
                    if each.cls not in [known.cls for known in sections]:
                        sections.append(each)
                    link = f" See [{each.cls.__name__}](#{each.cls.__name__.lower()})."
                    meaning += "" if link in meaning else link
            line = entry(
                field.encode_name, field.default, f"{'Required.' * field.required} {meaning}".strip()
            )
            if section.tag and line in described:
                shared.append(f"`{field.encode_name}`")
            else:
                described.add(line)
                yield line
        if shared:
            yield f"- As above: {', '.join(shared)}"


def pages() -> dict[Path, str]:
    """Give each page's text, with the part between its two markers generated."""
    lines = {"commands.md": commands(), "settings.md": variables(), "study-file.md": study_settings()}
    found = {}
    for name, generated in lines.items():
        before, after = re.split(r"(?s)<!-- generated -->.*<!-- end -->", (FOLDER / name).read_text("utf-8"))
        body = re.sub(r"\n{3,}", "\n\n", "\n".join(generated)).strip()
        found[FOLDER / name] = f"{before}<!-- generated -->\n\n{body}\n\n<!-- end -->{after}"
    return found


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
