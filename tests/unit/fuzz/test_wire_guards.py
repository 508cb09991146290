"""The guards in front of the routes, the limits on guessing, and text on its way to a terminal."""

import json
import subprocess
import sys

import httpx
import pytest

from give_console.attempts import Attempts, visitor_address
from give_core.terminal import inert
from give_nlg_gateway.bridges import check_spender
from give_runtime.http.asgi import reply
from give_runtime.http.front import guarded, local_only
from give_runtime.settings import Settings
from give_schemas.errors import FieldError, UserError
from give_schemas.study import DialogSettings, Endpoint, LlmSettings, StudyFile
from give_store.database import open_database
from give_studies.studychecks import check_settings

PUBLIC = "https://give.test"


async def fine(scope, receive, send):
    await reply(send, 200, b"fine")


async def ask(app, method="POST", **headers):
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://inner:8000") as client:
        return await client.request(method, "/", headers={k.replace("_", "-"): v for k, v in headers.items()})


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"origin": "http://inner:8000"}, 200),
        ({"origin": PUBLIC}, 200),
        ({"origin": "null", "sec_fetch_site": "same-origin"}, 200),
        ({"origin": "https://other.test", "authorization": "Bearer token"}, 200),
        ({"origin": "https://other.test", "authorization": "Basic cHJveHk6cHc="}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://inner:8001"}, 403),
        ({"origin": f"{PUBLIC}.other.test"}, 403),
        ({"origin": "http://give.test", "sec_fetch_site": "cross-site"}, 403),
        ({"sec_fetch_site": "same-site"}, 403),
    ],
)
async def test_another_sites_page_can_link_here_but_change_nothing(headers, status):
    assert (await ask(guarded(fine, PUBLIC), **headers)).status_code == status
    assert (await ask(guarded(fine, PUBLIC), "GET", **headers)).status_code == 200


async def test_https_is_promised_only_for_a_host_of_the_platforms_own():
    urls = (PUBLIC, f"{PUBLIC}/give", "https://localhost:8443", "http://give.test", "")
    promised = ["strict-transport-security" in (await ask(guarded(fine, url))).headers for url in urls]
    assert promised == [True, False, False, False, False]


async def test_a_page_with_no_password_answers_to_no_outside_name():
    hosts = ("localhost:1", "127.0.0.1:1", "[::1]:1", "localhost.other.test", "127.0.0.1.other.test", "[")
    answers = [(await ask(local_only(fine), "GET", host=host)).status_code for host in hosts]
    assert answers == [200, 200, 200, 403, 403, 403]


@pytest.mark.parametrize(
    ("forwarded", "proxies", "address"),
    [
        ("192.0.2.1", 0, "10.0.0.2"),
        ("", 1, "10.0.0.2"),
        ("made up, 192.0.2.9, 192.0.2.1", 1, "192.0.2.1"),
        ("192.0.2.9, 192.0.2.1:5000, 10.0.0.1", 2, "192.0.2.1"),
        ("192.0.2.1", 2, "192.0.2.1"),
        ("[2001:db8::1:2]:443", 1, "2001:db8::/64"),
        ("::ffff:192.0.2.1", 1, "192.0.2.1"),
        ("unknown", 1, "10.0.0.2"),
    ],
)
def test_only_the_proxies_own_entries_are_believed(forwarded, proxies, address):
    assert visitor_address("10.0.0.2", forwarded, proxies) == address


async def test_guessers_are_stopped_and_the_owner_is_not(tmp_path, monkeypatch):
    for name, limit in (("VISITOR", 2), ("ADDRESS", 5), ("NAME", 6)):
        monkeypatch.setattr(f"give_console.attempts.MAX_PER_{name}", limit)
    async with open_database(Settings(data=tmp_path)) as db:
        attempts = Attempts(db, "secret")

        async def allowed(times, name, address, mark="", password="hash"):
            allowances = attempts.allowances(name, password, address, mark)
            return sum([await attempts.take(allowances) for _ in range(times)])

        assert await allowed(9, "ann", "a") == 2
        assert await allowed(9, "Ann", "b") == 2, "one address does not shut the others out"
        assert [await allowed(2, name, "a") for name in ("x", "y", "z")] == [2, 1, 0]
        assert [await allowed(3, "ann", address) for address in "cd"] == [2, 0]
        mark = attempts.mark("ann", "hash")
        assert await allowed(1, "ann", "a", attempts.mark("bob", "hash")) == 0
        assert await allowed(1, "ann", "a", mark, password="a new hash") == 0
        assert await allowed(3, "ann", "a", mark) == 2
        await attempts.give_back(attempts.allowances("ann", "hash", "a", mark))
        assert await allowed(3, "ann", "a", mark) == 1


def test_a_key_serves_only_the_operator_and_the_accounts_that_they_name(monkeypatch):
    settings = LlmSettings(model="m", key_variable="GIVE_LLM_KEY_LAB")
    endpoint = Endpoint(name="m", url="https://llm.test/v1", protocol="openai", llm=settings)
    check_spender(endpoint, None)
    for accounts in ("", "joanne, bob"):
        monkeypatch.setenv("GIVE_LLM_ACCOUNTS_LAB", accounts)
        with pytest.raises(UserError, match="GIVE_LLM_ACCOUNTS_LAB"):
            check_spender(endpoint, "ann")
    for accounts in ("bob,Ann", "*"):
        monkeypatch.setenv("GIVE_LLM_ACCOUNTS_LAB", accounts)
        check_spender(endpoint, "ann")


def test_a_study_may_hold_no_password():
    server = Endpoint(name="s", url="https://me:secret@dialog.test")
    with pytest.raises(FieldError, match="give system add") as refusal:
        check_settings(
            StudyFile(id="s", title="S", task="dialog", systems=(server,), dialog=DialogSettings())
        )
    assert "secret" not in str(refusal.value)


def test_text_cannot_steer_a_terminal_or_forge_a_log_entry():
    text = "é\x1b[2J\x9b2J\r\u202e\n[info] forged"
    assert json.loads(inert(json.dumps(text, ensure_ascii=False))) == text
    script = f"""
import logging
from give_runtime import logs
for readable in (True, False):
    logs.configure(readable=readable)
    logs.log.warning("first", why={text!r}, short="\\x1b[2J")
    logging.getLogger("library").warning("second %s", {text!r}, exc_info=ValueError({text!r}))
"""
    written = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stderr.decode()
    lines = written.rstrip("\n").split("\n")
    assert all(line.isprintable() for line in lines)
    assert sum(not line.startswith("  ") for line in lines) == 4
