"""Endpoints as they really answer."""

import asyncio
import socket

import pytest

from give._http import caller
from give._http.caller import Caller, CallError
from give._http.policy import AddressPolicy
from give._llm.replies import without_reasoning
from give._llm.system import watched_llm_system
from give.llm import Client, Completion, LlmError, LlmSettings, Message, llm_system
from give.testing import Chat
from give_plugins.registry import task_specs
from give_tasks.dialog.dialport.client import Conversation, base_url
from tests.support.dialport import http, stub_server
from tests.support.llm import CHAT, KEY, completion, model_server

HELLO = [Message("user", "Hello")]
LOOPBACK = AddressPolicy.parse("127.0.0.1")

SYSTEMS = {name: spec.load("llm") for name, spec in task_specs().items() if spec.llm}


def in_turn(*answers):
    """A server's answers, of which the last repeats."""
    left = list(answers)
    return lambda _: left.pop(0) if len(left) > 1 else left[0]


def resolver(*faults):
    left = list(faults)

    async def resolve(host, port):
        if left:
            raise socket.gaierror(left.pop(), "Temporary failure in name resolution")
        return ["127.0.0.1"]

    return resolve


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("<think>a</think>Go.", "Go."),
        ("a, b\n</think>\nGo.", "Go."),
        ("Go.<think>Was that right?</think>", "Go."),
        ("<think>a</think>Go.<think>b</think>Stop.", "Go.\nStop."),
        ("<think>a</think>Go.</think>", "Go."),
        ("Go. <think>Was that", "Go."),
        ("<think>a <think> b", ""),
        ("[THINK]a[/THINK]<thinking>b</thinking>Go.", "Go."),
        ('<think>I say "go"</think>Go.', "Go."),
        ("Some write `</think>` first.", "Some write `</think>` first."),
        ("It uses <think> and </think> tags.", "It uses <think> and </think> tags."),
    ],
)
def test_reasoning_goes_and_the_answer_stays(text, answer):
    assert without_reasoning(text) == answer


@pytest.mark.parametrize(
    "reply",
    [
        completion([{"type": "text", "text": "Go "}, {"type": "text", "text": "left."}]),
        completion(
            [{"type": "thinking", "thinking": [{"text": "Hm"}]}, {"type": "text", "text": "Go left."}]
        ),
        completion([{"type": "reasoning", "text": "Hm"}, "Go left."]),
        completion("Go left.</think>", reasoning_content="Hm"),
    ],
    ids=range(4),
)
async def test_an_answer_is_found_beside_its_reasoning(reply):
    async with model_server(lambda _: reply) as server:
        assert (await server.client().complete(HELLO)).text == "Go left."


OUTAGES = {
    "502 in a 200": http({"error": {"code": 502, "message": "Upstream error"}}),
    "429 in a 200": http({"error": {"code": "429", "message": "Slow down"}}),
    "no code": http({"error": "Overloaded"}),
    "in a choice": http({"choices": [{"message": {"content": "Go le"}, "error": {"code": 502}}]}),
    "broken off": completion("Go le", "error"),
    "408": http(b"", 408),
    "only spaces": http(b" \n "),
    "hung up": b"",
}


@pytest.mark.parametrize("fault", OUTAGES.values(), ids=OUTAGES)
async def test_an_outage_is_sat_out_and_otherwise_does_not_count_against_the_model(fault):
    async with model_server(in_turn(*[fault] * 5, "Hi", fault)) as server:
        async with Chat(llm_system("dialog", client := server.client())) as chat:
            assert chat.notes[0].data["attempts"] == 6
            client.settings = LlmSettings(model="tiny", timeout_seconds=0.3)
            with pytest.raises(LlmError):
                await chat.say("tea")
        assert (chat.outcome, chat.notes[-1].data["outage"]) == ("platform_failed", True)


