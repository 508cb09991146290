"""`give play`"""

import asyncio
import webbrowser
from contextlib import ExitStack, aclosing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from cyclopts import Parameter

from give_cli.output import tell
from give_cli.platform import FOR_GAMES, run_platform
from give_cli.running import run
from give_runtime import logs
from give_runtime.settings import Settings
from give_schemas.hunt import HuntOptions, Movement
from give_store.context import Context
from give_tasks.hunt.commands.play.service import PlayService
from give_tasks.hunt.commands.play.sources import Sources

Switch = Annotated[bool, Parameter(negative="")]


def play(
    *,
    system: str = "landmark",
    world: str = "classic",
    movement: Movement = "grid",
    talk: Switch = False,
    read_aloud: Switch = False,
    arrows: Switch = False,
    highlights: Switch = False,
    port: int = 0,
    browser: bool = True,
    data: Path | None = None,
    threads: Switch = False,
) -> None:
    """Play against one system, with debugging panels. Saving its source or the world begins a new game.

    Parameters
    ----------
    system
        A baseline's name, llm, module:Class or file.py:Class.
    world
        A built-in world's name, or a world's file.
    movement
        Step from tile to tile, or walk freely.
    talk
        Let the player type or speak to the system.
    read_aloud
        Have the browser speak each instruction.
    arrows
        Allow arrows on the floor.
    highlights
        Allow highlights on objects.
    port
        0 takes any free one.
    browser
        Open the game in the default browser.
    data
        Keep the games' logs in this folder. Without it they are thrown away.
    threads
        Give each game its own thread, for a system that makes blocking calls.
    """
    sources = Sources(system, world)
    options = HuntOptions(movement, talk=talk, arrows=arrows, highlights=highlights, read_aloud=read_aloud)
    logs.configure(level="warning", readable=True)
    with ExitStack() as stack:
        folder = data or Path(stack.enter_context(TemporaryDirectory(prefix="give-play-")))
        # Always the embedded form: the environment may name the servers of a real study.
        run(_play(Settings(data=folder), sources, options, port, browser, threads), stoppable=True)


async def _play(
    settings: Settings, sources: Sources, options: HuntOptions, port: int, browser: bool, threads: bool
) -> None:
    services: list[PlayService] = []

    def make(context: Context) -> PlayService:
        services.append(PlayService(context, sources, options, threads=threads))
        return services[0]

    async with run_platform(settings, FOR_GAMES, port=port, extra=[make]) as platform, aclosing(services[0]):
        url = f"{platform.url}/play"
        tell(f"Play at {url}\nPress Ctrl-C to stop.")
        if browser:
            await asyncio.to_thread(webbrowser.open, url)
        await asyncio.Future()
