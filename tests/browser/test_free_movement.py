"""A game of free movement in Chromium."""

import pytest
from playwright.async_api import expect

from give_plugins.registry import replay
from give_tasks.hunt.body import RADIUS
from tests.browser.participant import visit
from tests.support.platform import events

CORRIDOR = """
world corridor
 3 | b
 2 | b
 1 | a
 0 | a
start 0,0 north
door d1 0,1 north closed
button b1 blue 0,1 west: open d1, move picture
safe 0,3 north
code b1
"""
BUTTON, TROPHY = "[aria-label^='Press the blue button']", "[aria-label^='Take the trophy']"


async def look_away_when(page, selector):
    """The window loses the focus as soon as this is on the page, which must let go of every key.

    It is done inside the page, so that a busy machine cannot make the player overshoot.
    """
    await page.evaluate(
        """(selector) => {
          window.arrived = false;
          const look = () => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            window.dispatchEvent(new Event('blur'));
            window.arrived = true;
          };
          const observer = new MutationObserver(look);
          observer.observe(document.body, {childList: true, subtree: true});
        }""",
        selector,
    )


async def hold(page, key, until):
    """The key never comes up."""
    if not await page.locator(until).count():
        await look_away_when(page, until)
        await page.keyboard.down(key)
        await page.wait_for_function("() => window.arrived")


@pytest.mark.slow
async def test_a_participant_wins_by_holding_keys_and_sliding_along_a_wall(deployed, browser, tmp_path):
    (world := tmp_path / "corridor.world").write_text(CORRIDOR)
    url = await deployed.study("browser-free", ["stepwise"], worlds=[str(world)], hunt={"movement": "free"})
    async with visit(browser, url) as participant:
        page = participant.page
        async with page.expect_websocket() as opening:
            await participant.click("Start")
        socket = await opening.value
        await expect(participant.instruction).to_be_visible()

        await page.get_by_role("button", name="Walk forward").hover()
        await page.mouse.down()
        await page.wait_for_function("() => document.querySelector('.hint').textContent.includes('closed')")
        await page.mouse.up()

        await hold(page, "ArrowLeft", until=BUTTON)
        async with socket.expect_event("framereceived", lambda frame: '"pressed"' in frame):
            await participant.press("Space")
        # The button leaves the player's reach while they still face the door at a slant.
        await hold(page, "ArrowRight", until=f".targets:not(:has({BUTTON}))")
        await hold(page, "KeyW", until=f"{TROPHY}, .hint:not(:empty)")  # Or until stuck in the far corner.
        await hold(page, "KeyD", until=TROPHY)
        await participant.press("Space")
        await participant.sees("You won!")

    (game,) = await deployed.rows("episodes", study="browser-free")
    log = await deployed.log(game.id)
    assert events(log, "ended")[0]["outcome"] == "won"
    assert replay(log).situation.trophy_taken
    assert not events(log, "moved", "turned")
    (pressed,) = events(log, "pressed")
    at_the_door = pressed["situation"]["pose"]
    assert (at_the_door["x"], at_the_door["y"]) == (0, 1.5 - RADIUS)
    assert 180 < at_the_door["heading"] < 330
    poses = [event["pose"] for event in events(log, "walked")]
    assert all(abs(pose["x"]) <= 0.5 - RADIUS for pose in poses)
