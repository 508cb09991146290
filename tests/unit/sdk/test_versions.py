"""A system's default version follows its author's source, and nothing else."""

import sys
import tomllib
from importlib import invalidate_caches
from pkgutil import resolve_name

import pytest

from give._version import PLATFORM_PACKAGES
from give.worker import load_system
from give_agents import BASELINES
from tests.support.platform import ROOT

CLASS = "from give import NlgSystem\nclass Mine(NlgSystem):\n    pass\n"
ONE_FILE = {
    "plain": CLASS,
    "libraries": "import json, msgspec, yaml\nfrom give_agents import walls\nimport give_schemas.hunt\n"
    + CLASS,
    "baseline": "from give_agents.stepwise import Stepwise\nclass Mine(Stepwise):\n    pass\n",
    "optional": "try:\n    import absent_module\nexcept ImportError:\n    pass\n" + CLASS,
}
RELEASED = {
    "plain": "af9dfa1bc8d2",
    "libraries": "3c2893d9d91c",
    "baseline": "3ea9e5dcbc19",
    "optional": "b3764dd06793",
}
"""What release 0.1.0 gave for `ONE_FILE`."""
RELEASED_BASELINES = {
    "stepwise": "3a15484275e2",
    "landmark": "9856665079e1",
    "warmcold": "6be95982f29a",
    "wordgame": "9c84633e8c3d",
    "reflective": "87e862ea701e",
    "majority": "55113c6e71dd",
    "overlap": "be83c0e5ade4",
    "nli": "d05805a5bfec",
    "keywords": "3d8d15aafd96",
    "ngram": "989d4789eff0",
    "silent": "ef4550d47126",
    "random": "27efad0df302",
    "associative": "d57778680114",
    "seq2seq": "ef4b9f492a33",
}


@pytest.fixture
def version(tmp_path, monkeypatch):
    """Writes files, and returns the version that a new worker would announce."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def load(files, spec="mine.py:Mine"):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        invalidate_caches()
        before = set(sys.modules)
        try:
            return load_system(spec).version
        finally:
            for name in set(sys.modules) - before:
                if name.startswith(("my_", "give_hints")):
                    del sys.modules[name]

    return load


def test_one_file_has_its_released_version(version):
    assert {name: version({"mine.py": text}) for name, text in ONE_FILE.items()} == RELEASED


def test_the_baselines_have_their_released_versions():
    assert {name: resolve_name(BASELINES[name]).version for name in RELEASED_BASELINES} == RELEASED_BASELINES


@pytest.mark.parametrize(
    ("head", "others", "edited"),
    [
        ("import my_words", {}, "my_words.py"),
        ("import give_hints", {}, "give_hints.py"),
        ("from my_words import X", {}, "my_words.py"),
        ("def late():\n    import my_words", {}, "my_words.py"),
        ("import importlib\nimportlib.import_module('my_words')", {}, "my_words.py"),
        ("import my_a", {"my_a.py": "import my_b"}, "my_b.py"),
        ("import my_a", {"my_a.py": "import my_b, my_c", "my_b.py": "import my_a"}, "my_c.py"),
        ("from my_folder.deep import words", {}, "my_folder/deep/words.py"),
        ("import my_lib.a", {"my_lib/a.py": ""}, "my_lib/__init__.py"),
        ("import my_lib", {"my_lib/__init__.py": "from . import a"}, "my_lib/a.py"),
        ("import my_lib.a.b", {"my_lib/a/b.py": "from ..c import X"}, "my_lib/c.py"),
        ("import os, sys\nsys.path.append(os.path.abspath('shared'))\nimport my_far", {}, "shared/my_far.py"),
    ],
)
def test_editing_an_imported_module_changes_the_version(version, head, others, edited):
    first = version({"mine.py": f"{head}\n{CLASS}", edited: "X = 1\n", **others})
    assert version({edited: "X = 2\n"}) != first
    assert version({edited: "X = 1\r\n", "my_unused.py": "Y = 1"}) == first


def test_an_installed_system_follows_its_own_package_and_no_library(version, tmp_path):
    sys.path.append(str(tmp_path / "site-packages"))
    files = {
        "my_team/system.py": f"import my_library\nfrom .words import X\n{CLASS}",
        "my_team/__init__.py": "",
    }
    files |= {"my_team/words.py": "X = 1", "my_library.py": "X = 1"}
    spec = "my_team.system:Mine"
    first = version({f"site-packages/{name}": text for name, text in files.items()}, spec)
    assert version({"site-packages/my_library.py": "X = 2"}, spec) == first
    assert version({"site-packages/my_team/words.py": "X = 2"}, spec) != first


def test_every_package_of_the_platform_is_kept_out_of_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    assert set(project["tool"]["importlinter"]["root_packages"]) <= PLATFORM_PACKAGES
