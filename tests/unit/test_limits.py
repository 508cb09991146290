"""The numbers in docs/reference/limits.md are those in the code, which each row names in a comment."""

import re
from contextlib import suppress
from functools import cache, reduce
from importlib import import_module
from itertools import chain, product
from typing import get_args, get_origin, get_type_hints

import pytest

from tests.support.wheel import ROOT

UNITS = {"MB": 10**6, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30, "minutes": 60, "days": 86_400}
LINES = (ROOT / "docs/reference/limits.md").read_text("utf-8").splitlines()
ROWS = [line.strip("| ").split(" | ") for line in LINES if re.match(r"\| (?!\*\*|what \|)", line)]


def stated(cell):
    found = re.findall(r"(\d+(?:,\d{3})*)(?: (\w+))?", cell)
    return [int(digits.replace(",", "")) * UNITS.get(unit, 1) for digits, unit in found]


@cache
def sources():
    """The text of each of the product's modules, by the module's name."""
    paths = [
        path
        for root in ("schemas", "sdk", "libs", "services/*")
        for path in ROOT.glob(f"{root}/give*/**/*.py")
    ]
    names = [re.search(r"(?:^|/)(give.*)\.py", path.relative_to(ROOT).as_posix())[1] for path in paths]
    return {name.replace("/", "."): path.read_text("utf-8") for name, path in zip(names, paths, strict=True)}


def in_code(word):
    """The numbers of each definition of a word: `CONSTANT`, `Class.field`, `name=Call` or `module:name`."""
    if "=" in word:
        calls = re.findall(word.replace("=", " ?= ?") + r"\((.*?)\)", "".join(sources().values()))
        return [[int(digits) for digits in re.findall(r"\d+", call)] for call in calls]
    place, _, name = word.rpartition(":")
    path = name.split(".")
    defines = re.compile(rf"^(?:class |(?:\w+, )*){path[0]}\b", re.MULTILINE)
    modules = [place] if place else [module for module, text in sources().items() if defines.search(text)]
    found = []
    for module in modules:
        with suppress(AttributeError, KeyError, TypeError):  # Something else has the same name.
            found.append(list(numbers(reduce(member, path, import_module(module.removesuffix(".__init__"))))))
    return found


def member(value, name):
    if isinstance(value, type) and name in getattr(value, "__struct_fields__", ()):
        return get_type_hints(value, include_extras=True)[name]
    return value[name] if isinstance(value, dict) else getattr(value, name)


def numbers(value):
    if get_origin(value):
        bounds = get_args(value)[1]
        return [bounds.max_length or bounds.le]
    if isinstance(value, dict | tuple):
        return value.values() if isinstance(value, dict) else value
    return [value() if callable(value) else value]


@pytest.mark.parametrize(("limit", "past_it"), [pytest.param(*row[1:], id=row[0]) for row in ROWS])
def test_a_row_gives_the_numbers_of_the_code(limit, past_it):
    [comment] = re.findall(r"\S <!-- (.+) -->", past_it)
    assert stated(limit) in [list(chain(*each)) for each in product(*map(in_code, comment.split()))]


def test_the_table_is_found_and_no_other_page_has_one():
    assert len(ROWS) > 50
    pages = [page for page in (ROOT / "docs").rglob("*.md") if page.name != "limits.md"]
    assert [page.name for page in pages if "## Limits\n\n|" in page.read_text("utf-8")] == []
