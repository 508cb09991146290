"""A program written against any release keeps working."""

import json
from types import ModuleType
from typing import Annotated, Literal

import msgspec
import pytest
from cyclopts import App
from litestar import Litestar, get
from litestar.params import FromQuery
from msgspec import Meta

from tests.formats import surface
from tests.formats.facts import Surface, breaches
from tests.formats.releases import RELEASES


@pytest.fixture(scope="module")
async def today():
    return json.loads(json.dumps(await surface.describe()))


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_public_surface_has_only_grown(release, today):
    recorded = json.loads((release / "surface.json").read_text("utf-8"))
    assert not (found := breaches(recorded, today)), "\n".join(["See docs/reference/formats.md.", *found])


def test_every_part_of_the_surface_is_seen(today):
    assert not {
        "sdk give.NlgSystem > send > refers_to",
        "sdk give.players.Player > unparsed",
        "sdk give.testing.play",
        "sdk give.tasks.TaskSpec > rules",
        "sdk give.tasks.Task > step",
        "schema worker.Hello > capacity",
        "schema study.Device > allow_touch_only",
        "messages FromWorker",
        "task hunt > events",
        "command give demo > --no-browser",
        "command give task run cowrite > --limit",
        "command give study apply > argument 1",
        "route GET /console/api/studies/{}/export > format",
        "route POST /api/studies/{}/join",
        "table episodes of hunt > success",
        "table events > seq",
        "table payments > approve",
    }.difference(today)
    assert "GIVE_AMQP_URL" in today["names of variables"]["choices"]
    assert "give_events_stored" in today["names of metrics"]["choices"]


def message(tag="say", **changes):
    fields = {"text": (Annotated[str, Meta(max_length=10)],), "side": (Literal["left", "right"], "left")}
    fields = [(name, *rest) for name, rest in (fields | changes).items() if rest]
    described = Surface()
    described.struct(msgspec.defstruct("Say", fields, tag=tag, kw_only=True, module="give_schemas.toy"))
    return described


def sdk(body="async def send(self, text: str, to: str = '') -> int: ..."):
    module = ModuleType("toy")
    source = "from abc import *\n__all__ = ['System']\nclass System(ABC):\n "
    exec(source + body.replace("\n", "\n "), vars(module))
    surface.sdk_module(described := Surface(), module)
    return described


def function(signature):
    exec(
        f"async def run({signature}) -> list[int]: ...",
        names := {"__name__": __name__, "FromQuery": FromQuery},
    )
    return names["run"]


def command(signature="file: str, /, *, games: int = 1"):
    surface.command(described := Surface(), App(default_command=function(signature)), "toy")
    return described


def route(signature="page: int = 1", path="/api/games"):
    handler = get(path)(function(signature.replace("int", "FromQuery[int]")))
    app = Litestar([handler], openapi_config=None, logging_config=None)
    surface.routes(described := Surface(), app, "")
    return described


SEND = "async def send(self, text: str, to: str = '') -> int: ...\n"
ADDITIONS = [
    (message, {"loud": (bool, False)}),
    (message, {"side": (Literal["left", "right", "up"], "left")}),
    (message, {"text": (Annotated[str, Meta(max_length=20)],)}),
    (message, {"text": (str, "")}),
    (sdk, {"body": SEND + "def stop(self, why: str) -> None: ..."}),
    (sdk, {"body": "async def send(self, text: str | bytes, to: str = '', loud: bool = False) -> int: ..."}),
    (command, {"signature": "file: str, /, *, games: int = 1, seed: int = 0"}),
    (route, {"signature": "page: int = 1, size: int = 10"}),
]
BREACHES = [
    (message, {"side": None}, "side is gone"),
    (message, {"tag": "speak"}, "its tag was"),
    (message, {"text": (int,)}, "its type was"),
    (message, {"text": (str | None,)}, "its type was"),
    (message, {"loud": (bool,)}, "loud is newly required"),
    (message, {"side": (Literal["left", "right"],)}, "side is newly required"),
    (message, {"side": (Literal["left"], "left")}, "'right' is gone"),
    (message, {"side": (Literal["left", "right"], "right")}, "its default was"),
    (message, {"text": (Annotated[str, Meta(max_length=5)],)}, "max_length was 10"),
    (message, {"text": (Annotated[str, Meta(min_length=1, max_length=10)],)}, "min_length was None"),
    (sdk, {"body": SEND.replace("send", "say")}, "send is gone"),
    (sdk, {"body": SEND.replace("to:", "whom:")}, "to is gone"),
    (sdk, {"body": SEND.replace("async ", "")}, "its async was"),
    (sdk, {"body": SEND.replace("-> int", "-> str")}, "its type was"),
    (sdk, {"body": SEND.replace("text: str", "text: bytes")}, "str is gone"),
    (sdk, {"body": SEND.replace("to:", "*, to:")}, "its position was"),
    (sdk, {"body": SEND.replace("'')", "'', *, loud: bool)")}, "loud is newly required"),
    (sdk, {"body": SEND + "@abstractmethod\ndef stop(self): ..."}, "stop is newly required"),
    (command, {"signature": "file: str, /, *, count: int = 1"}, "--games is gone"),
    (command, {"signature": "*, file: str, games: int = 1"}, "argument 1 is gone"),
    (command, {"signature": "file: str, /, *, games: int = 1, seed: int"}, "--seed is newly required"),
    (route, {"path": "/api/episodes"}, "/api/games is gone"),
    (route, {"signature": "page: int"}, "page is newly required"),
]


@pytest.mark.parametrize(("describe", "change"), ADDITIONS)
def test_an_addition_passes(describe, change):
    assert describe(**change) != describe()
    assert breaches(describe(), describe(**change)) == []


@pytest.mark.parametrize(("describe", "change", "complaint"), BREACHES)
def test_any_other_change_fails(describe, change, complaint):
    assert complaint in "\n".join(breaches(describe(), describe(**change)))
