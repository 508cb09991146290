import asyncio
import json
import traceback

import pytest

from give._http.policy import AddressPolicy
from give._llm import limiter
from give._llm.settings import from_endpoint
from give.llm import LlmError, LlmSettings, Message, from_environment
from give_schemas.errors import UserError
from give_schemas.study import Endpoint
from give_studies.studyfile import read_study
from tests.support.dialport import http
from tests.support.llm import CHAT, KEY, completion, model_server

HELLO = [Message("user", "Hello")]


async def test_a_request_carries_the_settings_and_the_answer_its_tokens():
    async with model_server(lambda _: "<think>Hm.</think> Hi ") as server:
        answer = await server.client(extra={"max_tokens": None, "top_p": 0.5}).complete(HELLO)
    assert answer[:3] == ("Hi", 70, 7)
    messages = [{"role": "user", "content": "Hello"}]
    sent = {"model": "tiny", "messages": messages, "temperature": 0, "top_p": 0.5, "stream": False}
    assert server.bodies(CHAT) == [sent]
    assert server.requests[0][1]["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    ("reply", "code", "requests"),
    [
        (http({"error": {"message": f"Wrong key {KEY}"}}, 401), "unauthorised", 1),
        (http({"error": {"message": f"Not for {KEY[:12]}***"}}, 400), "refused", 1),
        (http(f"{'x ' * 190}{KEY}".encode(), 500), "server_error", 4),
        (http({"detail": KEY}, 429), "rate_limited", 4),
        (f"{KEY}\r\n\r\n".encode(), "broken", 4),
        (http({"choices": [], "echo": KEY}), "malformed", 1),
        (http(b"", 307, location=f"/{KEY}"), "redirect", 1),
        (completion("x" * 300_000), "too_large", 1),
        (completion(None), "empty", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_fault_is_named_without_the_key_and_retried_if_it_may_pass(reply, code, requests):
    async with model_server(lambda _: reply) as server:
        with pytest.raises(LlmError) as raised:
            await server.client().complete(HELLO)
    assert (raised.value.code, len(server.requests)) == (code, requests)
    assert KEY[:8] not in "".join(traceback.format_exception(raised.value))
    assert raised.value.__context__ is None


async def test_a_key_is_taken_out_of_an_answer():
    async with model_server(lambda _: f"Yours is {KEY}.") as server:
        assert (await server.client().complete(HELLO)).text == "Yours is [key]."


@pytest.mark.parametrize("when", ["120", "Fri, 01 Jan 2100 00:00:00 GMT"])
async def test_retry_after_holds_back_every_game(when):
    async with model_server(lambda _: http(b"Slow down", 429, retry_after=when)) as server:
        client = server.client()
        first = asyncio.create_task(client.complete(HELLO))
        while not client._limiter._next_at > limiter.monotonic() + 60:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        with pytest.raises(LlmError, match="no answer within"):
            await client.complete(HELLO, seconds=0.1)
        first.cancel()
    assert len(server.requests) == 1


async def test_requests_are_spaced_to_the_rate():
    async with model_server() as server:
        client = server.client(requests_per_minute=1)
        await client.complete(HELLO)
        with pytest.raises(LlmError, match="no answer within"):
            await client.complete(HELLO, seconds=0.1)
    assert len(server.requests) == 1


async def test_the_concurrency_holds_across_threads():
    inside, counts, two = [], [], asyncio.Event()

    async def answer(text):
        inside.append(text)
        counts.append(len(inside))
        if len(inside) == 2:
            two.set()
        await two.wait()
        await asyncio.sleep(0.02)
        return inside.pop()

    async with model_server(answer) as server:
        client = server.client(concurrency=2)
        await asyncio.gather(*(asyncio.to_thread(asyncio.run, client.complete(HELLO)) for _ in range(5)))
    assert (len(counts), max(counts)) == (5, 2)


async def test_the_gateway_sends_a_key_only_to_its_own_address_and_obeys_the_policy(monkeypatch):
    def client(url, variable="GIVE_LLM_KEY_LAB", policy="all"):
        settings = LlmSettings(model="tiny", key_variable=variable)
        endpoint = Endpoint(name="m", url=url, protocol="openai", llm=settings)
        return from_endpoint(endpoint, AddressPolicy.parse(policy))

    async with model_server() as server:
        monkeypatch.setenv("GIVE_LLM_KEY", KEY)
        monkeypatch.setenv("GIVE_LLM_KEY_LAB", KEY)
        with pytest.raises(UserError, match="GIVE_LLM_URL_LAB"):
            client(server.base)
        monkeypatch.setenv("GIVE_LLM_URL_LAB", f"{server.base}/")
        for other in (server.url, f"{server.base}/x", f"{server.base}/../x", f"{server.base}?to=x"):
            with pytest.raises(UserError):
                client(other)
        with pytest.raises(LlmError, match="not a public address"):
            await client(server.base, policy="public").complete(HELLO)
        await client(server.base).complete(HELLO)
        await client(server.base, variable="").complete(HELLO)
    assert [headers.get("authorization") for _, headers, _ in server.requests] == [f"Bearer {KEY}", None]


def test_settings_have_no_default_endpoint_and_name_their_mistakes(monkeypatch, tmp_path):
    with pytest.raises(UserError, match="no default endpoint: set GIVE_LLM_URL"):
        from_environment()
    monkeypatch.setenv("GIVE_LLM_URL", "http://127.0.0.1:1/v1")
    monkeypatch.setenv("GIVE_LLM_MODEL", "tiny")
    (prompt := tmp_path / "prompt.txt").write_bytes(b"Caf\xc3\xa9\ncaf\xe9")
    for options, message in [
        ({"temperature": "warm"}, "GIVE_LLM_TEMPERATURE.* from 0 to 2"),
        ({"extra": "[]"}, "JSON object"),
        ({"prompt": str(prompt)}, "prompt.txt, line 2: .* save the file as UTF-8"),
        ({"prompt": str(tmp_path / "none")}, "no such file"),
        ({"key": "two\nlines"}, "copy it again"),
    ]:
        with pytest.raises(UserError, match=message):
            from_environment(options=options)
    prompt.write_bytes("\ufeffOne\r\ntwo\r\n".encode())
    monkeypatch.setenv("GIVE_LLM_PROMPT", str(prompt))
    assert from_environment().settings.prompt == "One\ntwo"
    assert from_environment("GIVE_PLAYER_LLM_").settings == LlmSettings(model="tiny")


async def test_a_player_with_an_address_of_its_own_does_not_get_the_key_of_the_system(monkeypatch):
    async with model_server() as server:
        monkeypatch.setenv("GIVE_LLM_KEY", KEY)
        await from_environment("GIVE_PLAYER_LLM_", {"url": server.base, "model": "tiny"}).complete(HELLO)
    assert "authorization" not in server.requests[0][1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"llm": {"model": "tiny", "key_variable": KEY}}, "never the key itself"),
        ({"url": f"http://127.0.0.1:1/v1?key={KEY}"}, "no password and no query"),
        ({"llm": None}, "go together"),
    ],
)
def test_a_study_cannot_hold_a_key(tmp_path, change, message):
    system = {"name": "m", "url": "http://127.0.0.1:1/v1", "protocol": "openai", "llm": {"model": "tiny"}}
    study = {"id": "s", "title": "S", "worlds": ["classic"], "systems": [system | change]}
    (file := tmp_path / "study.yaml").write_text(json.dumps(study))
    with pytest.raises(UserError, match=message) as raised:
        read_study(file)
    assert KEY not in str(raised.value)
