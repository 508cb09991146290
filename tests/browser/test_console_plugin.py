"""A researcher runs a study of a plug-in from the console, which knows nothing of that task."""

import asyncio
import re
import zipfile

import pytest

from tests.browser.researcher import sign_up
from tests.integration.test_plugin_studies import direct, match
from tests.support.player import Player


async def play(platform, study):
    player = Player(platform.url)
    await player.join(study)
    while player.page["page"] != "waiting" and "episode" not in player.page:
        await player.reply(agree=True)
    episode = (await player.wait())["episode"]
    async with player.enter() as socket:
        await {"director": direct, "matcher": match}[player.page["seat"]](socket, socket.snapshot["view"])
        await socket.event("ended")
    await player.refresh()
    await platform.log(episode)


@pytest.mark.slow
async def test_a_study_of_the_reference_game_from_its_template_to_its_export(browser, embedded):
    async with sign_up(browser, embedded, "plug-in-user") as ann:
        await ann.create("Picture reference game", "Shapes")
        await ann.open("Seats")
        await ann.checks("director")
        await ann.open("Task settings")
        await ann.checks("Repetitions")
        link = await ann.launch()
        study = link.rpartition("/")[2]
        await asyncio.gather(*(play(embedded, study) for _ in range(2)))
        await ann.open("Progress")
        await ann.checks("Completed")
        await ann.open("Episodes")
        await ann.checks("completed")
        await ann.open_first("Episodes")
        await ann.checks("round")
        await ann.open_first("Participants")
        await ann.checks("completed")
        await ann.open("Results")
        await ann.reads("interim look")
        with zipfile.ZipFile(await ann.download(re.compile("^CSV"))) as archive:
            assert b"words_per_round" in archive.read("episodes.csv")
