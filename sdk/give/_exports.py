"""Lets the SDK's modules offer names that belong to the built-in tasks, without importing those tasks."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_exports(module: str, names: Mapping[str, str]) -> Callable[[str], object]:
    """Make a module's `__getattr__`. `names` gives each source module's names, separated by spaces."""
    sources = {name: source for source, listed in names.items() for name in listed.split()}

    def load(name: str) -> object:
        if name not in sources:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        value = vars(sys.modules[module])[name] = getattr(import_module(sources[name]), name)
        return value

    vars(sys.modules[module])["__dir__"] = lambda: sorted({*vars(sys.modules[module]), *sources})
    return load
