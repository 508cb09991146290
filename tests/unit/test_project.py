"""The checks that guard the project can fail, and its pins work on anybody's machine."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.wheel import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
CONTRACTS = PROJECT["tool"]["importlinter"]
BREACHES = {
    "Services never import each other": ("give_world", "give_logger"),
    "Packages import downwards only": ("give_runtime", "give_matchmaker"),
    "No package has an import circle": ("give", "give._private"),
    "Schemas and rules do no I/O and read no clock": ("give_core", "time"),
    "Only the SDK imports its private modules": ("give_cli", "give._private"),
    "Agents use the public SDK alone": ("give_agents", "give._private"),
}


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert [pin for pin in pins if pin.url or not str(pin.specifier).startswith("==")] == []
    versions = {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in pins}
    project = PROJECT["project"]
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]):
        version = versions.get(canonicalize_name(wanted.name))
        assert version and version in wanted.specifier, f"Run `make constraints` for {wanted}"


def test_the_pins_name_no_registry():
    assert "://" not in (ROOT / "constraints.txt").read_text()
    for folder in ("web", "examples/js-worker"):
        locked = json.loads((ROOT / folder / "package-lock.json").read_text())["packages"]
        assert [name for name, package in locked.items() if "resolved" in package] == []


def test_the_import_rules_cover_every_package_of_the_wheel():
    packages = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    assert sorted(Path(package).name for package in packages) == sorted(CONTRACTS["root_packages"])


@pytest.mark.parametrize("contract", [contract["name"] for contract in CONTRACTS["contracts"]])
def test_each_import_rule_catches_a_breach(contract, tmp_path):
    rules = re.sub(r"(?m)^ignored_imports = .*", "", (ROOT / "pyproject.toml").read_text())
    (tmp_path / "pyproject.toml").write_text(rules)
    for package in CONTRACTS["root_packages"]:
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").touch()
    (tmp_path / "give/_private.py").write_text("import give.breach\n")
    importer, imported = BREACHES[contract]
    (tmp_path / importer / "breach.py").write_text(f"import {imported}\n")

    linter = Path(sys.executable).with_name("lint-imports")
    result = subprocess.run([linter, "--no-cache"], cwd=tmp_path, capture_output=True, text=True)

    assert result.returncode == 1
    assert f"{contract} BROKEN" in result.stdout


@pytest.mark.parametrize(
    ("ci", "status", "notice"),
    [("", 0, r"INCOMPLETE RUN: 1 LEFT OUT.*no browser"), ("true", 1, r"no test may be left out.*no browser")],
)
def test_a_missing_browser_is_announced_and_fails_under_ci(ci, status, notice, tmp_path):
    (tmp_path / "test_page.py").write_text("async def test_page(browser): ...\n")
    plugins = ("-p", "tests.conftest", "-p", "tests.browser.conftest", "-o", "asyncio_mode=auto")
    env = os.environ | {"CI": ci, "CHROMIUM_PATH": str(tmp_path / "absent"), "PYTHONPATH": str(ROOT)}

    command = [sys.executable, "-m", "pytest", *plugins]
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    assert result.returncode == status, result.stdout
    assert re.search(notice, result.stdout, re.DOTALL), result.stdout