@pytest.mark.parametrize(
    ("reply", "code", "outcome"),
    [
        (completion("The user wants", "length"), "truncated", "system_failed"),
        (completion("Well, the", "content_filter"), "filtered", "system_failed"),
        (completion(None, refusal="I cannot"), "filtered", "system_failed"),
        (http({"error": {"message": f"{KEY}: input was flagged"}}, 403), "filtered", "system_failed"),
        (http({"error": {"code": "content_filter"}}, 400), "filtered", "system_failed"),
        (http({"error": {"code": 400, "message": "Too long"}}), "refused", "system_failed"),
        (http({"error": "No credit"}, 402), "refused", "platform_failed"),
        (http({"error": KEY}, 401), "unauthorised", "platform_failed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_lasting_fault_is_not_shown_or_repeated_and_the_log_names_it(reply, code, outcome):
    async with model_server(in_turn("Hi", reply)) as server:
        async with Chat(llm_system("dialog", server.client())) as chat:
            with pytest.raises(LlmError) as raised:
                await chat.say("tea")
        assert (chat.outcome, chat.notes[-1].data["code"], len(server.requests)) == (outcome, code, 2)
    assert ("key" in str(raised.value)) == (code == "unauthorised")


async def test_a_wait_that_the_server_asked_of_another_game_is_an_outage_and_a_slow_model_is_none():
    async def never(_):
        await asyncio.Event().wait()

    async with model_server(lambda _: http({"error": {"code": 429}}, retry_after=120)) as server:
        client = server.client()
        for seconds in (0.5, 0.01):
            with pytest.raises(LlmError) as raised:
                await client.complete(HELLO, seconds=seconds, persist=True)
            assert (raised.value.code, raised.value.outage, len(server.requests)) == ("rate_limited", True, 1)
        server.answer = never
        with pytest.raises(LlmError) as raised:
            await server.client().complete(HELLO, seconds=0.05)
        assert (raised.value.code, raised.value.outage) == ("timeout", False)


async def test_a_failed_look_up_and_a_reset_handshake_are_tried_again():
    async with model_server(lambda _: "Hi") as server:
        client = server.client()
        client._caller = Caller(LOOPBACK, resolver=resolver(socket.EAI_AGAIN, socket.EAI_NONAME))
        assert (await client.complete(HELLO)).attempts == 3
        client._caller = Caller(LOOPBACK, resolver=resolver(*[socket.EAI_AGAIN] * 5))
        assert (await client.complete(HELLO, persist=True)).attempts == 6
    resets = []
    async with await asyncio.start_server(lambda _, w: resets.append(w.close()), "127.0.0.1", 0) as plain:
        url = f"https://127.0.0.1:{plain.sockets[0].getsockname()[1]}"
        with pytest.raises(LlmError) as raised:
            await Client(url, LlmSettings(model="tiny")).complete(HELLO, persist=True)
    assert (raised.value.code, raised.value.outage, len(resets)) == ("tls", True, 4)


async def test_a_dialport_turn_is_sent_again_only_if_it_cannot_have_arrived(monkeypatch):
    monkeypatch.setattr(caller, "RECONNECT_SECONDS", (0, 0))
    async with stub_server() as stub:
        flaky = Caller(LOOPBACK, resolver=resolver(socket.EAI_AGAIN, socket.EAI_AGAIN))
        conversation = Conversation(flaky, base_url(stub.url), "1", seconds=30, reconnect=True)
        assert (await conversation.next("one")).text == "Yes"
        for stub.answers["/next"] in (b"", http(b"", 503)):
            with pytest.raises(CallError) as raised:
                await conversation.next("two")
            assert not raised.value.outage
    assert [body["text"] for body in stub.bodies("/next")] == ["one", "two", "two"]


@pytest.mark.parametrize("task", SYSTEMS)
async def test_the_trial_is_a_request_like_those_of_the_task(task):
    async with model_server(lambda _: http({"error": "System role not supported"}, 400)) as server:
        system, health = watched_llm_system(task, server.client())
        with pytest.raises(LlmError, match="System role"):
            await health._trial()
        assert server.bodies(CHAT)[0]["messages"][0] == {"role": "system", "content": system.prompt()}
        server.answer = lambda _: completion("No, wait. The user wants", "length")
        with pytest.raises(LlmError, match="raise max_tokens"):
            await health._trial()


@pytest.mark.parametrize(
    ("task", "cut", "used"),
    [
        ("entailment", "YES, since a", "YES"),
        ("cowrite", "She ate.\nThis fi", "She ate."),
        ("language", "bo\nI", "bo"),
    ],
)
def test_an_automatic_task_uses_the_finished_part_of_an_answer(task, cut, used):
    assert SYSTEMS[task]._give_usable(Completion(cut, 1, 1, 0, 0, 1, True)).text == used


@pytest.mark.parametrize("temperature", [None, 0.7])
async def test_the_log_has_the_parameters_that_were_sent(temperature):
    extra = {"temperature": temperature, "max_tokens": None, "max_completion_tokens": 900}
    async with model_server(lambda _: "Hi") as server:
        async with Chat(llm_system("dialog", server.client(extra=extra))) as chat:
            logged = chat.notes[0].data
        [sent] = server.bodies(CHAT)
    assert logged["temperature"] == sent.get("temperature") == temperature
    assert logged["parameters"] == {
        name: sent[name] for name in sent.keys() - {"model", "messages", "stream"}
    }
