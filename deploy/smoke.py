"""Check a running platform from outside: sign in, launch a study, win a game and find it in the log.

    python deploy/smoke.py ONE_TIME_LINK [SYSTEM]

The link, from `give account add`, is used up, and a closed study stays behind in that account.
SSL_CERT_FILE names a private certificate authority.
"""

import asyncio
import json
import re
import secrets
import sys
from typing import Any
from urllib.parse import urljoin

import httpx
import msgspec
from websockets.asyncio.client import connect

from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import load_world

STUDY = {"title": "Smoke test", "worlds": ["classic"], "tutorial": False, "before": [], "after": []}


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise RuntimeError(complaint)


async def call(client: httpx.AsyncClient, method: str, path: str, body: object = None) -> Any:
    response = await client.request(method, path, json=body)
    expect(response.is_success, f"{method} {path} answered {response.status_code}: {response.text}")
    return response.json()


async def load_page(client: httpx.AsyncClient, url: str) -> None:
    """Fetch a page, and each file that it names, from where a browser would."""
    html = (await client.get(url)).raise_for_status().text
    base, *files = re.findall(r'(?:href|src)="([^"]+)"', html)
    expect(files, f"{url} names no script")
    for file in files:
        response = (await client.get(urljoin(urljoin(url, base), file))).raise_for_status()
        expect("html" not in response.headers["content-type"], f"{response.url} is a page")


async def win(root: str, token: str, episode: str) -> None:
    world = load_world("classic")
    async with connect(f"ws{root.removeprefix('http')}/api/episode") as socket:

        async def answer_to(frame: dict[str, Any]) -> bool:
            """Returns whether the command was carried out."""
            await socket.send(json.dumps(frame))
            refused = False
            while True:
                reply = json.loads(await socket.recv())
                expect(not reply.get("fatal"), f"the game's socket said {reply}")
                refused |= bool(reply.get("refusals"))
                if reply.get("acked", 0) >= frame.get("n", 0):
                    return not refused

        await answer_to({"type": "enter", "token": token, "episode": episode})
        n = 0
        for command in msgspec.to_builtins(plan(world, world.start)):
            while not await answer_to({"type": "do", "n": (n := n + 1), "command": command}):  # noqa: ASYNC110
                await asyncio.sleep(0.05)


async def smoke(link: str, system: str = "stepwise") -> str:
    """Returns the id of the episode."""
    root, _, key = link.partition("/console/welcome#")
    expect(key, "give the one-time link that `give account add` prints")
    study = f"smoke-{secrets.token_hex(3)}"
    headers = {"x-give-console": "1"}
    async with (
        asyncio.timeout(120),
        httpx.AsyncClient(base_url=f"{root}/console/api/", headers=headers, timeout=60) as console,
        httpx.AsyncClient(base_url=f"{root}/api/", timeout=60) as player,
    ):
        await load_page(console, f"{root}/console/welcome")
        password = secrets.token_urlsafe()
        account = await call(console, "POST", "redeem", {"key": key, "password": password})
        console.cookies.clear()
        await call(console, "POST", "session", {"name": account["name"], "password": password})
        await call(console, "POST", "studies", {"file": STUDY | {"id": study, "systems": [system]}})
        await call(console, "PUT", f"studies/{study}/status", {"status": "open"})

        await load_page(player, f"{root}/s/{study}")
        joined = await call(player, "POST", f"studies/{study}/join", {"parameters": {}})
        player.headers["authorization"] = f"Bearer {joined['token']}"
        page = await call(player, "POST", "page", {"step": joined["page"]["step"], "answers": {}})
        while page["page"] == "waiting":
            page = await call(player, "GET", "page")
        await win(root, joined["token"], page["episode"])

        path = f"studies/{study}/episodes/{page['episode']}"
        while not (episode := await call(console, "GET", path))["complete"]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        expect(episode["outcome"] == "won", f"the game ended as {episode['outcome']}")
        records = await call(console, "GET", f"{path}/records")
        expect(any(record["type"] == "instructed" for record in records), f"{system} said nothing")
        await call(console, "PUT", f"studies/{study}/status", {"status": "closed"})
        return str(episode["id"])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        print(f"Won and logged: {asyncio.run(smoke(*sys.argv[1:]))}")
    except (RuntimeError, OSError, httpx.HTTPError) as error:
        sys.exit(f"The smoke test failed: {error!r}")
