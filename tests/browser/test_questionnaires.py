"""Markdown, conditions, a matrix, a ranking and a quiz on a phone, and building them in the console."""

import base64
import json

import pytest
from playwright.async_api import expect

from give_store import studies
from tests.browser.participant import visit
from tests.browser.researcher import sign_up
from tests.support.axe import PHONE, check_page

pytestmark = pytest.mark.slow

SVG = (
    b'<svg xmlns="http://www.w3.org/2000/svg" width="600" height="120"><rect width="600" height="120"/></svg>'
)
IMAGES = {"map.svg": f"data:image/svg+xml;base64,{base64.b64encode(SVG).decode()}"}
CONSENT = (
    "Read **this** [policy](https://example.org).\n\n![A map](map.svg)\n\n| a | b |\n|-|-:|\n| <b>1</b> | 2 |"
)
YES_NO = {"kind": "single", "choices": ["Yes", "No"]}
ROWS = [{"id": "fun", "text": "Games are fun"}, {"id": "hard", "text": "Games are hard to learn"}]
GAMER = {"item": "plays", "any_of": ["Yes"]}
ABOUT = [
    {"id": "plays", "text": "Do you *play*?", **YES_NO},
    {"id": "hours", "kind": "slider", "text": "How many hours?", "show_if": GAMER},
    {"id": "views", "kind": "matrix", "text": "Do you agree?", "rows": ROWS},
    {"id": "best", "kind": "ranking", "text": "Rank these.", "choices": ["Chess", "Go"], "shuffle": True},
]
QUIZ = {"quiz": {"retries": 1}, "items": [{"id": "q", "text": "Is red safe?", "expected": ["No"], **YES_NO}]}


async def test_every_new_kind_on_a_phone(embedded, browser):
    forms = [{"id": "about", "title": "About you", "items": ABOUT}, {"id": "quiz", "title": "A quiz", **QUIZ}]
    url = await embedded.study(
        "browser-kinds", ["stepwise"], consent=CONSENT, images=IMAGES, instructions="Avoid red.", before=forms
    )
    async with visit(browser, url, viewport=PHONE, has_touch=True) as person:
        page = person.page
        await person.click("Start")
        await expect(page.get_by_role("link", name="policy")).to_have_attribute("target", "_blank")
        await expect(page.get_by_role("cell", name="<b>1</b>")).to_be_visible()
        await expect(page.get_by_alt_text("A map")).to_have_js_property("naturalWidth", 600)
        await check_page(page)
        await person.click("I agree")
        await person.sees("About you")
        await expect(page.get_by_role("slider")).to_have_count(0)
        await page.get_by_label("Yes").tap()
        await page.get_by_role("slider").press("ArrowRight")
        await page.get_by_role("radiogroup", name="Games are fun").get_by_label("Strongly agree").tap()
        await page.get_by_role("button", name="Go").tap()
        await person.click("Continue")
        await expect(page.get_by_text("Please rank every option.")).to_be_visible()
        await check_page(page)
        await page.set_viewport_size({"width": 1000, "height": 700})
        await check_page(page)
        await page.get_by_role("radiogroup", name="hard").get_by_role("radio").first.press("ArrowRight")
        await page.get_by_role("button", name="Chess").press("Enter")
        await person.click("Continue")
        await person.sees("Instructions")
        await person.click("Continue")
        await page.get_by_label("Yes").tap()
        await person.click("Continue")
        await expect(page.get_by_text("You have one attempt left.")).to_be_visible()
        await check_page(page)
        await person.click("Continue")
        await person.sees("The study ends here")
    stored = {
        row.item: json.loads(row.value) for row in await embedded.rows("answers", questionnaire="about")
    }
    assert stored == {"plays": "Yes", "hours": 51, "views.fun": 5, "views.hard": 2, "best": ["Go", "Chess"]}


async def test_the_editor_builds_a_screening_page(embedded, browser):
    async with sign_up(browser, embedded, "screener") as researcher:
        page = researcher.page
        await researcher.create("Treasure hunt", "Screened")
        image = {"name": "a map.svg", "mimeType": "image/svg+xml", "buffer": SVG}
        await page.get_by_label("Add an image").set_input_files(image)
        await researcher.fill(Instructions="![Map](a-map.svg)")
        await page.get_by_text("Preview: Instructions").click()
        await researcher.checks("(a-map.svg)")
        await researcher.open("Questionnaires")
        await researcher.click("Add: New questionnaire before")
        await page.get_by_label("New question", exact=True).select_option("Matrix")
        await page.get_by_role("button", name="Add: New question", exact=True).click()
        await researcher.fill(Question="Agree?", Row_1="I can read")
        await page.get_by_text("Conditions, screening, quotas and quiz").click()
        await researcher.click("Add a rule: Screen out if")
        await page.get_by_role("group", name="Is any of").get_by_label("Strongly disagree").check()
        await researcher.click("Add a quota")
        await researcher.click("Add a rule: For those whose")
        await page.get_by_role("group", name="Is none of").last.get_by_label("Neither").check()
        await researcher.checks("Places in quota 1")
        await page.get_by_role("button", name="Save", exact=True).click()
        await researcher.reads("Version 2 is saved")
    study = await studies.load(embedded.db, "screened")
    (rule,), (quota,) = study.before[-1].screen_out, study.before[-1].quotas
    assert (rule.item, rule.any_of) == ("questions.question.row", ("Strongly disagree",))
    assert (quota.limit, quota.when[0].none_of, list(study.file.images)) == (50, ("Neither",), ["a-map.svg"])
