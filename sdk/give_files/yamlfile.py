"""Reads YAML into a typed structure, with errors that name the line."""

import difflib
import math
import re
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import msgspec
import yaml

from give_files.text import CONTROL
from give_schemas.errors import FieldError, UserError, later_format
from give_schemas.patterns import in_words

MAX_VALUES = 20_000
MAX_CHARS = 4_000_000
"""Both are counted with aliases expanded."""
MAX_DEPTH = 20

_TOO_MUCH = (
    f"a file may hold {MAX_VALUES:,} values of {MAX_CHARS:,} characters in all, "
    f"nested {MAX_DEPTH} deep, at most"
)
_NULL = ("", "~", "null")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_CURLY_QUOTED = re.compile(r"[“„][^“”]*[“”]?|‘[^’]*’?")

T = TypeVar("T")
FieldPath = tuple[str | int, ...]


class LineError(FieldError):
    """A mistake at a line of a YAML file.

    Its message names the file and the line; `reason` is the cause alone, for a form.
    """

    def __init__(self, path: FieldPath, place: str, reason: str) -> None:
        super().__init__(path, place + reason)
        self.reason = reason


class Document(Generic[T]):
    """Every scalar is read as text and then converted to its field's type.

    So `No` stays the word where a choice is expected, and `007` or `1.10` stay as they were typed.
    """

    def __init__(self, text: str, source: str, kind: type[T]) -> None:
        self._source = source
        self._lines: dict[FieldPath, int] = {(): 1}
        self._count = self._chars = 0
        root = _compose(text, source)
        if root is None:
            raise UserError(f"{source}: the file is empty")
        try:
            value = msgspec.convert(
                self._plain(root, (), [msgspec.inspect.type_info(kind)]), kind, strict=False
            )
        except msgspec.ValidationError as error:
            message, _, where = str(error).partition(" - at `$")
            path = tuple(
                int(index) if index else key for key, index in re.findall(r"\.(\w+)|\[(\d+)]", where)
            )
            raise self.error(path, _in_plain_words(message)) from None
        # Once more, so that a default of 1 and a written 1.0 are stored alike.
        self.value: T = msgspec.convert(msgspec.to_builtins(value), kind)

    def error(self, path: FieldPath, message: str) -> UserError:
        name = next((f"`{part}`: " for part in reversed(path) if isinstance(part, str)), "")
        written = path
        while written not in self._lines:
            written = written[:-1]
        return LineError(path, f"{self._source}, line {self._lines[written]}: {name}", message)

    def _plain(self, node: yaml.Node, path: FieldPath, kinds: list[msgspec.inspect.Type]) -> Any:
        self._lines.setdefault(path, node.start_mark.line + 1)
        self._count += 1
        self._chars += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        if self._count > MAX_VALUES or self._chars > MAX_CHARS or len(path) > MAX_DEPTH:
            raise self.error(path, _TOO_MUCH)
        kinds = [each for kind in kinds for each in _alternatives(kind)]
        if isinstance(node, yaml.SequenceNode):
            inner = [kind.item_type for kind in kinds if isinstance(kind, msgspec.inspect.CollectionType)]
            inner = kinds if _is_free(kinds) else inner
            return [self._plain(item, (*path, index), inner) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, path, kinds)
        assert isinstance(node, yaml.ScalarNode)
        text = self._text(node, path)
        return (
            self._free(text, path) if _is_free(kinds) and not node.style else self._scalar(text, path, kinds)
        )

    def _check_format(self, node: yaml.MappingNode, fields: list[msgspec.inspect.Field]) -> None:
        """A later format is named as the cause, and not the first setting that is new in it."""
        kind = next((field.type for field in fields if field.encode_name == "format"), None)
        if not (isinstance(kind, msgspec.inspect.IntType) and kind.le):
            return
        for key, value in node.value:
            text = value.value if key.value == "format" and isinstance(value, yaml.ScalarNode) else ""
            if re.fullmatch("[0-9]{1,9}", text) and int(text) > kind.le:
                self._lines["format",] = key.start_mark.line + 1
                raise self.error(("format",), later_format(int(text), kind.le))

    def _text(self, node: yaml.ScalarNode, path: FieldPath) -> str:
        text: str = node.value
        if not node.style and _CURLY_QUOTED.fullmatch(text):
            cause = 'curly quotation marks do not quote: write "text", or "“text”" to keep them'
            raise self.error(path, cause)
        if control := CONTROL.search(text):
            raise self.error(path, f"this is not text (it has the control code {control[0]!r})")
        try:  # JSON writes some characters as a pair of escapes.
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise self.error(path, "this escape is half of a character") from None

    def _free(self, text: str, path: FieldPath) -> str | float | None:
        """Where any JSON may stand, an unquoted value is what it looks like."""
        if not _NUMBER.fullmatch(text):
            return None if text in _NULL else {"true": True, "false": False}.get(text.lower(), text)
        if len(text) > 40 or not _finite(text):
            raise self.error(path, "number out of range")
        return int(text) if text.lstrip("+-").isdigit() else float(text)

    def _scalar(self, text: str, path: FieldPath, kinds: list[msgspec.inspect.Type]) -> str | bool:
        match kinds:
            case [msgspec.inspect.IntType()] if not _finite(text) or re.fullmatch(r"\d+\.000", text):
                raise self.error(path, f"expected a whole number, such as 1000, got {text[:60]!r}")
            case [msgspec.inspect.BoolType()]:
                return {"yes": True, "on": True, "no": False, "off": False}.get(text.lower(), text)
            case [msgspec.inspect.LiteralType(values=values)] if text not in map(str, values):
                raise self.error(path, f"{text[:60]!r} is unknown; {_hint(text, map(str, values))}")
            case [msgspec.inspect.FloatType()] if not _finite(text):
                raise self.error(path, f"expected a number, got {text[:60]!r}")
        return text

    def _mapping(
        self, node: yaml.MappingNode, path: FieldPath, kinds: list[msgspec.inspect.Type]
    ) -> dict[str, Any]:
        structs = [kind for kind in kinds if isinstance(kind, msgspec.inspect.StructType)]
        fields = [field for struct in structs for field in struct.fields]
        known = {field.encode_name for field in fields} | {struct.tag_field or "" for struct in structs}
        values = [kind.value_type for kind in kinds if isinstance(kind, msgspec.inspect.DictType)]
        values = kinds if _is_free(kinds) else values
        result: dict[str, Any] = {}
        seen = set()
        if not path:
            self._check_format(node, fields)
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or len(key.value) > 200:
                raise self.error(path, "what stands before a colon must be a short name")
            name = self._text(key, path)
            self._lines[(*path, name)] = key.start_mark.line + 1
            if name in seen:
                raise self.error((*path, name), "this is given twice")
            seen.add(name)
            if structs and name not in known:
                raise self.error((*path, name), f"there is no such setting; {_hint(name, known - {''})}")
            blank = isinstance(value, yaml.ScalarNode) and not value.style and value.value in _NULL
            self._count += blank
            if not blank or _is_free(values):
                inner = values + [field.type for field in fields if field.encode_name == name]
                if tags := tuple(str(struct.tag) for struct in structs if struct.tag_field == name):
                    inner = [msgspec.inspect.LiteralType(tags)]
                result[name] = self._plain(value, (*path, name), inner)
        return result


