"""A researcher draws a world, plays it, saves it and uses it in a study."""

import pytest
from playwright.async_api import expect

from give_tasks.hunt import worldfile
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import builtin_text
from tests.browser.researcher import sign_up

pytestmark = pytest.mark.slow

KEYS = {"forward": "ArrowUp", "backward": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight"}
ON_SCREEN = """(svg, [x, y]) => {
    const at = new DOMPoint(40 * x, -40 * y).matrixTransform(svg.getScreenCTM());
    return [at.x, at.y];
}"""


async def use(page, tool, start, end=None):
    """Clicks or drags with a tool. Places are in tiles."""
    await page.get_by_role("group", name="Tools").get_by_role("button", name=tool).click()
    sheet = page.get_by_role("application", name="Floor plan")
    await page.mouse.move(*await sheet.evaluate(ON_SCREEN, start))
    await page.mouse.down()
    await page.mouse.move(*await sheet.evaluate(ON_SCREEN, end or start))
    await page.mouse.up()


async def test_a_world_is_drawn_played_saved_and_used(browser, embedded):
    async with sign_up(browser, embedded, "world-author") as author:
        page = author.page
        await author.open("World editor")
        await author.checks("gallery")
        await author.click("New world")
        await author.reads("Can be won in")
        await use(page, "Room", [4, 0], [8, 4])
        await use(page, "Door", [3.4, 1])
        await use(page, "Select", [1, 3.5], [8.3, 2])
        await author.reads("the safe cannot be reached")
        await use(page, "Button", [2, 3.3])
        await use(page, "Wire", [2, 3.25], [3.5, 1])
        await use(page, "Alarm tile", [6, 1])
        await use(page, "Furniture", [5, 4.3])
        await use(page, "Door", [1, 1])
        await author.reads("Choose a wall between two rooms")
        await use(page, "Select", [2, 3.25])
        await author.checks("Press b2: open d1")

        await page.keyboard.press("Delete")
        await page.reload()
        await author.reads("the safe cannot be reached")
        await page.keyboard.press("Control+z")
        await author.reads("Press b2: open d1")

        await page.get_by_role("application", name="Floor plan").focus()
        for key in ("r", "ArrowDown", "Enter", "ArrowDown", "ArrowRight", "Enter"):
            await page.keyboard.press(key)
        await author.fill(What_systems_call_it="porch", Name="two rooms")
        saved = await author.download("Save the file")
        world = worldfile.parse(saved.read_text())
        assert (world.name, [len(room.tiles) for room in world.scene.rooms]) == ("two-rooms", [16, 25, 4])
        assert world.scene.rooms[2].name == "porch"

        await author.click("Play")
        await author.checks("Walk with the arrow keys")
        for action in plan(world, world.start):
            await page.keyboard.press(KEYS.get(getattr(action, "direction", None), "Space"))
        await author.reads("You won")

        await author.click("Use in a study")
        await author.fill(Title="Drawn")
        await author.click("Add to the study")
        await author.reads("Unsaved changes")
        await page.get_by_role("button", name="Save", exact=True).click()
        await author.reads("Version 2 is saved")
        await expect(page.locator("details pre")).to_have_text(saved.read_text())
        await page.locator("summary", has_text="two-rooms").click()
        await author.open("Edit a copy in the world editor")
        await author.reads("Press b2: open d1")

        await author.open("World editor")
        await author.click("classic")
        await author.reads("Can be won in")
        assert (await author.download("Save the file")).read_text() == builtin_text("classic")
