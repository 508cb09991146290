"""A stored game, played back while its log is still growing."""

import pytest
from playwright.async_api import expect

from give_cli.replay import find_game, serve_replay
from give_runtime.settings import Settings
from give_schemas.episode import Noted
from give_schemas.errors import UserError
from give_schemas.hunt import AskForHelp, HuntOptions, Instruct, Say
from give_store.database import open_database
from tests.browser.participant import Participant
from tests.support.hunts import Play
from tests.support.stored import store_episode, store_events


async def test_a_game_is_played_back_and_followed_to_its_end(browser, tmp_path):
    game = Play("classic", options=HuntOptions(talk=True))
    game.do(Instruct("Walk <b>on</b>."), Say("<i>where</i>?", confidence=0.8))
    game.log.append((Noted("planned", {"steps": 3}), 0.0))
    for number, action in enumerate(game.plan(), 1):
        game.now = number / 4 + 900 * (number > 8)  # A pause that a follower must not sit through twice.
        game.do(action)
        if number == 8:
            game.do(AskForHelp(), Instruct("Try again."))
            stuck, shown = game.state.situation.pose, len(game.log)
    end = game.state.situation.pose

    async with open_database(Settings(data=tmp_path)) as db:
        with pytest.raises(UserError, match="no game is stored"):
            await find_game(db, None)
        await store_episode(db, "e1", game.config, game.log[:shown], player="careful")
        await store_episode(db, "e2", game.config, [], purpose="tutorial")
        with pytest.raises(UserError, match="there is no episode 'e3'"):
            await find_game(db, "e3")

        async with serve_replay(db, await find_game(db, None)) as url:
            page = await browser.new_page(viewport={"width": 900, "height": 620})
            viewer = Participant(page)
            await page.goto(url)
            facts, sight = page.locator("dl"), page.get_by_label("The player's view")

            async def stands_at(pose):
                await expect(page.get_by_label(f"The player is at {pose.x:g}, {pose.y:g}.")).to_be_visible()

            for fact in ("mine 1.0", "classic", "Not ended yet", "Simulated: careful"):
                await expect(facts).to_contain_text(fact)
            await expect(sight).to_contain_text("Walk <b>on</b>.")
            await expect(page.get_by_label("Transcript")).to_contain_text("planned steps=3")
            said = "Player: <i>where</i>? spoken, confidence 0.80"
            await expect(page.get_by_label("Transcript")).to_contain_text(said)
            opening = await sight.locator("canvas").screenshot()

            await viewer.click("Asked for help")
            await stands_at(stuck)
            await expect(sight).not_to_contain_text("Try again.")
            assert await sight.locator("canvas").screenshot() != opening
            await page.keyboard.press(".")
            await expect(sight).to_contain_text("Try again.")

            await page.get_by_label("Speed").select_option("16")
            await page.get_by_role("button", name="Play", exact=True).click()
            await store_events(db, "e1", game.log[shown:], after=shown + 1)
            await expect(facts).to_contain_text("Won")
            await expect(page.locator("[aria-current]")).to_contain_text("Won")
            await stands_at(end)
            await expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()

            await page.keyboard.press("Home")
            await stands_at(game.world.start.pose)
            await page.get_by_label("Time").fill("2")
            await stands_at(stuck)
            assert viewer.faults == []
