"""Studies in other languages, on a phone-sized screen."""

import json
import re

import pytest
from playwright.async_api import expect

from give_schemas import hunt
from tests.browser.participant import ARROWS, visit
from tests.support.platform import events
from tests.support.tutorial import TUTORIAL_COMMANDS

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 680}, "is_mobile": True, "has_touch": True}
WORDS = """() => [document.title, document.body.innerText,
  ...[...document.querySelectorAll("*")].flatMap(
    (each) => ["aria-label", "title", "placeholder"].map((name) => each.getAttribute(name) ?? ""))
].join(" ")"""


async def test_a_chinese_hunt_shows_no_latin_word_and_tells_its_system(embedded, browser):
    await embedded.worker("stepwise", name="zh-guide")
    settings = {"language": "zh", "title": "寻宝", "consent": "同意书", "before": ["demographics"]}
    url = await embedded.study("zh", ["zh-guide"], tutorial=True, after=["hunt-ratings"], **settings)
    async with visit(browser, url, **PHONE) as participant:
        page = participant.page

        async def no_english():
            assert re.findall("[A-Za-z]{2,}", await page.evaluate(WORDS)) == []

        await participant.sees("寻宝")
        await expect(page.locator("html")).to_have_attribute("lang", "zh")
        await no_english()
        await participant.click("开始")
        await participant.sees("知情同意")
        await no_english()
        withdrawal = await page.get_by_role("link").evaluate("(link) => link.href")
        await participant.click("我同意")
        await participant.sees("关于您")
        await participant.click("继续")
        await no_english()
        for question in await page.get_by_role("group").all():
            await question.get_by_role("radio").nth(1).check(force=True)
        await participant.click("继续")
        await expect(participant.instruction).to_contain_text("欢迎")
        for command in TUTORIAL_COMMANDS:
            await no_english()
            if isinstance(command, hunt.Move | hunt.Turn):
                await participant.press(ARROWS[command.direction])
            elif isinstance(command, hunt.AskForHelp):
                async with participant.answered():
                    await participant.press("h")
            else:
                await expect(participant.instruction).to_contain_text("空格键")
                await participant.press("Space")
                if isinstance(command, hunt.Press):
                    await expect(participant.instruction).not_to_contain_text("空格键")
        await participant.sees("练习完成")
        await participant.click("继续")
        await expect(participant.instruction).to_be_visible()
        await participant.click("退出")
        await participant.click("是的，退出")
        await participant.click("继续")
        await participant.sees("您的向导怎么样")
        await no_english()
        await page.goto(withdrawal)
        await participant.sees("撤回参与")
        await no_english()

    (game,) = await embedded.rows("episodes", study="zh", purpose="evaluation")
    assert events(await embedded.log(game.id), "started")[0]["language"] == "zh"
    rows = await embedded.rows("answers", participation=game.participation)
    assert {row.item: json.loads(row.value) for row in rows}["gender"] == "Man"


async def test_an_added_language_runs_from_right_to_left_and_its_texts_stay_text(embedded, browser):
    await embedded.worker("reflective", name="ar-listener")
    texts = {"Start": "ابدأ </script><b>", "Send": "إرسال"}
    url = await embedded.study("ar", ["ar-listener"], task="dialog", worlds=[], language="ar", texts=texts)
    async with visit(browser, url, **PHONE) as participant:
        await participant.click(texts["Start"])
        box = await participant.page.get_by_label("Your message").bounding_box()
        send = await participant.page.get_by_role("button", name=texts["Send"]).bounding_box()
        assert send["x"] < box["x"]
