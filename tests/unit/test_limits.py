"""The numbers in docs/limits.md are those in the code, which each row names in a comment."""

import inspect
import re
from importlib import import_module
from typing import get_args, get_origin, get_type_hints

import pytest

from tests.support.wheel import ROOT

UNITS = {"MB": 10**6, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30, "minutes": 60, "days": 86_400}
LINES = (ROOT / "docs/limits.md").read_text("utf-8").splitlines()
ROWS = [line.strip("| ").split(" | ") for line in LINES if re.match(r"\| (?!\*\*|what \|)", line)]


def stated(cell):
    found = re.findall(r"(\d+(?:,\d{3})*)(?: (\w+))?", cell)
    return [int(digits.replace(",", "")) * UNITS.get(unit, 1) for digits, unit in found]


def in_code(comment):
    """`module:A B.c` names a constant and a field of one module. `name=Call` is a call's numbers."""
    for word in comment.split():
        place, _, name = word.rpartition(":")
        if place:
            module = import_module(place)
        if "=" in name:
            call = re.search(name.replace("=", " ?= ?") + r"\((.*?)\)", inspect.getsource(module))
            yield from map(int, re.findall(r"\d+", call[1]))
            continue
        value = module
        for part in name.split("."):
            value = member(value, part)
        yield from numbers(value)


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
    assert stated(limit) == list(in_code(comment))


def test_the_table_is_found_and_no_other_page_has_one():
    assert len(ROWS) > 50
    pages = [page for page in (ROOT / "docs").rglob("*.md") if page.name != "limits.md"]
    assert [page.name for page in pages if "## Limits\n\n|" in page.read_text("utf-8")] == []
