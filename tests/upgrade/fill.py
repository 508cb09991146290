"""Fills a running platform of release 0.1.0. It runs in that release's checkout, with that release's code."""

import asyncio
import json
import os
import sys
from pathlib import Path

from give_runtime.db import studies
from give_runtime.db.database import open_database
from give_runtime.settings import Settings
from give_runtime.studyfile import read_study
from tests.formats import make, people, releases
from tests.support.platform import Platform, until
from tests.support.player import Player

RELEASE = releases.FIXTURES / "0.1.0"
FIRST_MOVES = {
    "hunt": {"type": "turn", "direction": "left"},
    "dialog": {"type": "say", "text": "Before the upgrade"},
    "rating": {"type": "rate", "number": 1, "answers": {"quality": 3}},
}


async def begin_games(platform):
    """Leave a person in the middle of each task that people play. Returns their tokens."""
    bare = {"worlds": [], "limits": {"away_seconds": 600}}
    rating = {
        "items": "sample",
        "items_each": 2,
        "questions": [{"id": "quality", "kind": "likert", "text": "Good?"}],
    }
    await platform.study("open-hunt", ["stepwise"], limits=bare["limits"])
    await platform.study("open-dialog", ["reflective"], task="dialog", dialog={"min_turns": 1}, **bare)
    await platform.study("open-rating", [], task="rating", rating=rating, **bare)
    tokens = {}
    for task, move in FIRST_MOVES.items():
        await (player := Player(platform.url)).arrive(f"open-{task}")
        async with player.enter() as socket:
            if task == "dialog" and not socket.snapshot["view"]["lines"]:
                await socket.event("replied")
            assert await socket.do(move) is None
        tokens[task] = player.token
    return tokens


async def main(folder, url):
    settings = Settings.from_environment(folder / "data")
    async with open_database(settings) as db:
        platform = Platform(folder, settings, dict(os.environ), db)
        platform.urls["all"] = url
        for name in make.PLAYED:
            await studies.apply(db, read_study(RELEASE / f"{name}.yaml"))
        await people.hunt(platform, RELEASE)
        await people.guided(platform, RELEASE)
        await people.dialog(platform)
        await people.rating(platform)
        await people.challenges(platform, RELEASE)

        async def stored():
            return not await platform.rows("episodes", complete=False)

        await until(stored)
        scopes = {name: {"study": name} for name in (*make.PLAYED, "cup")}
        for name, command in make.RUNS.items():
            words = [word.format(world=RELEASE / "annex.world") for word in command.split()]
            scopes[name] = {"run": (await platform.give(*words, "--seed", 1))["run"]}
        reports = {name: await releases.report_values(db, scope) for name, scope in scopes.items()}
        found = {"scopes": scopes, "reports": reports, "tokens": await begin_games(platform)}
    (folder / "before.json").write_text(json.dumps(found))


asyncio.run(main(Path(sys.argv[1]), sys.argv[2]))