class _Loader(yaml.BaseLoader):
    """Stops reading at the limit, since PyYAML takes many seconds over megabytes of small values."""

    def __init__(self, text: str, source: str) -> None:
        super().__init__(text)
        self._source = source
        self._nodes = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        self._nodes += 1
        if self._nodes > 2 * MAX_VALUES:  # Keys are nodes too.
            raise UserError(f"{self._source}, line {self.line + 1}: {_TOO_MUCH}")
        return super().compose_node(parent, index)


def _compose(text: str, source: str) -> yaml.Node | None:
    try:
        loader = _Loader(text, source)
    except yaml.reader.ReaderError as error:
        line, problem = text.count("\n", 0, error.position), f"it has the code U+{error.character:04X}"
    else:
        try:
            return loader.get_single_node()
        except yaml.MarkedYAMLError as error:
            line, problem = (error.problem_mark or loader).line, str(error.problem)
            if error.context and error.context_mark and error.context_mark.line != line:
                problem += f" ({error.context}, from line {error.context_mark.line + 1})"
            problem += _advice(problem, text.split("\n")[max(0, line - 1) : line + 1])
        except RecursionError:
            line, problem = loader.line, "it is nested too deeply"
        except (ValueError, OverflowError):
            line, problem = loader.line, "a number or an escape is out of range"
    raise UserError(f"{source}, line {line + 1}: this is not valid YAML: {problem}")


