"""Warns of mistakes in a system's class that Python accepts, and that would go unnoticed."""

import inspect
import warnings
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from types import CodeType
from typing import Any

LIKENESS = 0.75
"""How much a name must resemble a callback's, by `difflib`."""


@cache
def warn_of_mistakes(system: type, callbacks: tuple[str, ...]) -> None:
    """Give each warning once for a class."""
    own = [
        base for base in system.__mro__[:-1] if _package(base) not in ("give", "give_tasks", "give_agents")
    ]
    for base, name, meant in _misspelt(system, own, (*callbacks, "prepare")):
        text = f"{base.__name__}.{name} is not a callback, and will not be called. Did you mean {meant}?"
        code = _code(vars(base)[name])
        assert code
        warnings.warn_explicit(text, UserWarning, code.co_filename, code.co_firstlineno)
    giver = next(base for base in system.__mro__ if "version" in vars(base))
    if system in own and _package(giver) == "give_agents":
        text = f"{system.__name__} has the version of {giver.__name__}, which your edits will not change."
        warnings.warn_explicit(f"{text} Set its `version`.", UserWarning, system.__name__, 1)


def _misspelt(system: type, own: Sequence[type], callbacks: Sequence[str]) -> Iterator[tuple[type, str, str]]:
    """Yield each method that looks like a callback and that no other method uses, with the name meant."""
    methods = [(base, name, _code(value)) for base in own for name, value in vars(base).items()]
    used = {name for _, _, code in methods if code for name in _names(code)}
    inherited = {name for base in system.__mro__ if base not in own for name in vars(base)}
    plain = {_plain(callback): callback for callback in callbacks}
    handlers = any(callback.startswith("handle_") for callback in callbacks)
    for base, name, code in methods:
        if code and not name.startswith("_") and name not in used | inherited:
            cutoff = 0.5 if handlers and name.startswith(("handle", "on_")) else LIKENESS
            for match in get_close_matches(_plain(name), plain, 1, cutoff):
                if plain[match] not in vars(base):
                    yield base, name, plain[match]


def _package(cls: type) -> str:
    return cls.__module__.partition(".")[0]


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


def _code(member: Any) -> CodeType | None:
    is_method = inspect.isfunction(member) or isinstance(member, classmethod | staticmethod)
    return getattr(inspect.unwrap(member), "__code__", None) if is_method else None


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
