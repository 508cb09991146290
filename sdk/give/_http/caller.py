"""One HTTP request, bounded in time and size.

This uses httpcore rather than httpx: it lets us choose the very address that is connected to, and it reads no
proxy from the environment, keeps no cookies and unpacks nothing.
"""

import asyncio
import base64
import socket
import ssl
import zlib
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import httpcore
import httpx
from httpx import URL

from give._http.policy import VARIABLE, AddressPolicy
from give_schemas.errors import UserError

MAX_REPLY_BYTES = 256 * 1024
MAX_REDIRECTS = 5
CONNECT_SECONDS = 4.0
"""For each of a host's addresses."""
RECONNECT_SECONDS = (0.25, 0.5, 1.0, 2.0)
"""The waits before a connection that could not be made is tried again."""
REDIRECTS = (301, 302, 307, 308)
UNHANDLED_REDIRECTS = (307, 308)
"""These promise that the request has not been acted on."""

UNSENT = frozenset({"unknown_host", "unreachable", "tls"})
"""The codes of faults that come before any of the request has left."""

Resolver = Callable[[str, int], Awaitable[list[str]]]


class CallError(Exception):
    """`code` names the kind of fault for programs, and the message explains it to people.

    `outage` is true if a model's provider failed, and not the model. The episode then does not count.
    """

    def __init__(self, code: str, message: str, *, outage: bool = False) -> None:
        super().__init__(message)
        self.code, self.outage = code, outage


class Response(NamedTuple):
    url: URL
    """After redirects."""
    status: int
    headers: httpx.Headers
    body: bytes


def parse_url(text: str) -> URL:
    """Raises `UserError`, which does not repeat the text, as that may hold a password."""
    try:
        url = URL(text.strip())
        usable = url.host and "%" not in url.host and 0 < (80 if url.port is None else url.port) < 65_536
    except (httpx.InvalidURL, ValueError):
        raise UserError("the address is malformed: write it like http://example.org:3000") from None
    if url.scheme not in ("http", "https"):
        raise UserError("the address must begin with http:// or https://")
    if not usable:
        raise UserError("the address has no usable host and port: write it like http://example.org:3000")
    return url


def shown(url: URL) -> str:
    """An address without the parts that may be secret."""
    return f"{url.scheme}://{url.netloc.decode()}{url.raw_path.decode().partition('?')[0]}"


async def resolve(host: str, port: int) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(each[4][0]) for each in found))


class _Guard(httpcore.AsyncNetworkBackend):
    """Connects to the addresses that it has checked, so a name cannot change its meaning in between."""

    def __init__(
        self, policy: AddressPolicy, resolver: Resolver, network: httpcore.AsyncNetworkBackend
    ) -> None:
        self._policy, self._resolver, self._network = policy, resolver, network

    async def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.AsyncNetworkStream:
        try:
            addresses = await self._resolver(host, port)
        except (OSError, ValueError) as error:
            if isinstance(error, socket.gaierror) and error.errno == socket.EAI_AGAIN:
                raise CallError("unreachable", f"the name {host} cannot be looked up just now") from None
            raise CallError("unknown_host", f"the host {host} was not found: check its spelling") from None
        allowed = [address for address in addresses if self._policy.allows(host, address)]
        if not allowed:
            raise CallError(
                "forbidden_address",
                f"{host} is not a public address, so this platform does not call it. "
                f"Its operator can allow it in {VARIABLE}.",
            )
        for address in allowed:
            try:
                return await self._network.connect_tcp(address, port, CONNECT_SECONDS)
            except httpcore.ConnectTimeout:
                trouble = "does not answer: is a firewall in the way?"
            except httpcore.ConnectError:
                trouble = "takes no connection: is the server running, and listening on that address?"
        raise CallError("unreachable", f"port {port} of {host} {trouble}")


