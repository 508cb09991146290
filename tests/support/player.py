"""A participant without a browser."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx
from websockets.asyncio.client import connect

from tests.support.platform import PATIENCE

LEFT, HELP, QUIT = {"type": "turn", "direction": "left"}, {"type": "ask_for_help"}, {"type": "quit"}


class Player:
    def __init__(self, url):
        self.url = url
        self.token = self.page = None

    async def request(self, method, path, **options):
        headers = {"authorization": f"Bearer {self.token}"}
        async with httpx.AsyncClient(verify=False, trust_env=False, timeout=PATIENCE) as client:
            return await client.request(method, f"{self.url}/{path}", headers=headers, **options)

    async def knock(self, study, **parameters):
        body = {"token": self.token, "parameters": parameters}
        return await self.request("POST", f"api/studies/{study}/join", json=body)

    async def join(self, study, **parameters):
        joined = (await self.knock(study, **parameters)).raise_for_status().json()
        self.token, self.page = joined["token"], joined["page"]
        return self.page

    async def refresh(self):
        path = "api/page?patient" if self.page and self.page["page"] == "waiting" else "api/page"
        self.page = (await self.request("GET", path)).raise_for_status().json()
        return self.page

    async def reply(self, answers=None, **more):
        body = {"step": self.page["step"], "answers": answers or {}, **more}
        self.page = (await self.request("POST", "api/page", json=body)).raise_for_status().json()
        return self.page

    async def wait(self):
        async with asyncio.timeout(PATIENCE):
            while self.page["page"] == "waiting":
                await self.refresh()
        return self.page

    async def arrive(self, study):
        """Join a study that has no forms, and return the id of the first episode."""
        await self.join(study)
        await self.reply()
        return (await self.wait())["episode"]

    @asynccontextmanager
    async def enter(self, episode=None, *, snapshot=True):
        async with connect(f"ws{self.url[4:]}/api/episode", proxy=None, max_queue=None) as connection:
            socket = EpisodeSocket(connection)
            where = {
                "episode": episode or self.page["episode"],
                "seat": (self.page or {}).get("seat", "participant"),
            }
            await socket.send({"type": "enter", "token": self.token} | where)
            if snapshot:
                socket.snapshot = await socket.frame("snapshot")
            yield socket


class EpisodeSocket:
    """Keeps every event and refusal that it has been sent."""

    def __init__(self, connection):
        self.connection = connection
        self.snapshot = None
        self.shown, self.refusals = [], []
        self.n = self.acked = 0

    async def send(self, frame):
        await self.connection.send(json.dumps(frame))

    async def frame(self, kind):
        async with asyncio.timeout(PATIENCE):
            while True:
                frame = json.loads(await self.connection.recv())
                self.shown += frame.get("events", [])
                self.refusals += frame.get("refusals", [])
                self.acked = max(self.acked, frame.get("acked", 0))
                if frame["type"] == kind:
                    return frame
                assert not frame.get("fatal"), frame

    async def post(self, command):
        self.n += 1
        await self.send({"type": "do", "n": self.n, "command": command})

    async def do(self, command):
        """Send a command and wait for its fate: the refusal, or None."""
        await self.post(command)
        while self.acked < self.n:
            await self.frame("update")
        return next((refusal for refusal in self.refusals if refusal["n"] == self.n), None)

    async def play(self, commands):
        """Carry commands out as fast as the rules allow."""
        for command in commands:
            while refusal := await self.do(command):
                assert refusal["code"] == "too_fast", refusal
                await asyncio.sleep(0.05)

    def events(self, kind):
        return [shown["event"] for shown in self.shown if shown["event"]["type"] == kind]

    async def event(self, kind, count=1):
        while len(self.events(kind)) < count:
            await self.frame("update")
        return self.events(kind)[count - 1]


@asynccontextmanager
async def game(platform, study):
    player = Player(platform.url)
    await player.arrive(study)
    async with player.enter() as socket:
        yield socket


async def answer_to_a_turn(socket):
    count = len(socket.events("instructed")) + 1
    assert await socket.do(LEFT) is None
    return (await socket.event("instructed", count))["text"]
