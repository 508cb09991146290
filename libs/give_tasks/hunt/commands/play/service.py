"""Keeps a game going with the author's latest code, and serves the page that looks inside it.

These routes give the wiring away, which is why they are here and in none of the platform's own services.
"""

import asyncio
from typing import Any

from litestar import Request, Response, get, post
from litestar.response import Redirect
from msgspec import Struct

from give_cli.output import tell
from give_runtime.http import pages
from give_runtime.http.asgi import App, Scope
from give_runtime.http.front import local_only
from give_runtime.http.problems import make_app
from give_runtime.loops import together
from give_runtime.tokens import Tokens
from give_schemas.errors import UserError
from give_schemas.hunt import HuntConfig, HuntOptions
from give_service.edge import Edge
from give_service.harness import Service
from give_store.context import Context
from give_tasks.hunt.commands.play.game import AUTHOR, Panels, PlaySession
from give_tasks.hunt.commands.play.process import Output, StoppedError, serve
from give_tasks.hunt.commands.play.sources import Sources
from give_tasks.hunt.worlds import load_world


class State(Struct):
    system: str
    world: str
    token: str
    game: Panels | None
    problem: str
    """Why there is no game. With neither, one is about to begin."""
    output: str


class PlayService(Service):
    name = "play"

    def __init__(self, context: Context, sources: Sources, options: HuntOptions, *, threads: bool) -> None:
        super().__init__(context)
        self._sources = sources
        self._options = options
        self._threads = threads
        self._closing = False
        self._edge = Edge(context, self.name)
        self._token = ""
        self._game: PlaySession | None = None
        self._problem = ""
        self._output = Output()
        self._restart = asyncio.Event()
        self._session: asyncio.Task[None] | None = None
        self._app = local_only(self._routes())

    async def prepare(self) -> None:
        self._token = Tokens(await self.context.db.secret("participant tokens")).issue(AUTHOR)

    def trouble(self) -> str | None:
        return self._edge.trouble()

    def route(self, scope: Scope) -> App | None:
        return self._app if scope["type"] == "http" and scope["path"].split("/")[1] in ("", "play") else None

    async def run(self) -> None:
        await together(self._edge.run(), self._watch(), self._keep_going())

    async def _watch(self) -> None:
        async for names in self._sources.saves():
            tell(f"\n{', '.join(names)} changed: reloading.")
            await self._end_session()

    async def aclose(self) -> None:
        """End the game and its worker while the platform can still log that."""
        self._closing = True
        await self._end_session()
        if self._session:
            await asyncio.wait([self._session])

    async def _end_session(self) -> None:
        await self._end_game()
        if self._session and not self._session.cancelling():
            self._session.cancel()

    async def _keep_going(self) -> None:
        while self.trouble():  # noqa: ASYNC110 - as in `Harness.ready`
            await asyncio.sleep(0.02)
        async with asyncio.TaskGroup() as group:
            while not self._closing:
                self._session = group.create_task(self._run_session())
                await asyncio.wait([self._session])

    async def _run_session(self) -> None:
        """One worker's games. A restart keeps the worker, which may have been slow to load."""
        self._game, self._problem, self._output = None, "", Output()
        sources = self._sources
        name = f"play-{sources.name}"[:48]  # So that no study in the same data folder draws it.
        try:
            config = HuntConfig(load_world(sources.world), options=self._options)
            async with serve(
                self.context, sources.system, name, self._output, threads=self._threads
            ) as worker:
                # One that is stuck in a loop has dropped out, and the next session replaces it.
                while worker.worker in [each.worker for each in await self.context.live.workers()]:
                    self._restart.clear()
                    game = PlaySession(self.context, self._edge, config, worker)
                    await game.start()
                    self._game = game
                    await self._restart.wait()
                    await self._end_game()
        except UserError as error:
            self._restart.clear()
            self._problem = str(error)
            if not isinstance(error, StoppedError):
                tell(f"give: {error}")
            tell("Save a change to try again.")
            await self._end_game()
            await self._restart.wait()

    async def _end_game(self) -> None:
        game, self._game = self._game, None
        if game:
            await game.cancel()

    def _routes(self) -> App:
        @get("/")
        async def home() -> Redirect:
            return Redirect("play")

        @get("/play")
        async def page(request: Request[Any, Any, Any]) -> Response[str]:
            return pages.page("play", request)

        @get("/play/state")
        async def state(episode: str = "", entries: int = 0) -> State:
            game = await self._game.panels(episode, entries) if self._game else None
            sources = self._sources
            return State(sources.system, sources.world, self._token, game, self._problem, self._output.text)

        @post("/play/restart", status_code=204)
        async def restart() -> None:
            self._restart.set()

        return make_app([home, page, state, restart], 1_024)