class Caller:
    """Makes HTTP requests.

    Each request has a connection to itself and is sent once. Every failure is a `CallError`.
    """

    def __init__(
        self,
        policy: AddressPolicy,
        *,
        resolver: Resolver = resolve,
        network: httpcore.AsyncNetworkBackend | None = None,
    ) -> None:
        self._guard = _Guard(policy, resolver, network or httpcore.AnyIOBackend())

    async def request(
        self,
        method: str,
        url: URL,
        body: bytes | None = None,
        *,
        seconds: float,
        headers: Mapping[str, str] = {},
        follow: Collection[int] = REDIRECTS,
        reconnect: bool = False,
    ) -> Response:
        """A redirect whose status is in `follow` gets the same method and body.

        With `reconnect`, a connection that fails before any of the request has left is tried again.
        """
        sent = httpx.Headers({"User-Agent": "give-platform", "Accept-Encoding": "identity", **headers})
        if url.userinfo:
            secret = base64.b64encode(f"{url.username}:{url.password}".encode()).decode()
            sent["Authorization"] = f"Basic {secret}"
        try:
            async with asyncio.timeout(seconds):
                for _ in range(MAX_REDIRECTS + 1):
                    waits = RECONNECT_SECONDS if reconnect else ()
                    response = await self._connect_and_send(method, url, sent, body, waits)
                    if response.status not in follow or "location" not in response.headers:
                        return response
                    url = _target(response)
                    if not _same_party(response.url, url):
                        sent.pop("Authorization", None)
        except TimeoutError:
            raise CallError("timeout", f"there was no complete reply within {seconds:g} s") from None
        except (httpcore.NetworkError, httpcore.ProtocolError, OSError) as error:
            reason = str(error)[:200] or "the connection was lost"
            raise CallError("broken", f"the reply broke off, or is not HTTP ({reason})") from None
        raise CallError("redirect", f"there were more than {MAX_REDIRECTS} redirects")

    async def _connect_and_send(
        self, method: str, url: URL, headers: httpx.Headers, body: bytes | None, waits: Sequence[float]
    ) -> Response:
        for wait in waits:
            try:
                return await self._send(method, url, headers, body)
            except CallError as error:
                if error.code not in UNSENT:
                    raise
            await asyncio.sleep(wait)
        return await self._send(method, url, headers, body)

    async def _send(self, method: str, url: URL, headers: httpx.Headers, body: bytes | None) -> Response:
        target = httpcore.URL(scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path)
        tls = _tls() if url.scheme == "https" else None
        data, sending = bytearray(), False

        async def trace(event: str, _: object) -> None:
            nonlocal sending
            sending = sending or "send_request" in event

        fields = [(b"Host", url.netloc), *headers.raw]
        try:
            async with (
                httpcore.AsyncConnectionPool(ssl_context=tls, network_backend=self._guard) as pool,
                pool.stream(
                    method, target, headers=fields, content=body, extensions={"trace": trace}
                ) as reply,
            ):
                async for chunk in reply.aiter_stream():
                    data += chunk
                    _check_size(data)
        except (httpcore.ConnectError, ssl.SSLError) as error:
            if sending:
                raise
            reason = f"TLS failed ({str(error) or 'the connection was closed'})"
            raise CallError("tls", f"{reason}: check the certificate, or use http://") from None
        received = httpx.Headers(reply.headers)
        return Response(url, reply.status, received, _unpack(bytes(data), received))


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


def _target(response: Response) -> URL:
    try:
        return parse_url(str(response.url.join(response.headers["location"])))
    except (UserError, httpx.InvalidURL, ValueError):
        raise CallError("redirect", "the server redirects to something that is no HTTP address") from None


def _same_party(old: URL, new: URL) -> bool:
    upgraded = (new.scheme, old.port, new.port) == ("https", None, None)
    return old.host == new.host and (upgraded or (old.scheme, old.port) == (new.scheme, new.port))


def _check_size(data: bytes | bytearray) -> None:
    if len(data) > MAX_REPLY_BYTES:
        raise CallError("too_large", f"the reply is larger than {MAX_REPLY_BYTES // 1024} KiB")


def _unpack(data: bytes, headers: httpx.Headers) -> bytes:
    """Some servers compress although they were asked not to."""
    if data and headers.get("content-encoding", "").lower() in ("gzip", "deflate"):
        try:
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, MAX_REPLY_BYTES + 1)
        except zlib.error:
            raise CallError("broken", "the reply claims to be compressed, and cannot be unpacked") from None
        _check_size(data)
    return data
