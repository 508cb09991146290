"""`give replay`"""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from litestar import Litestar, Request, Response, get
from litestar.exceptions import NotFoundException
from litestar.params import Parameter
from sqlalchemy import select

from give_analysis.export.gif import write_gif
from give_analysis.transcripts import read_transcript
from give_cli.output import tell
from give_cli.running import DataFolder, run
from give_runtime import logs
from give_runtime.http import pages
from give_runtime.http.front import guarded, local_only
from give_runtime.http.httpprotocol import HttpProtocol
from give_runtime.http.problems import make_app
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.episode import Record
from give_schemas.errors import UserError
from give_schemas.task_runs import Transcript
from give_service.harness import QuietServer, listen
from give_service.media import media_route
from give_store.database import Database, open_database
from give_store.episodes import read_log
from give_store.tables import episodes, events

Count = Annotated[int, Parameter(ge=0, lt=2**31)]


def replay(
    episode: str | None = None,
    /,
    *,
    port: int = 0,
    browser: bool = True,
    gif: Path | None = None,
    data: DataFolder = DEFAULT_DATA,
) -> None:
    """Play a stored game back, or read any other episode, in the browser. It needs only the database.

    Parameters
    ----------
    episode
        An episode's id, as in `give export`. The default is the latest game that is not a tutorial.
    port
        0 takes any free one.
    browser
        Open the replay in the default browser.
    gif
        Write the player's view to this file instead, as an animation. It needs the extra `train`.
    """
    if gif and port:
        raise UserError("--port has no effect with --gif")
    logs.configure(level="warning", readable=True)
    run(_replay(Settings.from_environment(data), episode, port, browser, gif), stoppable=not gif)


async def _replay(settings: Settings, wanted: str | None, port: int, browser: bool, gif: Path | None) -> None:
    async with open_database(settings, create=False) as db:
        episode = await find_game(db, wanted)
        if gif:
            tell(f"Wrote {write_gif(await read_log(db, episode), gif):,} frames of {episode} to {gif}")
            return
        async with serve_replay(db, episode, port) as url:
            tell(f"Watch {episode} at {url}\nPress Ctrl-C to stop.")
            if browser:
                await asyncio.to_thread(webbrowser.open, url)
            await asyncio.Future()


async def find_game(db: Database, wanted: str | None) -> str:
    if wanted is None:
        begun = select(events.c.seq).where(events.c.episode == episodes.c.id).exists()
        games = select(episodes.c.id).where(begun).filter_by(purpose="evaluation")
        if latest := await db.row(games.order_by(episodes.c.created_at.desc(), episodes.c.id).limit(1)):
            return str(latest.id)
        raise UserError("no game is stored yet. Make some with `give demo` or `give simulate`.")
    row = await db.row(select(episodes.c.id).filter_by(id=wanted)) if wanted.isprintable() else None
    if row is None:
        raise UserError(f"there is no episode {wanted!r}. `give export` lists the ids, in episodes.csv.")
    return wanted


@asynccontextmanager
async def serve_replay(db: Database, episode: str, port: int = 0) -> AsyncIterator[str]:
    """Serve an episode's replay. It listens on this machine only, since the page asks for no password."""
    pages.require_pages()
    with listen("127.0.0.1", port) as listener:
        config = uvicorn.Config(
            guarded(local_only(_routes(db, episode))),
            lifespan="off",
            http=HttpProtocol,
            ws="none",
            log_config=None,
            timeout_graceful_shutdown=1,
        )
        server = QuietServer(config)
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            await serving


def _routes(db: Database, episode: str) -> Litestar:
    @get("/")
    async def page(request: Request[Any, Any, Any]) -> Response[str]:
        return pages.page("replay", request)

    @get("/log")
    async def log(after: Count = 0) -> list[Record]:
        """Up to the first gap, which the logger has yet to fill."""
        records = await read_log(db, episode, after=after)
        return [record for seq, record in enumerate(records, after + 1) if record.seq == seq]

    @get("/transcript")
    async def transcript(
        offset: Count = 0, limit: Annotated[int, Parameter(ge=1, le=200)] = 50
    ) -> Transcript:
        if found := await read_transcript(db, episode, slice(offset, offset + limit)):
            return found
        raise NotFoundException

    return make_app([page, log, transcript, pages.assets, media_route(lambda _: db)], 1_024)
