"""What stands in front of every route: the refusals that need no service, and the protective headers."""

import re
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import msgspec

from give_runtime.http.asgi import App, Receive, Scope, Send, header, reply, turn_away
from give_runtime.logs import warn_rarely
from give_schemas.browser import Problem

MAX_ADDRESS_BYTES = 16_384
HEADERS = {
    b"content-security-policy": b"default-src 'none'; frame-ancestors 'none'",
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"no-referrer",
    b"cross-origin-resource-policy": b"same-origin",
    b"permissions-policy": b"camera=(), geolocation=(), microphone=(self), payment=(), usb=()",
    b"cache-control": b"no-store",
}
"""Every answer gets those that it has not set itself."""

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")


def guarded(app: App, public_url: str = "") -> App:
    public, defaults = urlsplit(public_url), dict(HEADERS)
    # The promise binds a whole host, so it is made only for one that is the platform's alone.
    if public.scheme == "https" and not public.path and not _is_direct(public.netloc):
        defaults[b"strict-transport-security"] = b"max-age=31536000"

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_protected(message: Any) -> None:
            if message["type"] == "http.response.start":
                own = list(message.get("headers", ()))
                named = {name.lower() for name, _ in own}
                message["headers"] = own + [each for each in defaults.items() if each[0] not in named]
            await send(message)

        refusal = _refusal(scope, public.netloc)
        if scope["type"] == "websocket":
            await (turn_away(receive, send, refusal[0]) if refusal else app(scope, receive, send))
        else:
            await (_refuse(send_protected, *refusal) if refusal else app(scope, receive, send_protected))

    return answer


def local_only(app: App) -> App:
    """Refuse requests that name another host.

    It protects pages with no password, which any site could read by pointing its own name at this machine.
    """

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if _is_direct(header(scope, b"host")):
            await app(scope, receive, send)
        else:
            await _refuse(send, 403, Problem("cross_site", "Open this page at localhost or 127.0.0.1."))

    return answer


async def _refuse(send: Send, status: int, problem: Problem) -> None:
    await reply(send, status, msgspec.json.encode(problem), "application/json")


def _refusal(scope: Scope, public_host: str) -> tuple[int, Problem] | None:
    if len(scope["raw_path"]) + len(scope["query_string"]) > MAX_ADDRESS_BYTES:
        return 414, Problem("too_large", f"An address may have {MAX_ADDRESS_BYTES:,} bytes at most.")
    if _CONTROL.search(scope["path"]):
        return 400, Problem("malformed", "The address holds a control character.")
    if scope.get("method") not in ("GET", "HEAD") and _is_foreign(scope, public_host):
        warn_rarely(
            "refused another site's page",
            origin=header(scope, b"origin")[:200],
            advice="If it is yours, set GIVE_PUBLIC_URL or have the proxy pass on Host.",
        )
        return 403, Problem("cross_site", "This request came from another site's page.")
    return None


def _is_foreign(scope: Scope, public_host: str) -> bool:
    """A page can neither forge nor leave out these headers, nor send a token to another site."""
    if header(scope, b"authorization").lower().startswith("bearer "):
        return False
    if site := header(scope, b"sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = header(scope, b"origin").lower()
    hosts = {header(scope, b"host").lower(), public_host.lower()} - {""}
    return bool(origin) and origin.partition("://")[2] not in hosts


def _is_direct(host: str) -> bool:
    """Whether a host, with any port, is named without the DNS."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name.rpartition(".")[2] == "localhost" or ip_address(name) is not None
    except ValueError:
        return False
