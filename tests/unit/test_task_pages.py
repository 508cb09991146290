"""The files and the description of a plug-in's page."""

from dataclasses import replace
from enum import Enum
from typing import Annotated, Literal

import pytest
from litestar.testing import TestClient
from msgspec import Meta, Struct, field

from give_plugins.forms import form_fields
from give_plugins.registry import registered, task_spec
from give_runtime.http.pages import POLICY
from give_runtime.http.problems import make_app
from give_runtime.http.task_pages import task_pages
from give_schemas.task_pages import FormField


@pytest.fixture(scope="module")
def client():
    with TestClient(make_app([task_pages], 1024)) as client:
        yield client


def test_a_page_is_served_as_a_module_within_the_policy(client):
    described = client.get("/tasks/reference").json()
    assert (described["script"], described["style"]) == (True, True)
    assert described["texts"] == task_spec("reference").texts
    script = client.get("/tasks/reference/page.js")
    assert "export function mount" in script.text
    assert script.headers["content-type"].startswith("text/javascript")
    assert script.headers["content-security-policy"] == POLICY
    again = client.get("/tasks/reference/page.js", headers={"if-none-match": script.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")


def test_a_task_with_no_page_describes_each_seats_commands(client):
    described = client.get("/tasks/relay").json()
    assert not described["script"]
    [command] = described["commands"]["sink"]
    assert command["type"] == "pass"
    assert [(each["name"], each["kind"]) for each in command["fields"]] == [("number", "number")]


def test_only_the_public_files_of_the_folder_are_served(client, tmp_path, monkeypatch):
    public, private = ["page.js", "parts/a b.mjs"], ["__init__.py", ".env", "../answers.json"]
    (tmp_path / "paged/pages/parts").mkdir(parents=True)
    for name in (*public, *private, "../__init__.py"):
        (tmp_path / "paged/pages" / name).write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    with registered(replace(task_spec("relay"), name="paged", pages="paged:pages")):
        asked = [*public, *private, "..%2Fanswers.json", "parts"]
        assert [name for name in asked if client.get(f"/tasks/paged/{name}").status_code != 404] == public


@pytest.mark.parametrize("pages", ["no_such_package:pages", "reference_game:nowhere", "reference_game:"])
def test_a_broken_task_is_named_and_harms_no_other(client, pages):
    with registered(replace(task_spec("relay"), name="broken", pages=pages)):
        answer = client.get("/tasks/broken")
        assert answer.status_code == 500
        assert answer.json()["reason"] == "The task broken cannot be loaded on this server."
        assert client.get("/tasks/reference").status_code == 200
    assert client.get("/tasks/broken").status_code == 404


class Colour(Enum):
    RED = "red"


class Settings(Struct, rename="camel"):
    user_name: Annotated[str, Meta(max_length=9, description="Who.")]
    rounds: Annotated[int, Meta(ge=2, le=12)] | None = 4
    hard: bool = False
    size: Literal[1, 2] = 2
    colour: Colour = Colour.RED
    words: list[str] = field(default_factory=list)


def test_a_struct_becomes_a_form():
    assert form_fields(Settings) == (
        FormField("userName", "text", True, help="Who. At most 9 characters."),
        FormField("rounds", "number", False, 4, help="At least 2. At most 12."),
        FormField("hard", "switch", False, False),
        FormField("size", "choice", False, 2, (1, 2)),
        FormField("colour", "choice", False, "red", ("red",)),
        FormField("words", "json", False, []),
    )
