import json
from pathlib import Path

from playwright.async_api import expect

from give_analysis.export import export
from give_analysis.scope import Scope
from give_cli.replay import find_game, serve_replay
from tests.integration.test_export import read
from tests.support.axe import PHONE, check_page
from tests.support.media import film, picture, sound


async def test_a_rater_resumes_after_a_reload_and_the_ratings_can_be_viewed(embedded, browser):
    questions = [
        {"id": "best", "kind": "ab", "text": "Which reply is better?"},
        {"id": "why", "kind": "text", "text": "Why?", "required": False},
    ]
    rating = {"items": "sample", "questions": questions, "items_each": 2, "repeats_each": 0}
    page = await browser.new_page()
    await page.goto(await embedded.study("rating-page", [], task="rating", worlds=[], rating=rating))
    await page.get_by_role("button", name="Start").click()
    proceed = page.get_by_role("button", name="Continue")

    async def choose(number, option):
        await expect(page.get_by_role("heading", name=f"Item {number} of 3")).to_be_visible()
        await page.get_by_role("radio", name=option).check()

    await choose(1, "Option A")
    await check_page(page)
    await proceed.click()
    await choose(2, "Option B")
    await page.get_by_role("textbox").fill("<b>Clearer</b>")
    await page.set_viewport_size(PHONE)
    await page.reload()
    await expect(page.get_by_role("radio", name="Option B")).to_be_checked()
    assert await page.locator(".rating-sheet").evaluate("(sheet) => sheet.scrollWidth") <= PHONE["width"]
    await proceed.click()
    await choose(3, "No preference")
    await proceed.click()
    await expect(page.get_by_role("heading", name="You have rated every item")).to_be_visible()

    [episode] = await embedded.rows("episodes", study="rating-page")
    await embedded.log(episode.id)
    async with serve_replay(embedded.db, await find_game(embedded.db, episode.id)) as url:
        await page.goto(url)
        await expect(page.get_by_role("definition")).to_have_text(
            ["Option A", "(skipped)", "Option B", "<b>Clearer</b>", "No preference", "(skipped)"]
        )
        await expect(page.get_by_text("gold item")).to_be_visible()
        await check_page(page)


async def begin(embedded, page, id, rows, columns, question):
    (embedded.folder / f"{id}.json").write_text(json.dumps(rows))
    rating = {"items": f"{id}.json", "columns": columns, "repeats_each": 0, "items_each": len(rows)}
    rating["questions"] = [{"id": "q", "text": "What do you make of it?", **question}]
    await page.goto(await embedded.study(id, [], task="rating", worlds=[], rating=rating))
    await page.get_by_role("button", name="Start").click()
    await expect(page.get_by_role("heading", name="Item 1 of")).to_be_focused()


async def exported(embedded, page, id, table):
    await expect(page.get_by_role("heading", name="You have rated every item")).to_be_visible()
    [episode] = await embedded.rows("episodes", study=id)
    await embedded.log(episode.id)
    done = await export(embedded.db, Scope(id), "jsonl", embedded.folder / id)
    return read(Path(done.files[table]))


async def test_spans_are_marked_by_touch_and_by_keyboard_in_any_script(embedded, browser):
    page = await browser.new_page(has_touch=True, viewport=PHONE)
    rows = [{"src": "Hello", "out": "שלום עולם 👩‍👩‍👧 cafe\u0301 你好世界 <b>"}]
    await begin(embedded, page, "spans", rows, {"source": "src", "outputs": ["out"]}, {"kind": "mqm"})
    text = page.get_by_role("application")
    for word in ("👩‍👩‍👧", "cafe\u0301"):
        await text.get_by_text(word, exact=True).tap()
    await page.get_by_role("button", name="Mark as major").tap()
    await page.get_by_role("checkbox", name="Select single characters").tap()
    await text.get_by_text("世").tap()
    await page.get_by_role("button", name="Mark as minor").tap()
    await page.get_by_role("checkbox", name="Select single characters").tap()
    await text.focus()
    for key in ("ArrowLeft", "Shift+ArrowLeft", "ArrowDown", "1"):
        await page.keyboard.press(key)
    await check_page(page)
    assert (await text.bounding_box())["width"] <= (
        await page.get_by_role("heading", level=1).bounding_box()
    )["width"]
    await page.keyboard.press("Enter")
    spans = await exported(embedded, page, "spans", "spans")
    assert [(row["start"], row["end"], row["text"], row["severity"]) for row in spans] == [
        (10, 21, "👩‍👩‍👧 cafe\u0301", "major"),
        (24, 25, "世", "minor"),
        (0, 9, "שלום עולם", "minor"),
    ]
    assert spans[2]["category"] == "Accuracy/Addition"


