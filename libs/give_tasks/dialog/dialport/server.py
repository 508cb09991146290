"""Serves a `DialogSystem` as a DialPort server."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated, Any

import msgspec

from give import System
from give_schemas.base import MAX_TEXT_CHARS
from give_tasks.dialog.dialport.client import timestamp
from give_tasks.dialog.dialport.talk import Talk, TalkError

IDLE_SECONDS = 30 * 60
MAX_REQUEST_BYTES = 64 * 1024

Message = Mapping[str, Any]


class _Request(msgspec.Struct, rename={"session": "sessionID", "confidence": "asrConf"}):
    session: Annotated[str, msgspec.Meta(min_length=1, max_length=200)] | int
    text: Annotated[str, msgspec.Meta(max_length=MAX_TEXT_CHARS)] | None = None
    confidence: float | None = None


class _HttpError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class DialPortApp:
    """An ASGI application, for HTTP alone."""

    def __init__(self, system: type[System], capacity: int) -> None:
        self._system, self._capacity = system, capacity
        self._talks: dict[str, Talk] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._running: set[asyncio.Task[None]] = set()

    async def __call__(
        self,
        scope: Message,
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        status, fields = 200, dict[str, object](version=self._system.version)
        try:
            if scope["path"] in ("/init", "/next", "/end"):
                if scope["method"] != "POST":
                    raise _HttpError(405, "Use POST.")
                fields |= await self._answer(scope["path"], await _read(receive))
            elif scope["path"] != "/":
                raise _HttpError(404, "The paths are /init, /next and /end.")
        except _HttpError as error:
            status, fields = error.status, {"error": str(error)}
        body = json.dumps(fields).encode()
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def close(self) -> None:
        for id in list(self._talks):
            self._end(id)
        await asyncio.gather(*self._running)

    async def _answer(self, path: str, request: _Request) -> dict[str, object]:
        id = str(request.session)
        if path == "/end":
            self._end(id)
            text, terminal = "Goodbye", True
        else:
            text, terminal = await self._turn(id, request if path == "/next" else None)
        return {"sessionID": request.session, "sys": text, "timeStamp": timestamp(), "terminal": terminal}

    async def _turn(self, id: str, request: _Request | None) -> tuple[str, bool]:
        if request and request.text is None:
            raise _HttpError(400, "/next needs the field `text`.")
        talk = self._talks.get(id) if request else self._open(id)
        if talk is None:
            raise _HttpError(404, "There is no such session. It may have ended.")
        if timer := self._timers.get(id):
            timer.cancel()
        self._timers[id] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._end, id)
        try:
            return await (talk.hear(request.text or "", request.confidence) if request else talk.opening())
        except TalkError as error:
            raise _HttpError(500, str(error)) from None
        finally:
            if talk.over and self._talks.get(id) is talk:
                self._end(id)

    def _open(self, id: str) -> Talk:
        self._end(id)
        if len(self._talks) >= self._capacity:
            raise _HttpError(
                503, f"The server holds {self._capacity} conversations, which is all that it may."
            )
        talk = self._talks[id] = Talk(self._system, id)
        self._running.add(talk.running)
        talk.running.add_done_callback(self._running.discard)
        return talk

    def _end(self, id: str) -> None:
        if timer := self._timers.pop(id, None):
            timer.cancel()
        if talk := self._talks.pop(id, None):
            talk.end()


async def _read(receive: Callable[[], Awaitable[Message]]) -> _Request:
    body, more = b"", True
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
        if len(body) > MAX_REQUEST_BYTES:
            raise _HttpError(413, f"A request may have {MAX_REQUEST_BYTES // 1024} KiB.")
    try:
        return msgspec.json.decode(body, type=_Request, strict=False)
    except (ValueError, RecursionError) as error:
        raise _HttpError(400, f"This is no DialPort request: {error}") from None
