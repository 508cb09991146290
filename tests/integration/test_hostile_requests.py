"""A running platform answers hostile requests with a refusal, and protects every answer."""

import asyncio
import inspect
import os
import re
import time
from random import Random
from urllib.parse import quote, urlsplit

import httpx
import msgspec
import pytest
from msgspec.inspect import type_info as inspect_type
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from give_console.app import MAX_REASON_CHARS, console_app
from give_console.openapi import operations
from give_runtime.http.front import MAX_ADDRESS_BYTES
from give_runtime.http.httpprotocol import MAX_HEAD_BYTES
from give_schemas.browser import Join, Reply, Withdraw
from give_schemas.episode import Observe
from give_schemas.hunt import Display, Move, Say
from give_schemas.study import StudyFile
from give_store import accounts
from give_studies.studyfile import templates
from tests.support.console import signed_in
from tests.support.hostile import NUMBERS, TEXTS, as_json, damaged, value_for
from tests.support.platform import until
from tests.support.player import Player
from tests.support.rte import PAIRS, Cup, packed, run_file

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1))
PARAMETERS = [*(quote(str(each), safe="") for each in (*TEXTS, *NUMBERS)), "%ff", "%ed%a0%80", "%", "inf"]
SLOW = ("/report", "/export", "/payments", "/leaderboard", "/release", "/api/session", "/password")
"""A good request to these starts a process or hashes a password."""


def client(url, **headers):
    return httpx.AsyncClient(base_url=url, headers=headers, trust_env=False, verify=False, timeout=60)


def faults(responses):
    """A refusal gives a reason, or for a submitted run a receipt."""
    return [
        f"{each.status_code} {each.request.method} {str(each.url)[:150]} {each.request.content[:400]}"
        for each in responses
        if each.status_code >= 500
        or (
            each.is_error
            and not 0 < len(each.json().get("reason") or each.json()["faults"]) <= MAX_REASON_CHARS
        )
    ]


def request_for(method, path, handler, names, random):
    """`names` fills the path. Any other parameter, and some of the body, is hostile."""
    parameters = inspect.signature(handler.fn).parameters
    address = re.sub(r"\{(\w+)}", lambda m: names.get(m[1]) or random.choice(PARAMETERS[1:]), path[5:])
    if named := [name for name in parameters if name not in ("request", "data", "body")]:
        address += f"?{random.choice(named)}={random.choice(PARAMETERS)}"
    if method in ("GET", "DELETE"):
        return address, None
    field = random.choice(inspect_type(StudyFile).fields)
    study = msgspec.to_builtins(templates()[random.choice(sorted(templates()))]) | {"id": "hostile"}
    study[field.encode_name] = value_for(field.type, random, hostility=0.3)
    upload = packed(run_file(), random.choice(TEXTS))
    known = {
        "file": [upload if "submissions" in path else study],
        "yaml": [None],
        "template": [None],
        "pairs": [packed(PAIRS, random.choice(TEXTS))],
        "deadline": [time.time() + 3_600],
    }
    kind = parameters["data"].annotation if "data" in parameters else str
    return address, damaged(as_json(value_for(kind, random, known, random.choice([0.05, 0.3]))), random)


async def test_no_request_to_the_console_is_a_server_error(deployed):
    """On PostgreSQL, which is the stricter about NUL and about numbers."""
    random, cup = Random(1), await Cup.open(deployed, "hostile-cup")
    host, responses = cup.host, []
    assert (await host.post("studies", json={"template": "hunt", "id": "hostile"})).is_success
    assert (await host.post("challenges", json={"id": "hostile-hunt", "title": "T"})).is_success
    hunters = (await host.post("challenges/hostile-hunt/teams", json={"name": "hostile"})).json()["team"][
        "id"
    ]
    places = [
        {"study": "hostile", "challenge": "hostile-hunt", "team": hunters},
        {"study": "hostile", "challenge": cup.id, "team": await cup.team("hostile")},
    ]
    await accounts.change(deployed.db, "hostile-cup-host", admin=True, disabled=False)
    routes = [each for each in operations(console_app(None)) if each[1].startswith("/api/")]
    async with client(host.base_url, authorization=host.headers["authorization"]) as host:
        for method, path, handler in sorted(routes, key=lambda route: route[0] == "DELETE"):
            if not path.endswith(SLOW):
                for names in places * ROUNDS * (2 if method in ("POST", "PUT") else 1):
                    address, body = request_for(method, path, handler, names, random)
                    responses.append(await host.request(method, address, content=body))
    assert not faults(responses), "\n".join(faults(responses))
    assert {200, 201, 400, 404, 422} <= {each.status_code for each in responses}


