"""Two browsers: in one a person gives the instructions, and in the other a person follows them."""

from urllib.parse import urlsplit

from playwright.async_api import expect

from give_store import accounts, studies, tables
from tests.browser.participant import visit
from tests.browser.researcher import sign_up
from tests.support.axe import check_page
from tests.support.givers import study_with_givers
from tests.support.platform import events

CLOSET = """
world closet
 1 | a
 0 | a
start 0,0 north
button b1 blue 0,1 west: move picture
safe 0,1 north
code b1
"""
COMPOSING_ENTER = "new KeyboardEvent('keydown', {key: 'Enter', isComposing: true, cancelable: true})"


def panel(giver, name):
    return expect(giver.page.get_by_role("region", name=name))


async def tell(giver, player, text):
    await giver.page.get_by_label("Your instruction").fill(text)
    await giver.page.keyboard.press("Enter")
    await expect(player.instruction).to_have_text(text)
    await panel(giver, "The player's view").to_contain_text(text)


async def test_a_recruited_giver_guides_a_player_to_a_win_although_both_reload(embedded, browser):
    (world := embedded.folder / "closet.world").write_text(CLOSET)
    link = await study_with_givers(
        embedded,
        "browser-giver",
        givers={"consent": "We keep your words.", "games_each": 1, "recruitment": {"platform": "prolific"}},
        worlds=[world.name],
        hunt={"talk": True, "arrows": True, "highlights": True},
    )
    recruit = f"{link.partition('&')[0]}&PROLIFIC_PID={'a' * 24}"
    async with visit(browser, recruit) as giver, visit(browser, "about:blank") as player:
        desk, fetched = giver.page, []
        box = desk.get_by_label("Your instruction")
        await giver.click("I agree")
        await giver.click("I am ready")
        await giver.sees("Waiting for a player")
        await expect(desk.get_by_role("timer")).to_be_visible()

        player.page.on("request", lambda request: fetched.append(urlsplit(request.url).path))
        await player.page.goto(f"{embedded.url}/s/browser-giver")
        await player.click("Start")
        await expect(desk).to_have_title("● The player is waiting · A study")
        await panel(giver, "Next steps").to_contain_text(
            "1 step forward, turn left, then press blue button 1"
        )
        await tell(giver, player, "Step <b>forward</b>, then turn left.")
        await player.press("ArrowUp")
        await player.press("ArrowLeft")
        await player.press("h")
        await player.page.keyboard.type("twhich one?\n")
        await panel(giver, "Conversation").to_contain_text("which one?")

        await box.fill("Press this one.")
        # The Enter that ends a composition is cancelled, so it cannot submit the form.
        assert not await box.evaluate(f"(box) => box.dispatchEvent({COMPOSING_ENTER})")
        await desk.reload()
        await expect(box).to_have_value("Press this one.")
        await expect(desk.get_by_role("log").locator("p")).to_have_text(
            ["Step <b>forward</b>, then turn left.", "I did not understand.", "which one?"]
        )
        await panel(giver, "Next steps").to_contain_text("Press blue button 1. It moves the picture")
        await desk.locator(".map-button").click(force=True)
        await expect(desk.get_by_role("button", name="highlight on blue button 1")).to_be_visible()
        await check_page(desk)
        await box.press("Enter")
        await expect(player.instruction).to_have_text("Press this one.")
        await expect(player.page.locator(".pointed")).to_have_text(
            "Highlighted: the blue button, in front of you."
        )

        await desk.goto("about:blank")
        await expect(player.page.get_by_text("Your guide is not connected")).to_be_visible()
        await player.click("Help")
        await expect(player.page.get_by_text("kept until your guide is back")).to_be_visible()
        await desk.go_back()
        await expect(player.page.get_by_text("Your guide is back")).to_be_visible()
        await player.page.goto("about:blank")
        await expect(desk.get_by_text("The player is not connected")).to_be_visible()
        await player.page.go_back()
        await expect(desk.get_by_text("The player is back")).to_be_visible()
        await expect(player.instruction).to_have_text("Press this one.")
        await player.press("Space")
        await panel(giver, "Next steps").to_contain_text("Turn right, then take the trophy")
        await tell(giver, player, "Turn right and take it.")
        await player.press("ArrowRight")
        await player.press("Space")
        await player.sees("You won!")
        await giver.sees("Thank you for taking part")
        await expect(desk.get_by_text("Your completion code")).to_be_visible()

    assert not [path for path in fetched if "/assets/giver" in path or "/api/giver" in path]
    (game,) = await embedded.rows("episodes", study="browser-giver")
    assert (game.system, game.outcome) == ("human", "won")
    assert [
        (each["text"], each.get("highlight")) for each in events(await embedded.log(game.id), "instructed")
    ] == [
        ("Step <b>forward</b>, then turn left.", None),
        ("Press this one.", "b1"),
        ("Turn right and take it.", None),
    ]


async def test_a_researcher_goes_from_the_console_to_the_waiting_room(embedded, browser):
    link = await study_with_givers(embedded, "browser-member")
    async with sign_up(browser, embedded, "giving") as researcher:
        owner = await accounts.find(embedded.db, "giving")
        async with embedded.db.write() as connection:
            await connection.execute(
                tables.studies.update().filter_by(id="browser-member").values(owner=owner.id)
            )
        page = researcher.page
        await page.goto(f"{embedded.console_url}studies/browser-member/run")
        await expect(page.get_by_label("Givers' link")).to_have_value(link)
        await researcher.open("Design", "Systems")
        await researcher.fill(Seconds_of_silence_allowed="90")
        await page.get_by_role("button", name="Save", exact=True).click()
        await researcher.click("Save the change")
        await researcher.reads("Version 2 is saved")
        assert (await studies.load(embedded.db, "browser-member")).file.givers.silent_seconds == 90
        await researcher.open("Run")
        await researcher.click("Give instructions")
        await researcher.click("I am ready")
        await researcher.reads("You are in the waiting room")
        assert page.url == f"{embedded.url}/g/browser-member"
        await page.reload()
        await researcher.click("Take a break")
        await researcher.sees("Guide a player to the trophy")
