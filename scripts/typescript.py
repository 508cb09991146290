"""Translate a module of give_schemas into TypeScript: its structs, its type aliases and its constants.

The types say what is written, so a field with a default is optional only where its struct omits defaults.
JSON Schema says what is accepted, and has neither the aliases nor the constants, so it is not the source.
"""

import ast
import inspect
from types import ModuleType, NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

PRIMITIVES: dict[Any, str] = {
    str: "string",
    bytes: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "unknown",
    msgspec.Raw: "unknown",
    msgspec.UnsetType: "undefined",
}


def literal(value: Any) -> str:
    return msgspec.json.encode(value).decode()


def assigned(module: ModuleType) -> dict[str, Any]:
    """The public names that a module defines itself, with their values."""
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                names.append(name)
            case ast.Assign([ast.Tuple(targets)]):
                names += [each.id for each in targets if isinstance(each, ast.Name)]
    return {name: getattr(module, name) for name in names if not name.startswith("_")}


def is_alias(value: Any) -> bool:
    return get_origin(value) in (Literal, Union, UnionType, tuple)


def is_struct(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, msgspec.Struct)


class Translator:
    """Writes one module. `descriptions` has the fields' docstrings, by module, class and field."""

    def __init__(self, module: ModuleType, descriptions: dict[tuple[str, str, str], str]) -> None:
        self.module = module
        self.descriptions = descriptions
        self.imports: set[str] = set()
        self.own = assigned(module)

    def text(self) -> str:
        parts = [part for name, value in self.own.items() if (part := self.declaration(name, value))]
        head = f"// Generated from {self.module.__name__} by `make schemas`. Do not edit.\n"
        imports = "".join(f'import type * as {name} from "./{name}";\n' for name in sorted(self.imports))
        return "\n".join([head + imports, *parts]) if parts else ""

    def declaration(self, name: str, value: Any) -> str:
        if is_struct(value) and value.__name__ == name:
            return self.interface(value)
        if is_struct(value) or is_alias(value) or value is str:
            return f"export type {name} = {self.type(value, named=False)};\n"
        is_words = isinstance(value, tuple) and all(isinstance(each, str) for each in value)
        if name.isupper() and (is_words or isinstance(value, str | int | float | msgspec.Struct)):
            return f"export const {name} = {literal(value)};\n"
        return ""

    def interface(self, struct: Any) -> str:
        config = struct.__struct_config__
        lines = [f"  {config.tag_field}: {literal(config.tag)};"] if config.tag_field else []
        for field in msgspec.structs.fields(struct):
            keys = ((base.__module__, base.__name__, field.name) for base in struct.__mro__)
            if about := next(filter(None, map(self.descriptions.get, keys)), None):
                lines.append(f"  {comment(about)}")
            optional = not field.required and (config.omit_defaults or field.default is msgspec.UNSET)
            lines.append(f"  {field.encode_name}{'?' * optional}: {self.type(field.type)};")
        about = f"{comment(struct.__doc__)}\n" if struct.__doc__ else ""
        return "\n".join([f"{about}export interface {struct.__name__} {{", *lines, "}\n"])

    def reference(self, module: str, name: str) -> str:
        if module == self.module.__name__:
            return name
        self.imports.add(short := module.rpartition(".")[2])
        return f"{short}.{name}"

    def alias(self, kind: Any) -> str | None:
        """The name under which this module defines or imports a type alias."""
        for name, value in vars(self.module).items():
            if is_alias(value) and value == kind and not name.startswith("_"):
                if name in self.own:
                    return name
                for node in ast.parse(inspect.getsource(self.module)).body:
                    if isinstance(node, ast.ImportFrom) and name in (each.name for each in node.names):
                        return self.reference(node.module or "", name)
        return None

    def type(self, kind: Any, named: bool = True) -> str:
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.type(arguments[0])
        if named and is_alias(kind) and (name := self.alias(kind)):
            return name
        if origin is Literal:
            return " | ".join(map(literal, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type, arguments)))
        if origin is dict:
            key, value = map(self.type, arguments)
            return f"{{ [key: string]: {value} }}" if key == "string" else f"{{ [key in {key}]?: {value} }}"
        if origin is tuple and ... not in arguments:
            return f"readonly [{', '.join(map(self.type, arguments))}]"
        if origin in (tuple, list, set, frozenset):
            item = self.type(arguments[0])
            return f"({item})[]" if " " in item else f"{item}[]"
        if is_struct(struct := origin or kind):
            return self.reference(struct.__module__, struct.__name__)
        if isinstance(kind, TypeVar):
            return "unknown"
        if kind not in PRIMITIVES:
            raise TypeError(f"{self.module.__name__} uses {kind!r}, which has no TypeScript form here")
        return PRIMITIVES[kind]


def comment(text: str) -> str:
    return f"/** {' '.join(text.split()).replace('*/', '* /')} */"
