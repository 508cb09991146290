"""An OpenAI-compatible server on loopback."""

import inspect
import json
from contextlib import asynccontextmanager

from give.llm import Client, LlmSettings
from tests.support.dialport import http, stub_server

CHAT = "/v1/chat/completions"
KEY = "sk-test-0123456789abcdefghij"


def completion(text, finish="stop", **more):
    usage = {"prompt_tokens": 70, "completion_tokens": 7}
    return http(
        {"choices": [{"message": {"content": text, **more}, "finish_reason": finish}], "usage": usage}
    )


def parrot(message):
    """What a perfect model would make of the guide's message."""
    return message.rpartition("must now: ")[2]


@asynccontextmanager
async def model_server(answer=parrot, listener=None):
    """`answer` takes the last message, and gives a text or a raw response. It may be async."""

    async def respond(writer):
        reply = stub.answer(json.loads(stub.requests[-1][2])["messages"][-1]["content"])
        reply = await reply if inspect.isawaitable(reply) else reply
        writer.write(completion(reply) if isinstance(reply, str) else reply)

    async with stub_server({CHAT: respond}, listener) as stub:
        stub.answer, stub.base = answer, f"{stub.url}/v1"
        stub.client = lambda **more: Client(stub.base, LlmSettings(model="tiny", **more), key=KEY)
        yield stub
