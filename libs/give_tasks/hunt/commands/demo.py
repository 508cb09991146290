"""`give demo`"""

import asyncio
import webbrowser
from contextlib import AsyncExitStack

from give_cli.output import tell
from give_cli.platform import Platform, run_platform
from give_cli.running import DataFolder, child, run
from give_runtime import logs
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.errors import UserError
from give_schemas.study import StudyFile
from give_store import accounts, studies
from give_studies.studyfile import resolve

DIALOG_BASELINES = ("wordgame", "reflective")
"""So that the templates of dialog studies run as they are."""
STUDY = StudyFile(
    id="demo",
    title="A treasure hunt",
    systems=("landmark", "stepwise"),
    worlds=("classic", "gallery", "maze"),
    may_repeat=True,
)


def demo(
    *, port: int = 8000, browser: bool = True, host: str = "127.0.0.1", data: DataFolder = DEFAULT_DATA
) -> None:
    """Run the whole platform with baseline systems, and open a game.

    Parameters
    ----------
    port
        0 takes any free one.
    browser
        Open the study in the default browser.
    host
        The address to listen on; 0.0.0.0 lets other machines play.
    """
    logs.configure(level="warning", readable=True)
    run(_demo(Settings.from_environment(data), host, port, browser), stoppable=True)


async def _demo(settings: Settings, host: str, port: int, browser: bool) -> None:
    async with run_platform(settings, host=host, port=port) as platform, AsyncExitStack() as stack:
        await studies.apply(platform.context.db, resolve(STUDY))
        workers = {
            name: await stack.enter_async_context(child("worker", name, "--data", settings.data))
            for name in (*STUDY.system_names, *DIALOG_BASELINES)
        }
        await platform.harness.ready()
        while missing := workers.keys() - {each.system for each in await platform.context.live.workers()}:
            if stopped := [name for name in missing if workers[name].returncode is not None]:
                raise UserError(f"the worker for {stopped[0]} stopped; its message is above.")
            await asyncio.sleep(0.05)
        url = f"{platform.url}/s/{STUDY.id}"
        tell(f"\nPlay at {url}\n{await _way_in(platform)}\nPress Ctrl-C to stop.")
        if browser:
            await asyncio.to_thread(webbrowser.open, url)
        await asyncio.Future()


async def _way_in(platform: Platform) -> str:
    db, root = platform.context.db, platform.context.settings.public_url or platform.url
    if any(account.admin and account.state == "active" for account in await accounts.everyone(db)):
        return f"The console is at {root}/console/ (`give account link NAME` resets a password)"
    link = await accounts.issue_link(db, None, root)
    return f"For studies and results, make the console's first account at this one-time link:\n{link.url}"
