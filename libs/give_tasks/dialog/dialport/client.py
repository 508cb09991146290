"""Holds conversations with a DialPort server."""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from httpx import URL

from give.http import (
    END_SECONDS,
    HEADERS,
    REDIRECTS,
    UNHANDLED_REDIRECTS,
    Caller,
    CallError,
    Response,
    bad_status,
    excerpt,
    parse_url,
    text_of,
)

HINTS = {
    401: "It wants credentials, which go in the address: https://USER:PASSWORD@HOST.",
    404: "The address should be what comes before /init.",
    405: "It must accept POST.",
    500: "The server's own log should say why.",
}


class Reply(NamedTuple):
    text: str
    terminal: bool
    version: str | None
    fields: dict[str, Any]
    """As they arrived."""


def timestamp() -> str:
    """Now in UTC, as `yyyy-MM-dd'T'HH-mm-ss.SSS`."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H-%M-%S.%f")[:-3]


def base_url(text: str) -> URL:
    """What comes before `/init`. Raises `UserError`."""
    return _at(parse_url(text), "", without="/init")


def _at(url: URL, path: str, *, without: str = "") -> URL:
    stem, mark, query = url.raw_path.decode().partition("?")
    stem = stem.rstrip("/").removesuffix(without)
    return url.copy_with(raw_path=f"{stem}/{path}{mark}{query}".encode(), fragment=None)


class Conversation:
    """A session with a DialPort server.

    Each call raises `CallError`, and none that may have arrived is ever repeated.
    """

    def __init__(self, caller: Caller, url: URL, id: str, *, seconds: float, reconnect: bool = False) -> None:
        self.id = id
        self.url = url
        self._caller, self._seconds, self._reconnect = caller, seconds, reconnect
        self._open = False

    async def init(self) -> Reply:
        self._open = True
        response = await self._post("init", {}, self._seconds, REDIRECTS)
        moved = response.url
        if moved != _at(self.url, "init") and moved.path.endswith("/init"):
            if moved.host == self.url.host and (moved.port == self.url.port and moved.scheme == "https"):
                moved = moved.copy_with(userinfo=self.url.userinfo)
            self.url = _at(moved, "", without="/init")
        return self._read(response, may_be_silent=True)

    async def next(self, text: str, confidence: float | None = None) -> Reply:
        """Typed text, which has no confidence, counts as certain."""
        fields = {"text": text, "asrConf": 1.0 if confidence is None else confidence}
        response = await self._post("next", fields, self._seconds, UNHANDLED_REDIRECTS)
        return self._read(response, may_be_silent=False)

    async def end(self) -> None:
        self._open = False
        await self._post("end", {}, END_SECONDS, REDIRECTS)

    async def close(self) -> None:
        """Send `/end` unless the server has ended the conversation itself, and ignore what comes of it."""
        if self._open:
            with suppress(CallError):
                await self.end()

    async def _post(
        self, path: str, fields: dict[str, Any], seconds: float, follow: tuple[int, ...]
    ) -> Response:
        # Escaped to ASCII, since servers differ in the character set that they assume.
        body = json.dumps({"sessionID": self.id, **fields, "timeStamp": timestamp()}).encode()
        url, again = _at(self.url, path), self._reconnect and path != "end"
        try:
            response = await self._caller.request(
                "POST", url, body, seconds=seconds, headers=HEADERS, follow=follow, reconnect=again
            )
            if not 200 <= response.status < 300:
                raise _bad_status(response)
        except CallError as error:
            raise CallError(error.code, f"POST /{path}: {error}") from None
        return response

    def _read(self, response: Response, *, may_be_silent: bool) -> Reply:
        try:
            reply = _read_reply(text_of(response))
            if not (reply.text or reply.terminal or may_be_silent):
                raise CallError("empty", "`sys` is empty, so the participant would get no answer")
        except CallError as error:
            raise CallError(error.code, f"POST /{'init' if may_be_silent else 'next'}: {error}") from None
        self._open = not reply.terminal
        return reply


def _read_reply(body: str) -> Reply:
    if not body.strip():
        raise CallError("empty", "the reply has no body")
    try:
        fields = json.loads(body, strict=False)
    except (ValueError, RecursionError):
        raise CallError("not_json", f"the reply is not JSON: {excerpt(body)}") from None
    if not isinstance(fields, dict) or "sys" not in fields:
        raise CallError("bad_reply", f"the reply must be an object with the field `sys`: {excerpt(body)}")
    if not isinstance(fields["sys"], str):
        raise CallError("bad_reply", f"`sys` must be a string: {excerpt(body)}")
    text = _storable(fields["sys"]).strip()
    version = fields.get("version")
    return Reply(
        text,
        fields.get("terminal") in (True, "true", "True"),
        _storable(str(version))[:200] if isinstance(version, str | int | float) else None,
        fields,
    )


def _storable(text: str) -> str:
    return re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]", "\ufffd", text)


def _bad_status(response: Response) -> CallError:
    hint = "Use the address to which it redirects." if 300 <= response.status < 400 else ""
    return bad_status(response, HINTS.get(response.status, hint))
