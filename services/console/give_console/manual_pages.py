"""Serves the manual, which `scripts/manual.py` builds. It needs no account."""

import asyncio
import mimetypes
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any

from litestar import Request, Response, get
from litestar.response import Redirect

from give_runtime.http.pages import POLICY, TYPES
from give_runtime.http.problems import ProblemError

SITE = Path(__file__).with_name("manual")


@get(["/manual", "/manual/{rest:path}"], include_in_schema=False)
async def manual(request: Request[Any, Any, Any]) -> Response[Any]:
    if request.scope["raw_path"] == b"/manual":
        return Redirect("manual/")
    name = request.scope["path"].removeprefix("/manual").lstrip("/") or "index.html"
    return await asyncio.to_thread(_file, name)


def _file(name: str) -> Response[bytes]:
    files = {path.relative_to(SITE).as_posix(): path for path in SITE.rglob("*.*")}
    if name not in files:
        reason = "There is no such page." if files else "The manual has not been built. Run `make manual`."
        raise ProblemError(404, "not_found", reason)
    content = files[name].read_bytes()
    # The theme has inline scripts. The policy allows exactly those.
    scripts = re.findall(rb"<script>(.*?)</script>", content, re.S) if name.endswith(".html") else ()
    hashes = "".join(f" 'sha256-{b64encode(sha256(each).digest()).decode()}'" for each in scripts)
    policy = POLICY.replace("script-src 'self'", f"script-src 'self'{hashes}")
    policy = policy.replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")  # For the search box.
    kind = TYPES.get(files[name].suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
    headers = {"content-security-policy": policy, "cache-control": "max-age=600"}
    return Response(content, media_type=kind, headers=headers)
