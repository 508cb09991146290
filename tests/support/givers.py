"""A human instruction giver without a browser."""

import json
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl, urlsplit

from websockets.asyncio.client import connect

from give_store import studies
from give_studies import givers
from tests.support.player import EpisodeSocket, Player


async def study_with_givers(platform, id, systems=("human",), givers=None, **settings):
    """Open a study whose givers, unless told otherwise, come by an open link. Returns that link."""
    await platform.study(id, list(systems), givers={"recruitment": {}} | (givers or {}), **settings)
    return f"{platform.url}/{await _link(platform, id)}"


async def _link(platform, study):
    return await givers.link(platform.db, (await studies.load(platform.db, study)).file, "live")


class Giver:
    def __init__(self, url, token=None):
        self.url, self.token = url, token

    async def knock(self, link, **parameters):
        address = urlsplit(link)
        body = {"token": self.token, "parameters": dict(parse_qsl(address.query)) | parameters}
        path = f"api/studies/{address.path.rpartition('/')[2]}/givers"
        return await Player(self.url).request("POST", path, json=body)

    async def join(self, link, **parameters):
        self.token = (await self.knock(link, **parameters)).raise_for_status().json()["token"]
        return self

    @property
    def id(self):
        return self.token.partition(".")[0]

    @asynccontextmanager
    async def sit(self, url=None):
        async with connect(f"ws{(url or self.url)[4:]}/api/giver", proxy=None, max_queue=None) as connection:
            await connection.send(json.dumps({"type": "enter", "token": self.token}))
            yield Desk(connection)


class Desk(EpisodeSocket):
    async def stage(self, stage):
        while (standing := await self.frame("standing"))["stage"] != stage:
            pass
        return standing

    async def ask(self, request, stage, **more):
        await self.send({"type": request, **more})
        return await self.stage(stage)

    async def instruct(self, key, text, **more):
        """Returns the refusal, or None."""
        self.n += 1
        await self.send(
            {"type": "do", "n": self.n, "key": key, "command": {"type": "instruct", "text": text, **more}}
        )
        while self.acked < self.n:
            await self.frame("update")
        return next((refusal for refusal in self.refusals if refusal["n"] == self.n), None)
