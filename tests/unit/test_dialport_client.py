import asyncio
import gzip
import re
import socket

import pytest

from give._http import health
from give._http.caller import Caller, CallError
from give.dialport import AddressPolicy, check
from give_tasks.dialog.dialport.client import Conversation, base_url
from tests.support.dialport import endless, http, stub_server
from tests.support.platform import until

LOOPBACK = AddressPolicy.parse("127.0.0.1")


async def test_requests_have_every_documented_field():
    async with stub_server() as stub:
        assert (await check(f"{stub.url}/init/", LOOPBACK)).ok
    assert [path for path, *_ in stub.requests] == ["/init", "/next", "/next", "/end"]
    assert {headers["content-type"] for _, headers, _ in stub.requests} == {"application/json"}
    [init], [typed, spoken], [end] = map(stub.bodies, ("/init", "/next", "/end"))
    assert init.keys() == end.keys() == {"sessionID", "timeStamp"}
    assert typed.keys() == {"sessionID", "text", "asrConf", "timeStamp"}
    assert (typed["asrConf"], spoken["asrConf"], end["sessionID"]) == (1, 0.9, init["sessionID"])
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}", init["timeStamp"])


@pytest.mark.parametrize(
    "answer",
    [
        http({"sys": "café", "timeStamp": "yyyy-MM-dd", "version": 2, "terminal": "false", "more": [1]}),
        http({"sys": "café", "terminal": None, "version": {}, "sessionID": 7}, 201),
        http('\ufeff{"sys": "café\n"}'.encode(), content_type="text/html"),
        http('{"sys": "café"}'.encode("latin-1"), content_type="application/json; charset=ISO-8859-1"),
        http(gzip.compress('{"sys": "café"}'.encode()), content_encoding="gzip"),
    ],
    ids=range(5),
)
async def test_only_sys_is_required(answer):
    async with stub_server({"/next": answer}) as stub:
        result = await check(stub.url, LOOPBACK)
    assert result.ok
    assert [step.reply for step in result.steps] == ["Hi", "café", "café"]
    assert "POST /end: the server answered 404" in result.warnings[-1]


FAULTS = {
    "no body": (http(), "empty", "no body"),
    "nothing said": (http({"sys": " "}), "empty", "`sys` is empty"),
    "no sys": (http({"text": "x"}), "bad_reply", "field `sys`"),
    "null": (http({"sys": None}), "bad_reply", "must be a string"),
    "html": (http(b"<p>Oops"), "not_json", "<p>Oops"),
    "deep": (http(b"[" * 100_000), "not_json", "not JSON"),
    "error": (http(b"KeyError", 500), "status", "500 with 'KeyError'"),
    "handled redirect": (http(status=302, location="/next"), "status", "302"),
    "hung up": (b"", "broken", "broke off"),
    "cut short": (http({"sys": "Yes"})[:-3], "broken", "broke off"),
    "endless": (endless(b"x" * 65_536), "too_large", "256 KiB"),
    "bomb": (http(gzip.compress(b" " * 5_000_000), content_encoding="gzip"), "too_large", "256 KiB"),
    "dripping": (endless(b" ", 0.01), "timeout", "within 1 s"),
}


@pytest.mark.parametrize(("answer", "code", "words"), FAULTS.values(), ids=FAULTS)
async def test_a_fault_is_named_and_next_is_not_sent_again(answer, code, words):
    async with stub_server({"/next": answer}) as stub:
        result = await check(stub.url, LOOPBACK, seconds=1 if code == "timeout" else 30)
    assert (result.ok, result.code) == (False, code)
    assert result.problem.startswith("POST /next: ")
    assert words in result.problem
    assert [path for path, *_ in stub.requests] == ["/init", "/next", "/end"]


async def test_a_conversation_may_end_at_once_and_then_gets_no_end():
    async with stub_server({"/init": http({"sys": "Closed\0\ud800", "terminal": True})}) as stub:
        result = await check(stub.url, LOOPBACK)
    assert (result.ok, result.steps[0].reply, len(stub.requests)) == (True, "Closed\ufffd\ufffd", 1)
    assert "/init ends the conversation" in result.warnings[0]


async def test_a_server_that_has_moved_is_followed_with_its_query():
    answers = {"/old/init?k=1": http(status=301, location="/init")}
    async with stub_server(answers) as stub:
        conversation = Conversation(Caller(LOOPBACK), base_url(f"{stub.url}/old?k=1"), "1", seconds=30)
        assert [(await conversation.init()).text, (await conversation.next("x")).text] == ["Hi", "Yes"]


async def test_the_check_explains_an_address_that_cannot_be_used():
    for url in ("", "localhost:3000", "ftp://x", "http://", "http://x:0", "http://x:y", "http://a b"):
        assert (await check(url, LOOPBACK)).code == "bad_url", url
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = await check(f"http://me:secret@127.0.0.1:{deaf.getsockname()[1]}?key=secret", LOOPBACK)
    assert result.code == "unreachable"
    assert "secret" not in repr(result)
    async with stub_server() as stub:
        assert (await check(stub.url, AddressPolicy())).code == "forbidden_address"
    assert not stub.requests
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0) as plain:
        assert (await check(f"https://127.0.0.1:{plain.sockets[0].getsockname()[1]}", LOOPBACK)).code == "tls"


async def test_health_holds_a_trial_only_when_something_has_changed(monkeypatch):
    monkeypatch.setattr(health, "PROBE_EVERY", 0.001)
    faults, calls, reports = {"probe": "broken"}, [], []

    def call(kind):
        async def run():
            calls.append(kind)
            if kind in faults:
                raise CallError(faults[kind], faults[kind])

        return run

    watching = asyncio.create_task(health.Health(call("probe"), call("trial")).watch(reports.append))
    await until(lambda: calls.count("probe") > 10)
    assert (calls.count("trial"), reports[-1]) == (1, None)
    faults.update(probe="unreachable", trial="unreachable")
    await until(lambda: reports[-1] == "unreachable")
    faults.clear()
    await until(lambda: reports[-1] is None)
    watching.cancel()
