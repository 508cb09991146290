"""Turns types and signatures into plain facts, and says which facts a later version has broken.

A surface maps the name of each thing to its facts. A member's name is its owner's, then ` > `, then its own.

| fact | may later |
|---|---|
| `choices` | gain members |
| `limits` | loosen or go |
| `required` | go. It may not appear, not even on a new member of an old owner |
| any other | not change |
"""

import enum
import inspect
import re
import types
import typing
from pathlib import PurePath

import msgspec

LOWER, UPPER = ("ge", "gt", "min_length"), ("le", "lt", "max_length")
RELEASED_AS = {"EndLost": "Bury"}
"""Classes that have been renamed. The released name stays as an alias."""


def breaches(old, new):
    found = [f"{name} is gone" for name in old if name not in new and _owner(name) in ("", *new)]
    for name, now in new.items():
        was = old.get(name)
        if now.get("required") and (_owner(name) in old if was is None else not was.get("required")):
            found.append(f"{name} is newly required")
        if was is not None:
            found += [f"{name}: {change}" for change in _changes(was, now)]
    return found


def _owner(name):
    return name.rpartition(" > ")[0]


def _opened(was, now):
    """Whether a closed list of names has become any name, which adds values and takes none away."""
    names = was.get("choices", ())
    listed = names and all(name.endswith("'") for name in names) and not now.get("choices")
    return listed and now.get("type") == sorted(
        {*was["type"], *(name.partition("'")[0] + "str" for name in names)}
    )


def _changes(was, now):
    if "type" in was and _opened(was, now):
        was = was | {"choices": (), "type": now["type"], "limits": now.get("limits", {})}
    for choice in sorted(set(was.get("choices", ())) - set(now.get("choices", ()))):
        yield f"{choice} is gone"
    for limit, value in now.get("limits", {}).items():
        before, kind = was.get("limits", {}).get(limit), limit.rpartition(" ")[2]
        if before is None or (
            value > before if kind in LOWER else value < before if kind in UPPER else value != before
        ):
            yield f"the limit {limit} was {before}, and is {value}"
    for fact in sorted(was.keys() - {"choices", "limits", "required"}):
        if was[fact] != now.get(fact):
            yield f"its {fact} was {was[fact]}, and is {now.get(fact)}"


class Surface(dict):
    """Every struct that a described type mentions is described too."""

    def typed(self, annotation, *, widens=False):
        """A type may gain literal values and tagged messages; one that `widens` may gain any alternative."""
        fixed, choices, limits = set(), set(), {}

        def visit(kind, place):
            origin, arguments = typing.get_origin(kind), typing.get_args(kind)
            if origin is typing.Annotated:
                for meta in arguments[1:]:
                    for name in (*LOWER, *UPPER, "pattern") if isinstance(meta, msgspec.Meta) else ():
                        if (value := getattr(meta, name)) is not None:
                            limits[f"{place}{_name(arguments[0])} {name}"] = value
                visit(arguments[0], place)
            elif origin in (typing.Union, types.UnionType, typing.ClassVar):
                for each in arguments:
                    visit(each, place)
            elif origin is typing.Literal:
                choices.update(f"{place}{value!r}" for value in arguments)
            elif isinstance(kind, list):  # A callable's arguments
                for index, each in enumerate(kind):
                    visit(each, f"{place}({index}) ")
            else:
                tagged = self._is_struct(origin or kind) and self.struct(origin or kind)["tag"]
                (choices if widens or tagged else fixed).add(place + _name(kind))
                for index, each in enumerate(arguments):
                    if each is not ...:
                        visit(each, f"{place}{_name(kind)}[{index}] ")

        visit(annotation, "")
        facts = {"choices": sorted(choices), "limits": limits}
        return ({} if widens else {"type": sorted(fixed)}) | {k: v for k, v in facts.items() if v}

    @staticmethod
    def _is_struct(kind):
        return isinstance(kind, type) and issubclass(kind, msgspec.Struct)

    def struct(self, kind):
        package, _, module = kind.__module__.partition(".")
        package = "give" if package == "give_tasks" else package  # The SDK offers the tasks' classes.
        name = f"schema {module if package == 'give_schemas' else package}.{_name(kind)}"
        if name not in self:
            config = kind.__struct_config__
            self[name] = {"tag": config.tag and [config.tag_field, config.tag], "array": config.array_like}
            for field in msgspec.structs.fields(kind):
                default = field.default_factory() if callable(field.default_factory) else field.default
                self[f"{name} > {field.encode_name}"] = self.typed(field.type) | need(field.required, default)
        return self[name]

    def function(self, name, function, *, method=False):
        signature = inspect.signature(function)
        hints = annotations(function.__init__ if inspect.isclass(function) else function)
        self[name] = {"async": inspect.iscoroutinefunction(function)}
        if not inspect.isclass(function):
            self[name] |= self.typed(hints.get("return", typing.Any))
        for index, each in enumerate(list(signature.parameters.values())[method:]):
            hint = annotations(function).get(each.name) if inspect.isclass(function) else None
            facts = self.typed(hints.get(each.name, hint or each.annotation), widens=True)
            if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
                facts["position"] = index
            if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
                facts["keyword"] = True
            if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
                facts |= need(each.default is each.empty, each.default)
            self[f"{name} > {each.name}"] = facts


def annotations(thing):
    try:
        return typing.get_type_hints(thing, include_extras=True)
    except NameError:  # It names what is imported only for type checking.
        return dict(getattr(thing, "__annotations__", {}))


def need(required, default):
    return {"required": True} if required else {"default": _plain(default)}


def _plain(value):
    if isinstance(value, msgspec.Struct):
        # Only what departs from the struct's own defaults, so that it may gain fields.
        fields = msgspec.structs.fields(value)
        own = {f.name: getattr(value, f.name) for f in fields if getattr(value, f.name) != f.default}
        return f"{type(value).__name__}{ {name: _plain(each) for name, each in own.items() if each != {}} }"
    if isinstance(value, msgspec.Raw):
        return bytes(value).decode()
    if isinstance(value, PurePath | enum.Enum):
        return str(value)
    if isinstance(value, float) and value.is_integer():
        return repr(int(value))
    return re.sub(r" at 0x\w+", "", repr(value))


def _name(kind):
    kind = typing.get_origin(kind) or kind
    if kind is None or kind is types.NoneType:
        return "None"
    name = kind if isinstance(kind, str) else getattr(kind, "__name__", None) or repr(kind)
    if name in RELEASED_AS and getattr(inspect.getmodule(kind), RELEASED_AS[name], None) is kind:
        return RELEASED_AS[name]
    return name
