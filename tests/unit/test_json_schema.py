import json
import runpy

import pytest
from jsonschema import Draft202012Validator
from msgspec import to_builtins

from give_plugins.registry import rules_of, task_names
from give_schemas.base import tag_of
from give_schemas.dialog import Reply, Say
from give_schemas.episode import SHARED_COMMANDS
from give_schemas.study import DialogSettings
from tests.support.json_schema import FOLDER, validator
from tests.support.platform import ROOT
from tests.support.seats import seat_of

PAGE = (ROOT / "docs/reference/worker-protocol.md").read_text("utf-8")
FILES = {path.name: path.read_text() for path in FOLDER.glob("*.json")}


def types_in(name):
    definitions = json.loads(FILES[name])["$defs"].values()
    return {each["properties"]["type"]["enum"][0] for each in definitions if "type" in each["properties"]}


def test_the_published_schemas_and_the_typescript_types_are_fresh(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    for folder, generate in runpy.run_path(str(ROOT / "scripts/json_schema.py"))["OUTPUTS"].items():
        assert generate() == {path.name: path.read_text() for path in folder.iterdir()}, "Run `make schemas`"


@pytest.mark.parametrize("name", sorted(FILES))
def test_each_schema_is_valid_and_the_reference_page_names_all_its_types(name):
    Draft202012Validator.check_schema(json.loads(FILES[name]))
    assert "\\\\Z" not in FILES[name]
    assert name in PAGE
    assert [kind for kind in types_in(name) if f"| `{kind}` |" not in PAGE] == []


@pytest.mark.parametrize(
    "task", [name for name in task_names() if rules_of(name).task.commands.get("system")]
)
def test_every_command_of_a_system_is_published(task):
    kinds = (*rules_of(task).task.commands["system"], *SHARED_COMMANDS["system"])
    assert types_in(f"{task}-command.json") == set(map(tag_of, kinds))


def test_what_a_dialog_shows_its_system_fits_the_schemas():
    rules = rules_of("dialog")
    state, events = rules.task.start(DialogSettings(), 0), []
    for command in (Reply("Hello"), Say("Hi", confidence=0.5), Reply("Bye", last=True)):
        state, more = rules.task.step(state, seat_of(rules.task, command), command, 0)
        events += filter(None, (rules.shown(event, "system") for event in more))

    assert list(map(tag_of, events)) == ["said", "ended"]
    for event in events:
        validator("dialog-event").validate(to_builtins(event))
    validator("dialog-view").validate(json.loads(json.dumps(to_builtins(rules.task.view(state, "system")))))


@pytest.mark.parametrize(
    "message", [{"type": "act", "episode": "e"}, {"type": "done", "episode": "a.b", "seq": 1}, {"type": "x"}]
)
def test_a_faulty_message_does_not_fit(message):
    batch = {"session": "s", "n": 1, "worker": "w", "messages": []}
    assert validator("from-worker").is_valid(batch)
    assert not validator("from-worker").is_valid(batch | {"messages": [message]})
