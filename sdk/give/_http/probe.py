"""Finds out whether a server is there, and words what its status means."""

from contextlib import suppress
from email.message import Message

from httpx import URL

from give._http.caller import Caller, CallError, Response

END_SECONDS = 3.0
"""For the request that tells a server that an episode is over."""
PROBE_SECONDS = 5.0
HEADERS = {"Content-Type": "application/json", "Accept": "application/json"}
UNAVAILABLE = dict.fromkeys((502, 503, 504), "The server is overloaded, or a proxy cannot reach it.")


async def probe(caller: Caller, url: URL) -> None:
    """Raise `CallError` unless something answers. This begins no episode."""
    try:
        response = await caller.request("GET", url, seconds=PROBE_SECONDS, follow=())
    except CallError as error:
        if error.code != "too_large":
            raise
    else:
        if response.status in UNAVAILABLE:
            raise bad_status(response)


def bad_status(response: Response, hint: str = "") -> CallError:
    """Make the error for a response whose status is not a success."""
    body = text_of(response).strip()
    said = f" with {excerpt(body)}" if body else ""
    text = f"the server answered {response.status}{said}. {UNAVAILABLE.get(response.status, hint)}"
    return CallError("status", text.strip())


def text_of(response: Response) -> str:
    """Decode a response's body as UTF-8, or failing that by its declared character set."""
    with suppress(UnicodeError):
        return response.body.decode("utf-8-sig")
    header = Message()
    header["content-type"] = response.headers.get("content-type", "")
    with suppress(LookupError, ValueError):
        return response.body.decode(header.get_content_charset("utf-8"))
    return response.body.decode(errors="replace")


def excerpt(body: str) -> str:
    """Quote the start of a body, for an error message."""
    words = " ".join(body[:2_000].split())
    return repr(words[:200] + "…" * (len(words) > 200))
