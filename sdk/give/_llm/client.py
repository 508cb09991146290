"""A client for any OpenAI-compatible chat endpoint."""

import asyncio
import base64
import math
import random
import re
import time
from collections.abc import Callable, Sequence
from email.utils import parsedate_to_datetime
from itertools import count
from typing import Literal, NamedTuple

import msgspec
from httpx import URL

from give._http.caller import Caller, CallError, Response, parse_url
from give._http.policy import AddressPolicy
from give._llm.limiter import Limiter
from give_schemas.errors import UserError
from give_schemas.study import LlmSettings

MAX_ATTEMPTS = 4
FIRST_BACK_OFF = 0.5
LONGEST_PAUSE = 300.0
PROBE_SECONDS = 5.0
KEY_PIECE = 8
"""A word of an error message that shares so many characters in a row with the key is hidden."""
PASSING = frozenset({"timeout", "unreachable", "broken", "rate_limited", "server_error", "empty"})
"""The codes of faults that may go away by themselves."""


class Message(msgspec.Struct, frozen=True):
    role: Literal["system", "user", "assistant"]
    content: str
    png: bytes | None = None
    """A picture that goes before the text, for a model that can see."""


class Completion(NamedTuple):
    text: str
    prompt_tokens: int | None
    """None if the server does not count."""
    completion_tokens: int | None
    latency_seconds: float
    """Of the request that was answered."""
    waited_seconds: float
    """Before that request: for the limits, and on failed attempts."""
    attempts: int
    truncated: bool
    """Whether `max_tokens` cut the text short."""


