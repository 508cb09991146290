"""Nothing here opens a socket or asks a name server: both are fakes."""

import httpcore
import pytest

from give._http.caller import Caller, CallError, parse_url
from give.dialport import AddressPolicy
from give_schemas.errors import UserError
from tests.support.dialport import http

PUBLIC = "93.184.216.34"
CLOSED = (
    "127.0.0.1 0.0.0.0 10.0.0.5 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.9 224.0.0.1 "
    "255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a9fe:101 "
    "::10.0.0.5 ::ffff:0:a00:5 64:ff9b::a00:5 64:ff9b:1::1 2002:a00:5:: 2001:0:1::1"
)


class Network(httpcore.AsyncNetworkBackend):
    def __init__(self, names, *replies):
        self.names, self.replies = names, list(replies)
        self.connected, self.sent = [], []

    async def resolve(self, host, port):
        found = self.names.get(host, [host])
        return found() if callable(found) else found

    async def connect_tcp(self, host, port, *_, **__):
        self.connected.append(host)
        self.sent.append(sent := bytearray())

        class Stream(httpcore.AsyncMockStream):
            async def write(self, buffer, timeout=None):
                sent.extend(buffer)

        return Stream([self.replies.pop(0) if self.replies else http(b"ok")])

    async def post(self, url, allow="public"):
        caller = Caller(AddressPolicy.parse(allow), resolver=self.resolve, network=self)
        try:
            return (await caller.request("POST", parse_url(url), b"{}", seconds=30)).status
        except CallError as error:
            return error.code


@pytest.mark.parametrize("address", CLOSED.split())
async def test_an_inner_address_is_refused_by_name_and_by_redirect(address):
    network = Network(
        {"inner.test": [address], "bot.test": [PUBLIC]}, http(status=307, location="//inner.test/")
    )
    assert await network.post("http://inner.test") == "forbidden_address"
    assert await network.post("http://bot.test") == "forbidden_address"
    assert network.connected == [PUBLIC]


@pytest.mark.parametrize("address", [PUBLIC, "2606:4700::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"])
async def test_a_public_address_is_called(address):
    network = Network({"bot.test": ["10.0.0.5", address]})
    assert await network.post("https://bot.test") == 200
    assert network.connected == [address]


async def test_a_name_cannot_change_its_meaning_after_the_check():
    answers = iter([[PUBLIC], ["10.0.0.5"]])
    network = Network({"bot.test": lambda: next(answers)}, http(status=308, location="/again"))
    assert await network.post("http://bot.test") == "forbidden_address"
    assert network.connected == [PUBLIC]


async def test_the_operator_allows_networks_and_names_and_no_more():
    network = Network({"bot": ["172.18.0.2"], "db": ["172.18.0.3"]})
    outcomes = {"10.1.2.3": 200, "[::ffff:10.1.2.3]": 200, "BOT:3000": 200}
    outcomes |= dict.fromkeys(["10.2.0.1", "db", "[::1]"], "forbidden_address")
    assert {host: await network.post(f"http://{host}", "10.1.0.0/16, bot") for host in outcomes} == outcomes


async def test_no_proxy_is_taken_from_the_environment(monkeypatch):
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, "http://proxy.test:3128")
    network = Network({"bot.test": [PUBLIC]})
    assert await network.post("http://bot.test") == 200
    assert network.connected == [PUBLIC]


async def test_a_password_does_not_follow_a_redirect_to_another_host():
    network = Network({"a.test": [PUBLIC], "b.test": [PUBLIC]}, http(status=307, location="http://b.test/"))
    assert await network.post("http://me:secret@a.test") == 200
    assert [b"Basic bWU6c2VjcmV0" in sent for sent in network.sent] == [True, False]


@pytest.mark.parametrize("location", ["file:///x", "http://[", "http://a:99999/", "/loop"])
async def test_a_useless_redirect_is_a_clear_error(location):
    assert (
        await Network({}, *[http(status=307, location=location)] * 9).post(f"http://{PUBLIC}") == "redirect"
    )


def test_only_the_deployed_form_is_strict_by_default(monkeypatch):
    monkeypatch.delenv("GIVE_ALLOW_ADDRESSES", raising=False)
    assert AddressPolicy.from_environment(deployed=False).allows("x", "10.0.0.5")
    assert not AddressPolicy.from_environment(deployed=True).allows("x", "10.0.0.5")
    for mistake in ("10.0.0.0/33", "10.0.0.256", "bot:3000", "http://bot"):
        monkeypatch.setenv("GIVE_ALLOW_ADDRESSES", mistake)
        with pytest.raises(UserError, match="GIVE_ALLOW_ADDRESSES"):
            AddressPolicy.from_environment(deployed=True)
