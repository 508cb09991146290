"""A client for any OpenAI-compatible chat endpoint."""

import asyncio
import base64
import random
import re
import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import Literal, NamedTuple

import msgspec
from httpx import URL

from give._http.caller import UNSENT, Caller, CallError, parse_url
from give._http.policy import AddressPolicy
from give._llm.limiter import Limiter
from give._llm.replies import Reply, read_reply, retry_after
from give_schemas.errors import UserError
from give_schemas.study import LlmSettings

MAX_ATTEMPTS = 4
FIRST_BACK_OFF = 0.5
LONGEST_BACK_OFF = 4.0
LONGEST_PAUSE = 300.0
PROBE_SECONDS = 5.0
CUT_OFF = "it was cut off at the token limit: raise max_tokens"
KEY_PIECE = 8
"""A word of an error message that shares so many characters in a row with the key is hidden."""
RETRIED = UNSENT | {"broken", "rate_limited", "server_error"}
"""The codes of the provider's faults that may go away by themselves."""
PASSING = RETRIED | {"timeout", "empty", "truncated", "filtered"}
"""The codes of faults that the next request may not meet."""


class Message(msgspec.Struct, frozen=True):
    role: Literal["system", "user", "assistant"]
    content: str
    png: bytes | None = None
    """A picture that goes before the text, for a model that can see."""
    more_pngs: tuple[bytes, ...] = ()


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
        self._has_connected = False

    @property
    def parameters(self) -> dict[str, object]:
        """The fields that each request carries beside the model's name and the messages."""
        settings = self.settings
        fields = {"temperature": settings.temperature, "max_tokens": settings.max_tokens, **settings.extra}
        fixed = ("model", "messages", "stream")
        return {name: value for name, value in fields.items() if value is not None and name not in fixed}

    async def complete(
        self,
        messages: Sequence[Message] | Callable[[], Sequence[Message]],
        *,
        seconds: float | None = None,
        persist: bool = False,
    ) -> Completion:
        """Raises `LlmError`. `seconds`, by default `timeout_seconds`, includes all waiting and retrying.

        A function in place of the messages is called just before each attempt, so that they are fresh.
        A provider's passing fault gets four attempts, or with `persist` as many as there is time for.
        """
        seconds = seconds or self.settings.timeout_seconds
        began, back_off = time.monotonic(), FIRST_BACK_OFF
        code, trouble, outage = "timeout", "", False
        try:
            async with asyncio.timeout(seconds):
                for attempt in count(1):
                    try:
                        async with self._limiter.turn():
                            sent = time.monotonic()
                            body = self._body(messages() if callable(messages) else messages)
                            reply = await self._post(body, seconds, back_off)
                        times = round(time.monotonic() - sent, 3), round(sent - began, 3)
                        return Completion(*reply[:3], *times, attempt, reply.truncated)
                    except CallError as error:
                        code, trouble = error.code, self._hide(str(error))[:400]
                        outage = error.outage or code in RETRIED
                    # An address that has never worked is more likely mistyped than down.
                    is_patient = persist and (self._has_connected or code not in UNSENT)
                    if code not in RETRIED or (attempt >= MAX_ATTEMPTS and not is_patient):
                        break
                    await asyncio.sleep(back_off * random.uniform(0.5, 1))
                    back_off = min(2 * back_off, LONGEST_BACK_OFF)
        except TimeoutError:
            if not trouble and self._limiter.paused_until > began:
                code, trouble, outage = "rate_limited", "the server had asked all requests to wait", True
            trouble = f"there was no answer within {seconds:g} s" + (trouble and f"; before that, {trouble}")
        # Outside the handlers, so that the error has no context that could hold the key.
        raise CallError(code, f"{self.settings.model} at {self.url}: {trouble}", outage=outage)

    async def ping(self) -> None:
        """Raise `LlmError` unless the server gives any answer at all. No key is sent."""
        try:
            await self._caller.request("GET", self.url.join("models"), seconds=PROBE_SECONDS, follow=())
        except CallError as error:
            if error.code != "too_large":
                raise CallError(error.code, self._hide(str(error))) from None

    def _body(self, messages: Sequence[Message]) -> bytes:
        fields = {"model": self.settings.model, "messages": list(map(_as_sent, messages)), "stream": False}
        return msgspec.json.encode(self.parameters | fields)

    async def _post(self, body: bytes, seconds: float, back_off: float) -> Reply:
        headers = {"Content-Type": "application/json"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        url = self.url.join("chat/completions")
        response = await self._caller.request("POST", url, body, seconds=seconds, headers=headers, follow=())
        self._has_connected = True
        try:
            reply = read_reply(response, has_key=bool(self._key))
        except CallError as error:
            asked = retry_after(response)
            if error.code == "rate_limited" or (asked and error.code in RETRIED):
                self._limiter.pause(min(asked or back_off, LONGEST_PAUSE))
            raise
        if not reply.text:
            raise CallError("empty", "the answer is empty" + reply.truncated * f", as {CUT_OFF}")
        if len(self._key) >= KEY_PIECE:  # A shorter one is a stand-in, such as "x", and may be any word.
            return reply._replace(text=reply.text.replace(self._key, "[key]"))
        return reply

    def _hide(self, text: str) -> str:
        key = self._key
        pieces = {key[at : at + KEY_PIECE] for at in range(max(1, len(key) - KEY_PIECE + 1))} - {""}
        words = text[:4_000].split()
        return " ".join("[key]" if any(piece in word for piece in pieces) else word for word in words)


def _as_sent(message: Message) -> dict[str, object]:
    if not (pictures := [png for png in (message.png, *message.more_pngs) if png]):
        return {"role": message.role, "content": message.content}
    urls = (f"data:image/png;base64,{base64.b64encode(png).decode()}" for png in pictures)
    parts = [{"type": "image_url", "image_url": {"url": url}} for url in urls]
    return {"role": message.role, "content": [*parts, {"type": "text", "text": message.content}]}