class _Content(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Content
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Reply(msgspec.Struct):
    choices: tuple[_Choice, ...]
    usage: _Usage | None = None


def base_url(text: str) -> URL:
    """What comes before /chat/completions. Raises `UserError`."""
    url = parse_url(text)
    if url.userinfo or url.query or url.fragment:
        raise UserError("a model's address may hold no password and no query: a key goes in a variable")
    return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") + "/")


class Client:
    """Make one for each process: its limits hold for all who share it, on any thread.

    The key goes only to `url`: no redirect is followed. It is taken out of replies and error messages.
    """

    def __init__(
        self, url: str, settings: LlmSettings, *, key: str = "", policy: AddressPolicy | None = None
    ) -> None:
        self.url, self.settings = base_url(url), settings
        self._key = key.strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise UserError("the model's key holds a space or a character that is not ASCII: copy it again")
        self._caller = Caller(policy or AddressPolicy.from_environment(deployed=False))
        self._limiter = Limiter(settings.concurrency, settings.requests_per_minute)

    async def complete(
        self, messages: Sequence[Message] | Callable[[], Sequence[Message]], *, seconds: float | None = None
    ) -> Completion:
        """Raises `LlmError`. `seconds`, by default `timeout_seconds`, includes all waiting and retrying.

        A function in place of the messages is called just before each attempt, so that they are fresh.
        """
        seconds = seconds or self.settings.timeout_seconds
        began = time.monotonic()
        code, trouble = "timeout", ""
        try:
            async with asyncio.timeout(seconds):
                for attempt in count(1):
                    back_off = FIRST_BACK_OFF * 2 ** (attempt - 1) * random.uniform(0.5, 1)
                    try:
                        async with self._limiter.turn():
                            sent = time.monotonic()
                            body = self._body(messages() if callable(messages) else messages)
                            response = await self._post(body, seconds, back_off)
                        return self._read(response, sent - began, time.monotonic() - sent, attempt)
                    except CallError as error:
                        code, trouble = error.code, self._hide(str(error))[:400]
                    if code not in PASSING - {"empty"} or attempt == MAX_ATTEMPTS:
                        break
                    await asyncio.sleep(back_off)
        except TimeoutError:
            trouble = f"there was no answer within {seconds:g} s" + (trouble and f"; before that, {trouble}")
        # Outside the handlers, so that the error has no context that could hold the key.
        raise CallError(code, f"{self.settings.model} at {self.url}: {trouble}")

    async def ping(self) -> None:
        """Raise `LlmError` unless the server gives any answer at all. No key is sent."""
        try:
            await self._caller.request("GET", self.url.join("models"), seconds=PROBE_SECONDS, follow=())
        except CallError as error:
            if error.code != "too_large":
                raise CallError(error.code, self._hide(str(error))) from None

    def _body(self, messages: Sequence[Message]) -> bytes:
        settings = self.settings
        fields = {"temperature": settings.temperature, "max_tokens": settings.max_tokens, **settings.extra}
        fields |= {"model": settings.model, "messages": list(map(_as_sent, messages)), "stream": False}
        return msgspec.json.encode({name: value for name, value in fields.items() if value is not None})

    async def _post(self, body: bytes, seconds: float, back_off: float) -> Response:
        headers = {"Content-Type": "application/json"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        url = self.url.join("chat/completions")
        response = await self._caller.request("POST", url, body, seconds=seconds, headers=headers, follow=())
        status = response.status
        if 200 <= status < 300:
            return response
        if status in (401, 403):
            # Servers quote parts of the key here.
            what = "refuses the key" if self._key else "wants a key"
            raise CallError("unauthorised", f"the server {what} (status {status})")
        if 300 <= status < 400:
            raise CallError("redirect", f"the server redirects (status {status}): use its final address")
        code = "rate_limited" if status == 429 else "server_error" if status >= 500 else "refused"
        asked = _retry_after(response.headers.get("retry-after", ""))
        if code == "rate_limited" or (asked and code == "server_error"):
            self._limiter.pause(min(asked or back_off, LONGEST_PAUSE))
        hint = "check the model's name, and whether the address should end in /v1: " * (status == 404)
        raise CallError(code, f"status {status}: {hint}{_explanation(response.body)}")

    def _read(self, response: Response, waited: float, latency: float, attempts: int) -> Completion:
        try:
            reply = msgspec.json.decode(response.body, type=_Reply)
            choice = reply.choices[0]
        except (ValueError, IndexError, RecursionError):
            reason = f"the reply is no chat completion: {_explanation(response.body)}"
            raise CallError("malformed", reason) from None
        text = (choice.message.content or "").rpartition("</think>")[2].partition("<think>")[0].strip()
        if len(self._key) >= KEY_PIECE:  # A shorter one is a stand-in, such as "x", and may be any word.
            text = text.replace(self._key, "[key]")
        truncated, usage = choice.finish_reason == "length", reply.usage or _Usage()
        if not text:
            raise CallError("empty", "the answer is empty" + truncated * ": raise max_tokens")
        times = round(latency, 3), round(waited, 3)
        return Completion(text, usage.prompt_tokens, usage.completion_tokens, *times, attempts, truncated)

    def _hide(self, text: str) -> str:
        key = self._key
        pieces = {key[at : at + KEY_PIECE] for at in range(max(1, len(key) - KEY_PIECE + 1))} - {""}
        words = text[:4_000].split()
        return " ".join("[key]" if any(piece in word for piece in pieces) else word for word in words)


def _as_sent(message: Message) -> dict[str, object]:
    if message.png is None:
        return {"role": message.role, "content": message.content}
    url = f"data:image/png;base64,{base64.b64encode(message.png).decode()}"
    parts = [{"type": "image_url", "image_url": {"url": url}}, {"type": "text", "text": message.content}]
    return {"role": message.role, "content": parts}


def _retry_after(header: str) -> float:
    """Seconds, from a number or a date. It is 0 for anything else."""
    try:
        seconds = float(header)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(header).timestamp() - time.time()
        except (ValueError, OverflowError):
            return 0.0
    return max(seconds, 0.0) if math.isfinite(seconds) else 0.0


def _explanation(body: bytes) -> str:
    try:
        found = msgspec.json.decode(body)
    except (ValueError, RecursionError):
        return body.decode(errors="replace") or "there is no body"
    for name in ("error", "message", "detail"):
        if isinstance(found, dict):
            found = found.get(name, found)
    return str(found)
