"""Describes a struct as the fields of a form, for tasks that bring no page of their own."""

import msgspec
from msgspec import inspect

from give_schemas.task_pages import FormField

_BOUNDS = {"ge": "At least {}.", "gt": "Above {}.", "le": "At most {}.", "lt": "Below {}."}


def form_fields(struct: type) -> tuple[FormField, ...]:
    """List a struct's fields under their names in JSON. A list or a nested struct is typed in as JSON."""
    info = inspect.type_info(struct)
    return tuple(map(_field, info.fields)) if isinstance(info, inspect.StructType) else ()


def _field(field: inspect.Field) -> FormField:
    kind, remarks = _unwrap(field.type)
    default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    default = None if default in (msgspec.NODEFAULT, msgspec.UNSET) else msgspec.to_builtins(default)
    plain = FormField(field.encode_name, "json", field.required, default)
    match kind:
        case inspect.StrType(max_length=most):
            plain = msgspec.structs.replace(plain, kind="text")
            remarks += [f"At most {most:,} characters."] if most else []
        case inspect.IntType() | inspect.FloatType():
            plain = msgspec.structs.replace(plain, kind="number")
            bounds = ((words, getattr(kind, bound)) for bound, words in _BOUNDS.items())
            remarks += [words.format(value) for words, value in bounds if value is not None]
        case inspect.BoolType():
            plain = msgspec.structs.replace(plain, kind="switch")
        case inspect.LiteralType(values=values):
            plain = msgspec.structs.replace(plain, kind="choice", choices=values)
        case inspect.EnumType(cls=members):
            plain = msgspec.structs.replace(plain, kind="choice", choices=tuple(m.value for m in members))
    return msgspec.structs.replace(plain, help=" ".join(remarks))


def _unwrap(kind: inspect.Type) -> tuple[inspect.Type, list[str]]:
    """Take off `| None` and `Meta`, and return the type with its descriptions."""
    if isinstance(kind, inspect.Metadata):
        inner, remarks = _unwrap(kind.type)
        description = (kind.extra_json_schema or {}).get("description")
        return inner, [description, *remarks] if description else remarks
    if isinstance(kind, inspect.UnionType):
        others = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        if len(others) == 1:
            return _unwrap(others[0])
    return kind, []
