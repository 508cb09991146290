"""Whatever a page shows can be typed, loaded or followed, and the lists agree with the code."""

import inspect
import re
import runpy

import pytest
import yaml

from give._system import System, check_system
from give_studies.studyfile import read_study
from tests.manual import cli
from tests.manual.pages import DOCS, GUIDES, PAGES, name, read
from tests.support.wheel import ROOT

every_page = pytest.mark.parametrize("path", PAGES, ids=name)
SOURCES = ("schemas", "libs", "sdk", "services")


def pages_with(language, *elsewhere):
    """Apart from the guides, whose samples are run by test_guides.py."""
    found = [path for path in PAGES if path not in GUIDES and read(path).samples(language)]
    found = [path for path in found if path.name not in elsewhere]
    return pytest.mark.parametrize("path", found, ids=name)


def lines_of(path):
    """A guide's own task is not installed here, and test_guides.py runs its commands."""
    lines = [command for block in read(path).samples("sh") for command in block.commands]
    return [line.replace("task run riddle", "task run reference") for line in lines]


@every_page
def test_links_lead_somewhere(path):
    for link in read(path).links:
        if "://" not in link:
            file, _, anchor = link.partition("#")
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), link
            assert not anchor or anchor in read(target).anchors, link
    for span in read(path).spans:
        if re.fullmatch(rf"({'|'.join(SOURCES)}|web/src|examples|tests|scripts|benchmarks)/[\w/.-]+", span):
            assert (ROOT / span).exists(), span


def test_the_index_has_every_page():
    linked = {(DOCS / link).resolve() for link in read(DOCS / "README.md").links}
    pages, menu = set(DOCS.glob("*/*.md")), (ROOT / "mkdocs.yml").read_text()
    assert pages - linked == set()
    assert {DOCS / each for each in re.findall(r"- (\S+\.md)", menu)} == pages


@every_page
def test_commands_parse(path):
    for line in lines_of(path):
        for arguments in cli.calls(line):
            cli.parse(arguments)
    for span in read(path).spans:
        for arguments in cli.calls(span):
            cli.recognise(arguments)


@pytest.mark.parametrize("line", ["give simulat", "give study lanch x", "give report --htm x"])
@pytest.mark.parametrize("check", [cli.parse, cli.recognise])
def test_a_wrong_command_is_noticed(line, check):
    (arguments,) = cli.calls(f"A=give docker compose exec console {line} > out")
    with pytest.raises(AssertionError):
        check(arguments)


def test_the_make_targets_and_compose_services_exist():
    text = "\n".join(line for path in PAGES for line in (*lines_of(path), *read(path).spans))
    targets = set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M))
    assert {"demo", "test"} <= set(re.findall(r"^make ([a-z-]+)", text, re.M)) <= targets
    services = set(yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"])
    named = re.findall(r"([\w-]+) +give ", "\n".join(re.findall(r"docker compose .*", text)))
    named += re.findall(r"--scale ([\w-]+)=", text)
    named += " ".join(re.findall(r"docker compose (?:stop|restart) (.*)", text)).split()
    assert {"console", "migrate", "world"} <= set(named) <= services


def test_the_generated_pages_are_fresh(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    pages = runpy.run_path(str(ROOT / "scripts/reference.py"))["pages"]()
    assert [name(path) for path, text in pages.items() if text != path.read_text()] == [], "Run `make manual`"
    assert "- `--games` (`20`): " in pages[DOCS / "reference/commands.md"]


def test_the_page_of_settings_has_every_variable():
    files = [file for folder in SOURCES for file in (ROOT / folder).rglob("*.py")]
    quoted = re.findall(r'"(GIVE_[A-Z0-9_]+)["{]', "".join(file.read_text() for file in files))
    composed = re.findall(r"GIVE_[A-Z0-9_]+", (ROOT / "deploy/compose.yaml").read_text())
    listed = {
        span.removesuffix("…").partition("=")[0]
        for span in read(DOCS / "reference/settings.md").spans
        if span.startswith("GIVE_")
    }
    used = {re.sub("^GIVE_LLM_PROMPT$", "GIVE_LLM_", each) for each in (*quoted, *composed)}
    assert used - listed == set()
    assert {each for each in listed - used if not each.startswith("GIVE_LLM_")} == set()


@pages_with("python", "own-analysis.md")
async def test_python_samples_load_and_pass_their_own_tests(path, monkeypatch):
    """A page's samples build on each other."""
    monkeypatch.setenv("GIVE_LLM_URL", "http://127.0.0.1/never-called")
    monkeypatch.setenv("GIVE_LLM_MODEL", "none")
    names = {"__name__": __name__}
    for block in read(path).samples("python"):
        exec(compile(block.text, f"{name(path)}: {block.heading}", "exec"), names)
    for key, value in names.items():
        if key.startswith("test_"):
            await value()
        elif inspect.isclass(value) and issubclass(value, System) and value.__module__ == __name__:
            check_system(value)


@pages_with("yaml")
def test_studies_are_accepted(path, tmp_path):
    """A sample that shows only some settings is given the others."""
    for block in read(path).samples("csv"):
        (tmp_path / "replies.csv").write_text(block.text)
    for block in read(path).samples("yaml"):
        shown = yaml.safe_load(block.text)
        rest = {"id": "a", "title": "A", "systems": ["a", "b"]}
        rest |= {"task": "dialog"} if "dialog" in block.text else {"worlds": ["classic"]}
        added = "" if "id" in shown else yaml.dump({key: rest[key] for key in rest.keys() - shown})
        (tmp_path / "study.yaml").write_text(block.text + added)
        assert read_study(tmp_path / "study.yaml").file.id == shown.get("id", "a")
