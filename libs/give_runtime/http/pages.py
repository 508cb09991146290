"""Serves the built pages."""

import mimetypes
from functools import cache
from pathlib import Path
from typing import Any

from litestar import Request, Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from give_schemas.errors import UserError

STATIC = Path(__file__).parents[1] / "static"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    "media-src 'self'; connect-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'self'"
)
HEADERS = {"content-security-policy": POLICY}
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def require_pages() -> None:
    if not (STATIC / "participant.html").exists():
        raise UserError("the web pages have not been built. In the checkout, run `make web`.")


def page(name: str, request: Request[Any, Any, Any], status: int = 200) -> Response[str]:
    """An HTML page. Its `<base>` is relative, so the platform works under any path."""
    base = "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"
    html = (STATIC / f"{name}.html").read_text("utf-8").replace("<head>", f'<head><base href="{base}">', 1)
    return Response(html, status_code=status, media_type="text/html", headers=HEADERS)


@cache
def _asset(name: str) -> bytes:
    return (STATIC / "assets" / name).read_bytes()


@get("/assets/{name:str}", include_in_schema=False)
async def assets(name: FromPath[str], request: Request[Any, Any, Any]) -> Response[bytes]:
    """Their names hold a hash of their content, so they can be cached for good."""
    headers = HEADERS | {"cache-control": "public, max-age=31536000, immutable", "vary": "accept-encoding"}
    kind = TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
    forms = [(name, headers)]
    if "gzip" in request.headers.get("accept-encoding", ""):
        forms.insert(0, (f"{name}.gz", headers | {"content-encoding": "gzip"}))
    for file, sent in forms if Path(name).name == name else ():
        try:
            return Response(_asset(file), media_type=kind, headers=sent)
        except (OSError, ValueError):
            continue
    raise NotFoundException