async def test_no_request_from_a_participant_is_a_server_error(deployed):
    random, responses = Random(2), []
    form = {"id": "form", "title": "A form", "items": [{"id": "q", "kind": "text", "text": "Why?"}]}
    recruitment = {"platform": "custom", "id_parameter": "q", "parameters": ["a"]}
    await deployed.study("hostile-people", ["stepwise"], before=[form], recruitment=recruitment)
    study = "api/studies/hostile-people"
    async with client(deployed.url) as browser:
        for case in range(10 * ROUNDS):
            known = {
                "parameters": lambda: {random.choice(["q", "a", "pilot"]): random.choice(TEXTS) for _ in "12"}
            }
            for path, kind in (
                (f"{study}/join", Join),
                (f"{study}/givers", Join),
                ("api/withdraw", Withdraw),
            ):
                responses.append(
                    await browser.post(path, content=damaged(as_json(value_for(kind, random, known)), random))
                )
            odd = random.choice(PARAMETERS[1:])
            responses += [await browser.get(path) for path in (f"s/{odd}", f"assets/{odd}")]
            responses.append(await browser.post(f"api/studies/{odd}/join"))
            assert (await browser.get(f"?{odd}")).status_code < 500
            if case % 5 == 0:
                parameters = {"q": f"person{case}", "a": random.choice(TEXTS)}
                token = (await browser.post(f"{study}/join", json={"parameters": parameters})).json()["token"]
                headers = {"authorization": f"Bearer {token}"}
                await browser.post("api/page", json={"step": 0}, headers=headers)
            body = as_json(value_for(Reply, random, {"step": [1], "leave": [None]}, hostility=0.4))
            responses.append(await browser.post("api/page", content=body, headers=headers))
    assert not faults(responses), "\n".join(faults(responses))
    assert {200, 400, 422} <= {each.status_code for each in responses}


async def test_a_game_of_hostile_frames_is_logged_whole(deployed):
    random, player = Random(3), Player(deployed.url)
    await deployed.study("hostile-game", ["stepwise"], hunt={"talk": True})
    episode = await player.arrive("hostile-game")
    async with player.enter("\0\u202e{x}", snapshot=False), player.enter() as socket:
        assert await socket.do({"type": "say", "text": "a\0b\x1b[2J"}) is None
        for _ in range(40):
            socket.n += 1
            command = value_for(Say | Move | Display | Observe, random, hostility=0.3)
            frame = as_json({"type": "do", "n": socket.n, "command": command})
            await socket.connection.send(damaged(frame, random))
        await socket.play([{"type": "quit"}])
    log = await deployed.log(episode)
    assert msgspec.json.decode(log[-1].data)["outcome"] == "cancelled"
    await until(lambda: deployed.rows("summaries", episode=episode))


async def test_every_answer_has_a_strict_policy(embedded):
    reader = await signed_in(embedded, "policy-reader")
    paths = (
        "s/any",
        "g/any",
        "withdraw",
        "console/",
        "console/api/openapi.json",
        "console/api/x",
        "healthz",
        "x",
    )
    async with client(embedded.url, authorization=reader.headers["authorization"]) as browser:
        for path in paths:
            headers = (await browser.get(path)).headers
            policy = headers["content-security-policy"]
            assert policy.startswith("default-src 'none'") and "frame-ancestors" in policy, path
            assert not re.search(r"unsafe|\*|http", policy), path
            companions = [
                headers[name] for name in ("x-content-type-options", "referrer-policy", "cache-control")
            ]
            assert companions == ["nosniff", "no-referrer", "no-store"], path
            assert "access-control-allow-origin" not in headers


@pytest.mark.parametrize("path", ["api/episode", "api/giver"])
async def test_a_socket_opens_only_for_the_platforms_own_pages(embedded, path):
    address = f"ws{embedded.url[4:]}/{path}"
    async with connect(address, origin=embedded.url, proxy=None) as socket:
        await socket.send('{"type": "enter", "token": "\\u0000", "episode": "\\u0000"}')
        assert "unauthorised" in await socket.recv()
    with pytest.raises(InvalidStatus, match="403"):
        await connect(address, origin="https://other.test", proxy=None)


async def test_an_endless_address_or_header_is_cut_off(embedded):
    assert (await embedded.get(f"{embedded.url}/s/x?{'a' * MAX_ADDRESS_BYTES}")).status_code == 414
    async with client(embedded.url, x="a" * MAX_HEAD_BYTES) as browser:
        assert (await browser.get("healthz")).status_code == 400
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(embedded.url).port)
    writer.write(b"GET / HTTP/1.1\r\nX: ".ljust(MAX_HEAD_BYTES + 1, b"a"))
    assert b"headers may have" in await reader.read()
    writer.close()