async def test_a_recording_must_be_heard_and_the_next_is_preloaded(embedded, browser):
    for pitch in (300, 500):
        (embedded.folder / f"{pitch}.wav").write_bytes(sound(pitch))
    (embedded.folder / "clip.mp4").write_bytes(film())
    page, fetched = await browser.new_page(), set()
    page.on("request", lambda request: "/media/" in request.url and fetched.add(request.url))
    columns = {
        "context": {"column": "clip", "format": "video"},
        "outputs": [{"column": "out", "format": "audio"}],
    }
    rows = [{"clip": "clip.mp4", "out": f"{pitch}.wav"} for pitch in (300, 500)]
    await begin(embedded, page, "heard", rows, columns, {"kind": "mos"})
    for number in (1, 2):
        await expect(page.get_by_role("heading", name=f"Item {number} of")).to_be_focused()
        await page.keyboard.press("4")
        await page.keyboard.press("Enter")
        await expect(page.get_by_text("Please play every recording")).to_be_visible()
        for tag in ("video", "audio"):
            await page.keyboard.press("p")
            await expect(page.locator(tag)).to_have_js_property("ended", True)
        await expect(page.get_by_text("Please play every recording")).to_be_hidden()
        assert len(fetched) == 3
        await page.keyboard.press("Enter")
    assert [row["text"] for row in await exported(embedded, page, "heard", "ratings")] == ["Good"] * 2
    url = next(each for each in fetched if each.endswith(".flac"))
    whole = await (await page.request.get(url)).body()
    for asked, status, part in [("2-5", 206, whole[2:6]), ("-3", 206, whole[-3:]), ("99999-", 416, b"")]:
        response = await page.request.get(url, headers={"range": f"bytes={asked}"})
        assert (response.status, await response.body()) == (status, part)


async def test_markdown_is_shown_safely_and_best_and_worst_need_no_mouse(embedded, browser):
    (embedded.folder / "a.png").write_bytes(picture())
    hostile = "<script>alert(1)</script> ![leak](http://127.0.0.1:9/x.png)"
    rows = [
        {"photo": "a.png", "u": "So $$\\frac{a}{b^2}$$ and `code`", "v": "|k|v|\n|-|-|\n|1|2|", "w": hostile}
    ]
    outputs = [{"column": name, "format": "markdown"} for name in "uvw"]
    columns = {"source": {"column": "photo", "format": "image", "label": "Photo"}, "outputs": outputs}
    page = await browser.new_page()
    await begin(embedded, page, "rich", rows, columns, {"kind": "best_worst"})
    for tag, count in {"mfrac": 1, "table": 1, "code": 1, "img": 1, "script": 0}.items():
        await expect(page.locator(f".rating-exhibit {tag}")).to_have_count(count)
    await expect(page.get_by_alt_text("Photo")).to_have_js_property("naturalWidth", 240)
    shown = await page.locator(".rating-passage:has(.markdown)").all_inner_texts()
    for word in ("code", "leak"):
        await page.keyboard.press(str(1 + [word in each for each in shown].index(True)))
    await check_page(page)
    await page.keyboard.press("Enter")
    [row] = await exported(embedded, page, "rich", "ratings")
    assert (row["preferred"], row["worst"]) == ("u", "w")


async def test_esa_takes_spans_and_a_score(embedded, browser):
    page = await browser.new_page()
    await begin(
        embedded, page, "esa", [{"out": "The cat sat on on the mat."}], {"outputs": ["out"]}, {"kind": "esa"}
    )
    for key in ("Tab", *["ArrowRight"] * 5, "2"):
        await page.keyboard.press(key)
    await page.get_by_role("slider").press("7")
    await page.keyboard.press("Enter")
    [row] = await exported(embedded, page, "esa", "ratings")
    assert row["value"] == {
        "type": "marking",
        "spans": [{"start": 15, "end": 17, "severity": "major"}],
        "score": 70,
    }
