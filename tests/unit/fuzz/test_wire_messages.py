"""Browsers' frames, workers' batches and servers' replies are understood or cleanly refused."""

import asyncio
import json
import os
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import httpx
import msgspec
import pytest
from msgspec import inspect

from give._http.answers import _answer_in
from give._http.caller import CallError, Response
from give._llm.replies import _Part, _Usage, read_reply
from give_agents.reflective import Reflective
from give_matchmaker.frames import Frames
from give_nlg_gateway.codec import JSON, MSGPACK, ProtocolError
from give_plugins.registry import rules_of
from give_schemas.base import MAX_COMMAND_CHARS
from give_schemas.browser import Do, FromBrowser
from give_schemas.bus import Attach, ToWorld
from give_schemas.giver import FromGiver
from give_schemas.worker import Act, Batch, FromWorker, Hello
from give_service.link import Link
from give_tasks.dialog.dialport.client import _read_reply, text_of
from give_tasks.dialog.dialport.server import DialPortApp, _Request
from tests.support.gateway import Gateway
from tests.support.hostile import ANYTHING, as_json, as_msgpack, damaged, value_for

CASES = 500 * int(os.environ.get("FUZZ_ROUNDS", 1))


def check_fit_for_the_bus(messages):
    """One that the world service cannot read would be resent for ever, and hold up its episode."""
    assert len(msgspec.json.decode(msgspec.json.encode(messages), type=list[ToWorld])) == len(messages)


def orders(link):
    return [order for order, _ in link._unacked]


@pytest.mark.parametrize("protocol", [FromBrowser, FromGiver], ids=["participant", "giver"])
async def test_a_frame_is_read_or_refused_with_a_reason(protocol):
    random, kind, decoder = Random(1), inspect.type_info(protocol), msgspec.json.Decoder(protocol)
    link, read = Link(Attach("e", "participant", 2, "here", "p"), None, lambda _: None, 0, None), 0
    for _ in range(CASES):
        data = damaged(as_json(value_for(kind, random)), random)
        waiting, said = [None, random.choice([data, data.decode(errors="replace")])], []

        async def receive(waiting=waiting):
            return waiting.pop()

        frames = Frames(
            SimpleNamespace(closing=False, receive=receive, send=said.append, close=list), decoder
        )
        if (frame := await frames.read()) is None:
            (error,) = map(json.loads, said)
            assert error["code"] in ("malformed", "too_large") and len(error["reason"]) <= 300
        elif isinstance(frame, Do):
            read += frames.forward(frame, link)
    assert read > 10
    check_fit_for_the_bus(orders(link))


@pytest.mark.parametrize(
    ("codec", "spell"), [(JSON, as_json), (MSGPACK, as_msgpack)], ids=["json", "msgpack"]
)
async def test_a_batch_is_taken_or_refused_and_touches_no_other_system(codec, spell):
    """Both doors, the queue and the WebSocket, hand their bytes to `Workers.receive`."""
    random, gateway, kind, answers = Random(2), Gateway(), inspect.type_info(FromWorker), []
    workers, bystander = gateway.workers, gateway.links["e"]
    workers.tasks["wild"] = "hunt"
    line = SimpleNamespace(codec=codec, route="", send=lambda _, data: answers.append(data))
    known = {"worker": ["w"], "system": ["wild", "guide"], "task": ["hunt"], "episode": ["own", "e"]}
    passed_on = []
    for case in range(CASES):
        workers.budgets.clear()
        hello = Hello("w", "wild", "hunt", "1", 1, episodes={"own": 1})
        workers.receive("wild", line, spell(Batch(f"s{case}", 1, "w", [hello])))
        messages = [value_for(kind, random, known) for _ in range(2)]
        batch = random.choice([Batch(f"s{case}", 2, "w", messages)] * 3 + [Batch("new", 1, "w", messages)])
        if random.random() < 0.1:
            batch = msgspec.structs.replace(
                batch, **{random.choice(batch.__struct_fields__): random.choice(ANYTHING)}
            )
        link = gateway.links["own"]
        with suppress(ProtocolError):
            workers.receive("wild", line, damaged(spell(batch), random))
        passed_on += orders(link)
        workers.presence()
        await asyncio.sleep(0)
    assert bystander.open and not bystander.backlog and ("guide", "w") in workers._sessions
    assert len(passed_on) > CASES / 10 and any(b"rejected" in each for each in answers)
    check_fit_for_the_bus(passed_on + gateway.sent)


async def test_the_gateway_does_not_carry_an_oversized_command_whole():
    gateway = Gateway()
    act = Act("e", 1, msgspec.Raw(as_json({"type": "instruct", "text": "x" * 900_000})))
    gateway.workers.receive(
        "guide", gateway.workers._sessions["guide", "w"].line, as_json(Batch("s", 2, "w", [act]))
    )
    assert [len(order.command) for order in orders(gateway.links["e"])] == [MAX_COMMAND_CHARS + 1]


async def test_the_sdks_dialport_server_answers_or_refuses():
    random, app, kind, statuses = Random(4), DialPortApp(Reflective, 100), inspect.type_info(_Request), set()
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://server") as client:
        for _ in range(CASES // 5):
            body = damaged(as_json(value_for(kind, random, {"session": ["s"]}, hostility=0.3)), random)
            response = await client.post(random.choice(["/init", "/next", "/next", "/end"]), content=body)
            statuses.add(response.status_code)
    await app.close()
    assert {200, 400} <= statuses <= {200, 400, 404}


class DialPortReply(msgspec.Struct):
    sys: str
    terminal: bool = False
    version: str | int | float = ""


class ChatMessage(msgspec.Struct):
    content: str | list[_Part] | None = None


class ChatChoice(msgspec.Struct):
    message: ChatMessage
    finish_reason: str | None = None


class ChatReply(msgspec.Struct):
    choices: tuple[ChatChoice, ...]
    usage: _Usage | None = None


def completion(response):
    return read_reply(response, has_key=True)


def turn(response):
    return _read_reply(text_of(response))[:3]


def answer_to(task):
    (kind,) = rules_of(task).task.commands["system"]
    return kind, lambda response: _answer_in(response.body.decode("utf-8-sig", "replace"), rules_of(task))


@pytest.mark.parametrize(
    ("shape", "read"),
    [(DialPortReply, turn), (ChatReply, completion), *map(answer_to, ("cowrite", "entailment", "language"))],
    ids=["dialport", "llm", "cowrite", "entailment", "language"],
)
def test_a_servers_reply_can_be_logged_or_is_that_systems_failure(shape, read):
    random, kind, understood = Random(3), inspect.type_info(shape), 0
    charsets = ["utf-8", "utf-16", "utf-7", "unicode_escape", "idna", "punycode", "undefined", "hex", "\0"]
    for _ in range(CASES):
        headers = httpx.Headers({"content-type": f"text/plain; charset={random.choice(charsets)}"})
        response = Response(None, 200, headers, damaged(as_json(value_for(kind, random)), random))
        try:
            found = read(response)
            understood += 1
        except CallError as error:
            found = str(error)
            assert len(found) < 20_000
        msgspec.json.decode(msgspec.json.encode(found))
    assert CASES / 50 < understood < CASES
