"""Makes up JSON that is likely to fit a command's type."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from msgspec import inspect

TEXTS = ("yes", "the left one", "3", "", " ", "Übergröße 猫", "<b>\"'\n")
MAX_DEPTH = 6

_type_info = cache(inspect.type_info)


def fields(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Yield every value in some JSON, at any depth, with the name of the field that holds it."""
    yield name, value
    if isinstance(value, dict):
        for key, each in value.items():
            yield from fields(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from fields(each, name)


def random_value(kind: type, view: Any, random: Random) -> Any:
    """Make up a value of a type. Its texts and numbers often come from `view`, as a player's would."""
    seen = [value for _, value in fields(view)]

    def known(sort: type, otherwise: Any) -> Any:
        fitting = [value for value in seen if type(value) is sort] if random.random() < 0.6 else []
        return random.choice(fitting) if fitting else otherwise

    def make(info: inspect.Type, depth: int) -> Any:
        if depth > MAX_DEPTH:
            return None
        match info:
            case inspect.Metadata():
                return make(info.type, depth)
            case inspect.UnionType():
                return make(random.choice(info.types), depth)
            case inspect.StructType() | inspect.DataclassType() | inspect.TypedDictType():
                wanted = [each for each in info.fields if each.required or random.random() < 0.5]
                made = {each.encode_name: make(each.type, depth + 1) for each in wanted}
                tag_field = getattr(info, "tag_field", None)
                return made | {tag_field: getattr(info, "tag", None)} if tag_field else made
            case inspect.NamedTupleType():
                return [make(each.type, depth + 1) for each in info.fields]
            case inspect.TupleType():
                return [make(each, depth + 1) for each in info.item_types]
            case inspect.CollectionType():
                least = info.min_length or 0
                return [make(info.item_type, depth + 1) for _ in range(random.randint(least, least + 2))]
            case inspect.DictType():
                keys = [make(info.key_type, depth + 1) for _ in range(random.randint(0, 2))]
                return {key: make(info.value_type, depth + 1) for key in keys}
            case inspect.LiteralType():
                return random.choice(info.values)
            case inspect.EnumType():
                return random.choice([each.value for each in info.cls])
            case inspect.BoolType():
                return random.random() < 0.5
            case inspect.IntType() | inspect.FloatType():
                low = next((each for each in (info.ge, info.gt) if each is not None), -1)
                high = next((each for each in (info.le, info.lt) if each is not None), low + 101)
                number = random.choice([low, high, random.uniform(low, min(high, low + 10))])
                sort = int if isinstance(info, inspect.IntType) else float
                return known(sort, sort(number))
            case inspect.StrType() | inspect.AnyType():
                return known(str, random.choice(TEXTS))
        return None

    return make(_type_info(kind), 0)
