"""Serves stored media, with range requests. Knowing a file's hash is the permission to read it."""

import re
from collections.abc import Callable
from typing import Any

from litestar import Request, Response, get
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath
from litestar.response import Stream

from give_store import media
from give_store.database import Database

TYPES = {
    "png": "image/png",
    "jpg": "image/jpeg",
    "flac": "audio/flac",
    "mp4": "video/mp4",
    "webm": "video/webm",
}
_RANGE = re.compile(r"bytes=(\d{1,15})-(\d{0,15})|bytes=-(\d{1,15})")


def media_route(db_of: Callable[[Any], Database]) -> HTTPRouteHandler:
    @get("/media/{name:str}", include_in_schema=False)
    async def stored_media(name: FromPath[str], request: Request[Any, Any, Any]) -> Response[Any]:
        db, kind = db_of(request), TYPES.get(name.rpartition(".")[2])
        if not (kind and name.isascii() and (size := await media.size_of(db, name))):
            raise NotFoundException
        headers = {"accept-ranges": "bytes", "cache-control": "private, max-age=31536000, immutable"}
        start, stop = 0, size
        # Several ranges, or a malformed one, get the whole file, as HTTP allows.
        if asked := _RANGE.fullmatch(request.headers.get("range", "")):
            start = int(asked[1]) if asked[1] else max(0, size - int(asked[3]))
            stop = min(size, int(asked[2]) + 1) if asked[2] else size
            if start >= stop:
                return Response(b"", status_code=416, headers={"content-range": f"bytes */{size}"})
            headers["content-range"] = f"bytes {start}-{stop - 1}/{size}"
        headers["content-length"] = str(stop - start)
        parts = media.read(db, name, start, stop)
        return Stream(parts, status_code=206 if asked else 200, media_type=kind, headers=headers)

    return stored_media
