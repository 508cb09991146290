"""Conditions, screening, quotas, quizzes and shuffling, through the participant's API."""

import asyncio
import json
from decimal import Decimal

from give_analysis.payments import load_payments
from give_analysis.report.build import study_report
from tests.support.player import Player
from tests.support.studies import blocks


def form(id, *items, **more):
    return {"id": id, "title": id, "items": items, **more}


def choice(id, *choices, kind="single", **more):
    return {"id": id, "kind": kind, "text": id, "choices": choices or ("Yes", "No"), **more}


def when(item, *answers):
    return {"item": item, "any_of": answers}


async def arrive(platform, study, **parameters):
    player = Player(platform.url)
    await player.join(study, **parameters)
    await player.reply()
    return player


async def refusal(player, answers):
    sent = await player.request("POST", "api/page", json={"step": player.page["step"], "answers": answers})
    return sent.json()["code"], sent.json()["item"]


async def test_only_what_is_shown_is_asked_and_stored_with_its_order(platform):
    rows = [{"id": "a", "text": "A"}, {"id": "b", "text": "B", "expected": ["Agree"]}]
    first = form(
        "first",
        choice("pets"),
        choice("kind", *"abcdefgh", "other", shuffle=True, keep_last=1, show_if=when("pets", "Yes")),
        {"id": "grid", "kind": "matrix", "text": "Grid", "rows": rows},
        choice("order", "x", "y", "z", kind="ranking"),
        shuffle=True,
    )
    owners = form("owners", choice("happy"), show_if=when("pets", "Yes"))
    last = form(
        "last", choice("keen", show_if=when("grid.a", "4..5")), choice("why", show_if=when("order", "z"))
    )
    await platform.study("shown", ["stepwise"], before=[first, owners, last])
    owner, other = await arrive(platform, "shown"), await arrive(platform, "shown")
    items = {item["id"]: item for item in owner.page["questionnaire"]["items"]}
    assert list(items).index("kind") == list(items).index("pets") + 1
    assert all(row["expected"] == [] for row in items["grid"]["rows"])
    shown = items["kind"]["choices"]
    orders = [[i.get("choices") for i in p.page["questionnaire"]["items"]] for p in (owner, other)]
    assert shown[-1] == "other" and orders[0] != orders[1]

    rest = {"grid.a": 5, "grid.b": 4, "order": ["y", "z", "x"]}
    assert await refusal(owner, rest | {"pets": "Yes"}) == ("unanswered", "kind")
    assert await refusal(owner, rest | {"pets": "No", "order": ["y"]}) == ("invalid_answer", "order")
    assert (await owner.reply(rest | {"pets": "Yes", "kind": "c"}))["questionnaire"]["id"] == "owners"
    page = await other.reply(rest | {"pets": "No", "kind": "c"})
    assert [item["id"] for item in page["questionnaire"]["items"]] == ["keen"]
    (stored,) = await platform.rows("answers", item="kind")
    assert json.loads(stored.shown) == shown


async def test_screening_and_quotas_have_their_own_exit_code_and_payment(platform):
    quota = {"when": when("hand", "Left"), "limit": 2}
    page = form("who", choice("adult"), choice("hand", "Left", "Right"), screen_out=when("adult", "No"))
    terms = {"platform": "custom", "id_parameter": "id", "screen_out_payment": 0.25}
    terms |= {"codes": {"screened_out": "SORRY"}, "redirects": {"screened_out": "https://x.example/{code}"}}
    await platform.study(
        "screened", ["stepwise"], before=[page | {"quotas": [quota]}], instructions="Go.", recruitment=terms
    )
    child, *crowd = [await arrive(platform, "screened", id=f"p{n}") for n in range(7)]
    assert "screen_out" not in {key for key, value in child.page["questionnaire"].items() if value}
    final = await child.reply({"adult": "No", "hand": "Left"})
    assert (final["exit"], final["redirect"]) == ("screened_out", "https://x.example/SORRY")

    pages = await asyncio.gather(*(each.reply({"adult": "Yes", "hand": "Left"}) for each in crowd[:4]))
    assert sorted(page["page"] for page in pages) == ["final", "final", "instructions", "instructions"]
    assert (await crowd[4].reply({"adult": "Yes", "hand": "Right"}))["page"] == "instructions"
    await next(each for each in crowd if each.page["page"] == "instructions").reply(leave="unsuitable_device")
    assert (await crowd[5].reply({"adult": "Yes", "hand": "Left"}))["page"] == "instructions"

    paid = [each for each in await load_payments(platform.db, "screened") if each.bonus]
    assert {(each.approve, each.reason, each.bonus) for each in paid} == {
        (False, "screened_out", Decimal("0.25"))
    }
    assert sorted(each.person.exit_reason for each in paid) == [
        "who: adult is No",
        *["who: the quota for “hand is Left” was full"] * 2,
    ]
    assert blocks(await study_report(platform.db, "screened"))["screening"].rows == [
        ["who: the quota for “hand is Left” was full", "2"],
        ["who: adult is No", "1"],
    ]


async def test_a_quiz_follows_the_instructions_and_counts_each_attempt_once(platform):
    quiz = form("quiz", choice("a", expected=["Yes"]), choice("b", expected=["No"]), quiz={"retries": 1})
    await platform.study(
        "quizzed", ["stepwise"], before=[quiz, form("next", choice("c"))], instructions="Read me."
    )
    wrong, ends = {"a": "Yes", "b": "Yes"}, []
    for second in (wrong, {"a": "Yes", "b": "No"}):
        player = await arrive(platform, "quizzed")
        assert player.page["page"] == "instructions"
        await player.reply()
        for _ in range(2):
            page = await player.reply(wrong, attempt=1)
            assert (page["attempt"], page["wrong"], page["instructions"]) == (2, ["b"], "Read me.")
        ends.append(await player.reply(second, attempt=2))
    assert (ends[0]["exit"], ends[1]["questionnaire"]["id"], ends[1]["attempt"]) == (
        "screened_out",
        "next",
        1,
    )
    assert sorted(row.mistakes for row in await platform.rows("answers", questionnaire="quiz")) == [
        0,
        0,
        1,
        2,
    ]
    assert not any(row.failed_checks for row in await platform.rows("steps", questionnaire="quiz"))
