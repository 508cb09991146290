"""Reads YAML into a typed structure, with errors that name the line."""

import difflib
import re
from typing import Any, Generic, TypeVar

import msgspec
import yaml

from give_schemas.errors import UserError

MAX_VALUES = 100_000
"""After aliases have been expanded."""
MAX_DEPTH = 20

T = TypeVar("T")
Trail = tuple[str | int, ...]


class Document(Generic[T]):
    """Every scalar is read as text and then converted to its field's type.

    So `No` stays the word where a choice is expected, and `007` or `1.10` stay as they were typed.
    """

    def __init__(self, text: str, source: str, kind: type[T]) -> None:
        self._source = source
        self._lines: dict[Trail, int] = {(): 1}
        self._count = 0
        try:
            root = yaml.compose(text, Loader=yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise UserError(f"{source}, line {line}: this is not valid YAML: {error.problem}") from None
        except (yaml.YAMLError, RecursionError) as error:
            raise UserError(f"{source}: this is not valid YAML: {str(error).splitlines()[0]}") from None
        if root is None:
            raise UserError(f"{source}: the file is empty")
        try:
            self.value: T = msgspec.convert(
                self._plain(root, (), [msgspec.inspect.type_info(kind)]), kind, strict=False
            )
        except msgspec.ValidationError as error:
            message, _, where = str(error).partition(" - at `$")
            trail = tuple(
                int(index) if index else key for key, index in re.findall(r"\.(\w+)|\[(\d+)]", where)
            )
            raise self.error(trail, _in_plain_words(message)) from None

    def error(self, trail: Trail, message: str) -> UserError:
        name = next((f"`{part}`: " for part in reversed(trail) if isinstance(part, str)), "")
        while trail not in self._lines:
            trail = trail[:-1]
        return UserError(f"{self._source}, line {self._lines[trail]}: {name}{message}")

    def _plain(self, node: yaml.Node, trail: Trail, kinds: list[msgspec.inspect.Type]) -> Any:
        self._lines.setdefault(trail, node.start_mark.line + 1)
        self._count += 1
        if self._count > MAX_VALUES or len(trail) > MAX_DEPTH:
            raise self.error(
                trail, f"a file may hold {MAX_VALUES:,} values, nested {MAX_DEPTH} deep, at most"
            )
        kinds = [each for kind in kinds for each in _alternatives(kind)]
        if isinstance(node, yaml.SequenceNode):
            inner = [kind.item_type for kind in kinds if isinstance(kind, msgspec.inspect.CollectionType)]
            return [self._plain(item, (*trail, index), inner) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, trail, kinds)
        if not node.value.isascii() and re.search("[\ud800-\udfff]", node.value):
            raise self.error(trail, "this escape is half of a character")
        if any(isinstance(kind, msgspec.inspect.BoolType) for kind in kinds):
            return {"yes": True, "on": True, "no": False, "off": False}.get(node.value.lower(), node.value)
        return node.value

    def _mapping(
        self, node: yaml.MappingNode, trail: Trail, kinds: list[msgspec.inspect.Type]
    ) -> dict[str, Any]:
        structs = [kind for kind in kinds if isinstance(kind, msgspec.inspect.StructType)]
        fields = [field for struct in structs for field in struct.fields]
        known = {field.encode_name for field in fields} | {struct.tag_field or "" for struct in structs}
        values = [kind.value_type for kind in kinds if isinstance(kind, msgspec.inspect.DictType)]
        result: dict[str, Any] = {}
        seen = set()
        for key, value in node.value:
            name = str(key.value)[:200]
            self._lines[(*trail, name)] = key.start_mark.line + 1
            if name in seen:
                raise self.error((*trail, name), "this is given twice")
            seen.add(name)
            if structs and name not in known:
                close = difflib.get_close_matches(name.lower(), known, 1)
                hint = (
                    f"did you mean `{close[0]}`?"
                    if close
                    else f"use one of {', '.join(sorted(known - {''}))}"
                )
                raise self.error((*trail, name), f"there is no such setting; {hint}")
            if not (
                isinstance(value, yaml.ScalarNode) and not value.style and value.value in ("", "~", "null")
            ):
                inner = values + [field.type for field in fields if field.encode_name == name]
                result[name] = self._plain(value, (*trail, name), inner)
        return result


def _alternatives(kind: msgspec.inspect.Type) -> list[msgspec.inspect.Type]:
    if isinstance(kind, msgspec.inspect.UnionType):
        return [each for inner in kind.types for each in _alternatives(inner)]
    return _alternatives(kind.type) if isinstance(kind, msgspec.inspect.Metadata) else [kind]


def _in_plain_words(message: str) -> str:
    if "matching regex" in message:
        return "a name has up to 48 letters, digits, `-` and `_`, and no spaces"
    words = {"array": "a list", "object": "a set of `key: value` lines", "str": "text", "float": "a number"}
    words |= {"int": "a whole number", "bool": "true or false"}
    message = re.sub(r"`(\w+)`", lambda found: words.get(found[1], found[0]), message)
    message = re.sub(r"Object missing required field (.+)", r"\1 is missing", message)
    return message[0].lower() + message[1:].replace("enum ", "")


def dump(value: object) -> str:
    return yaml.safe_dump(
        msgspec.json.decode(msgspec.json.encode(value)), sort_keys=False, allow_unicode=True
    )
