"""`give play`"""

import asyncio
import webbrowser
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from give_cli.output import tell
from give_cli.platform import run_platform
from give_cli.play.service import PlayService
from give_cli.play.sources import Sources
from give_cli.running import run
from give_runtime import logs
from give_runtime.settings import Settings


def play(
    *,
    system: str = "landmark",
    world: str = "classic",
    port: int = 0,
    browser: bool = True,
    data: Path | None = None,
) -> None:
    """Play against one system, with debugging panels. Saving its source or the world begins a new game.

    Parameters
    ----------
    system
        A baseline's name, module:Class or file.py:Class.
    world
        A built-in world's name, or a world's file.
    port
        0 takes any free one.
    browser
        Open the game in the default browser.
    data
        Keep the games' logs in this folder. Without it they are thrown away.
    """
    sources = Sources(system, world)
    logs.configure(level="warning", readable=True)
    with ExitStack() as stack:
        folder = data or Path(stack.enter_context(TemporaryDirectory(prefix="give-play-")))
        # Always the embedded form: the environment may name the servers of a real study.
        run(_play(Settings(data=folder), sources, port, browser), stoppable=True)


async def _play(settings: Settings, sources: Sources, port: int, browser: bool) -> None:
    async with run_platform(settings, port=port, extra=[partial(PlayService, sources=sources)]) as platform:
        url = f"{platform.url}/play"
        tell(f"Play at {url}\nPress Ctrl-C to stop.")
        if browser:
            await asyncio.to_thread(webbrowser.open, url)
        await asyncio.Future()
