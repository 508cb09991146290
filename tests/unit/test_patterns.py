"""A text that breaks one of the schemas' regular expressions is explained in words."""

import pkgutil
from importlib import import_module
from typing import Annotated

import msgspec
import pytest

import give_schemas
from give_nlg_gateway.codec import JSON, ProtocolError
from give_schemas.errors import UserError
from give_schemas.patterns import in_words
from give_studies.studyfile import parse_study


def patterns(kind, seen):
    if isinstance(kind, tuple):
        for each in kind:
            yield from patterns(each, seen)
    elif isinstance(kind, msgspec.Struct) and id(kind) not in seen:
        seen[id(kind)] = kind
        if isinstance(kind, msgspec.inspect.StrType) and kind.pattern:
            yield kind.pattern
        yield from patterns(msgspec.structs.astuple(kind), seen)


def test_every_pattern_in_the_schemas_has_words():
    modules = [import_module(f"give_schemas.{m.name}") for m in pkgutil.iter_modules(give_schemas.__path__)]
    things = [thing for module in modules for thing in vars(module).values()]
    structs = {thing for thing in things if isinstance(thing, type) and issubclass(thing, msgspec.Struct)}
    found = set(patterns(msgspec.inspect.multi_type_info(structs - {msgspec.Struct}), {}))
    assert len(found) >= 4
    for pattern in found:
        with pytest.raises(msgspec.ValidationError) as caught:
            msgspec.convert("a b", Annotated[str, msgspec.Meta(pattern=pattern)])
        assert "regex" not in in_words(caught.value)


def test_a_study_file_and_a_worker_are_told_the_rule():
    with pytest.raises(UserError, match=r"line 1: `id`: use up to 48 letters.*no spaces"):
        parse_study("id: my study\ntitle: T")
    with pytest.raises(ProtocolError, match=r"no spaces.*\$\.system"):
        JSON.message(msgspec.Raw(b'{"type": "hello", "system": "my bot"}'))