def _advice(problem: str, nearby: list[str]) -> str:
    if "'\\t'" in problem:
        return "; use spaces, not tabs"
    if any(re.search(r"(^ *|[:-])\xa0", line) for line in nearby):
        return "; here or on the line above is a no-break space, which must be an ordinary one"
    if problem.endswith("but got '?'"):
        return "; within brackets, put text that has a question mark in quotes"
    if problem.startswith("mapping values"):
        return "; check the indentation, and put text that has a colon in quotes"
    return ""


def _hint(word: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    close = difflib.get_close_matches(word[:60].lower(), choices, 1)
    return f"did you mean `{close[0]}`?" if close else f"use one of {', '.join(choices)}"


def _finite(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False


def _is_free(kinds: list[msgspec.inspect.Type]) -> bool:
    return any(isinstance(kind, msgspec.inspect.AnyType) for kind in kinds)


def _alternatives(kind: msgspec.inspect.Type) -> list[msgspec.inspect.Type]:
    if isinstance(kind, msgspec.inspect.NoneType):
        return []
    if isinstance(kind, msgspec.inspect.UnionType):
        return [each for inner in kind.types for each in _alternatives(inner)]
    return _alternatives(kind.type) if isinstance(kind, msgspec.inspect.Metadata) else [kind]


def _in_plain_words(message: str) -> str:
    if "matching regex" in message:
        return in_words(message)
    if size := re.fullmatch(r"Expected `(array|str)` of length ([<>])= (\d+)", message):
        unit = "entries" if size[1] == "array" else "characters"
        if size.group(2, 3) == (">", "1"):
            return "this may not be empty"
        return f"this must have at {'least' if size[2] == '>' else 'most'} {int(size[3]):,} {unit}"
    words = {"array": "a list", "object": "a set of `key: value` lines", "str": "text", "float": "a number"}
    words |= {"int": "a whole number", "bool": "true or false"}
    message = re.sub(
        r"`([\w |]+)`",
        lambda found: " or ".join(words.get(each, f"`{each}`") for each in found[1].split(" | ")),
        message.replace(" | null`", "`"),
    )
    message = re.sub(r"Object missing required field (.+)", r"\1 is missing", message)
    return message[0].lower() + message[1:].replace("enum ", "")


class _Dumper(yaml.SafeDumper):
    def text(self, text: str) -> yaml.Node:
        # Outside double quotes, PyYAML does not read Unicode's line breaks back as they were.
        style = '"' if re.search("[\x85\u2028\u2029]", text) else "|" if "\n" in text else None
        if _NUMBER.fullmatch(text) or _CURLY_QUOTED.fullmatch(text) or text.lower() in ("true", "false"):
            style = style or "'"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def number(self, number: float) -> yaml.Node:
        whole = number.is_integer() and abs(number) < 1e15
        return self.represent_int(int(number)) if whole else self.represent_float(number)


_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_representer(float, _Dumper.number)


def dump(value: object) -> str:
    """YAML that `Document` reads back as the same value."""
    plain = msgspec.json.decode(msgspec.json.encode(value))
    return yaml.dump(plain, Dumper=_Dumper, sort_keys=False, allow_unicode=True)
