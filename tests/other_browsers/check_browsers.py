"""A participant's whole way in Firefox and in WebKit, without third-party cookies, with axe on every page."""

import asyncio
import json
import os
import time
from glob import glob

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from give_schemas import hunt
from give_tasks.hunt.planner import plan
from give_tasks.hunt.worlds import load_world
from tests.support.axe import AXE
from tests.support.composed import need
from tests.support.media import film, sound
from tests.support.platform import ROOT
from tests.support.tutorial import TUTORIAL_COMMANDS

WORLD = ROOT / "tests/fixtures/0.1.0/annex.world"
KEYS = {"forward": Keys.UP, "backward": Keys.DOWN, "left": Keys.LEFT, "right": Keys.RIGHT}
BACKGROUND_SECONDS = 12
"""Longer than every time-out of the connection."""
RUN_AXE = """const done = arguments[0];
axe.run({resultTypes: ['violations'], preload: false}).then((found) => done(found.violations
  .filter((each) => ['serious', 'critical'].includes(each.impact))
  .map((each) => each.id + each.nodes[0].html)));"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    options.set_preference("network.cookie.cookieBehavior", 1)
    options.set_preference("webgl.force-enabled", True)
    options.set_preference("media.cubeb.backend", "null")
    return webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver")))


def webkit():
    """WebKit blocks third-party cookies by default."""
    options = webdriver.WebKitGTKOptions()
    [options.binary_location] = glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")  # noqa: PTH207
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(need("WebKitWebDriver")))


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def find(self, xpath):
        wait = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        return wait.until(lambda driver: driver.find_element("xpath", xpath), xpath)

    def click(self, text):
        self.find(f"//*[self::button or self::label][contains(., '{text}')]").click()

    def press(self, key):
        ActionChains(self.driver).key_down(key).pause(0.05).key_up(key).pause(0.3).perform()

    def check(self, xpath="//h1"):
        """Wait for an element, and run axe on its page."""
        self.find(xpath)
        self.driver.execute_script(AXE.read_text("utf-8"))
        assert self.driver.execute_async_script(RUN_AXE) == []

    def play(self, commands):
        for command in commands:
            if isinstance(command, hunt.Move | hunt.Turn):
                self.press(KEYS[command.direction])
            elif isinstance(command, hunt.AskForHelp):
                self.press("h")
            else:
                target = (
                    f"@value='{command.button}'" if isinstance(command, hunt.Press) else "@value='trophy'"
                )
                # The element only marks the place. The click goes to the canvas under it.
                mark, chain = self.find(f"//button[{target}][not(@hidden)]"), ActionChains(self.driver)
                box = self.driver.execute_script("return arguments[0].getBoundingClientRect().toJSON()", mark)
                centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
                chain.w3c_actions.pointer_action.move_to_location(*map(round, centre))
                chain.click().pause(0.3).perform()

    def answer(self):
        self.check("//fieldset")
        for question in self.driver.find_elements("xpath", "//fieldset[.//input[@type='radio']]"):
            question.find_elements("xpath", ".//label")[1].click()
        self.click("Continue")


@pytest.fixture(params=[firefox, webkit])
def visitor(request, tmp_path):
    driver = request.param()
    driver.set_window_size(1000, 800)
    yield Visitor(driver)
    driver.save_screenshot(os.fspath(tmp_path / "last.png"))
    driver.quit()


async def test_a_hunt_from_consent_to_the_last_page(visitor, embedded):
    def take_part(url):
        visitor.driver.get(url)
        visitor.check("//button[contains(., 'Start')]")
        visitor.click("Start")
        visitor.check("//button[contains(., 'I agree')]")
        visitor.click("I agree")
        visitor.answer()
        visitor.check("//*[@role='log'][contains(., 'Welcome')]")
        visitor.play(TUTORIAL_COMMANDS)
        visitor.check("//*[self::h1 or self::h2][contains(., 'Practice complete')]")
        visitor.click("Continue")
        visitor.find("//body[not(contains(., 'Practice'))]")
        visitor.check("//*[@role='log'][contains(., 'Turn left')]")
        way, game = plan(world := load_world(str(WORLD)), world.start), visitor.driver.current_window_handle
        visitor.play(way[:2])
        visitor.driver.switch_to.new_window("tab")
        time.sleep(BACKGROUND_SECONDS)
        visitor.driver.switch_to.window(game)
        visitor.play(way[2:])
        visitor.click("Continue")
        visitor.answer()
        visitor.check("//h1[contains(., 'Thank you')]")

    await embedded.worker("stepwise")
    id, forms = f"hunt-{visitor.driver.name.lower()}", {"before": ["demographics"], "after": ["hunt-ratings"]}
    terms = {"worlds": [str(WORLD)], "tutorial": True, "consent": "May we?"}
    await asyncio.to_thread(take_part, await embedded.study(id, ["stepwise"], **terms, **forms))
    [game] = await embedded.rows("episodes", study=id, purpose="evaluation")
    log = await embedded.log(game.id)
    assert json.loads(bytes(log[-1].data))["outcome"] == "won"
    assert "disconnected" not in [record.type for record in log]
    if visitor.driver.name == "firefox":  # WebKit's test browser never hides a tab.
        assert any(b'"hidden":true' in bytes(record.data) for record in log)


async def test_a_rating_with_media_maths_and_error_spans(visitor, embedded):
    def take_part(url):
        visitor.driver.get(url)
        visitor.click("Start")
        visitor.check("//*[local-name()='mfrac']")
        loaded = (
            "return [...document.querySelectorAll('audio, video')].filter((m) => m.duration > 0.3).length"
        )
        WebDriverWait(visitor.driver, 30).until(lambda driver: driver.execute_script(loaded) == 2)
        visitor.find("//*[@role='application']/span[.='wrong']").click()
        visitor.press("2")
        visitor.press(Keys.ENTER)
        visitor.check("//h1[contains(., 'You have rated every item')]")

    (embedded.folder / "a.wav").write_bytes(sound())
    (embedded.folder / "a.webm").write_bytes(film("webm", "libvpx-vp9"))
    row = {"sound": "a.wav", "film": "a.webm", "sum": "$\\frac{1}{2}$", "out": "🙂 is wrong"}
    (embedded.folder / "rich.json").write_text(json.dumps([row]))
    shown = {"context": ("sound", "audio"), "source": ("film", "video"), "reference": ("sum", "markdown")}
    columns = {role: {"column": name, "format": kind} for role, (name, kind) in shown.items()} | {
        "outputs": ["out"]
    }
    rating = {
        "items": "rich.json",
        "columns": columns,
        "questions": [{"id": "q", "kind": "mqm", "text": "Errors?"}],
    }
    id = f"rating-{visitor.driver.name.lower()}"
    await asyncio.to_thread(take_part, await embedded.study(id, [], task="rating", worlds=[], rating=rating))
    [episode] = await embedded.rows("episodes", study=id)
    assert any(b'"start":5,"end":10' in bytes(record.data) for record in await embedded.log(episode.id))
