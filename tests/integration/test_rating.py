import csv
import json
from pathlib import Path

import msgspec
import pytest

from give_analysis.export import export
from give_analysis.people import load_people
from give_analysis.report.build import study_report
from give_analysis.report.page import to_html
from give_analysis.scope import Scope
from give_store import studies
from give_store.tables import item_allocations
from give_studies.progress import count_items
from give_tasks.rating import studyitems
from tests.support.platform import until
from tests.support.player import Player

QUESTIONS = [
    {"id": "quality", "kind": "likert", "text": "The reply is good.", "better": "higher"},
    {"id": "fault", "kind": "single", "text": "Is anything wrong?", "choices": ["Nothing", "Something"]},
    {"id": "why", "kind": "text", "text": "Why?", "required": False},
]


async def open_study(platform, id, items, questions, **settings):
    (platform.folder / f"{id}.json").write_text(json.dumps(items))
    rating = {"items": f"{id}.json", "questions": questions, "ratings_per_item": 2, "items_each": 6}
    await platform.study(
        id, [], task="rating", worlds=[], rating=rating, quality={"seconds_per_answer": 0}, **settings
    )


async def rate(platform, study, judge):
    player = Player(platform.url)
    episode = await player.arrive(study)
    async with player.enter() as socket:
        view = socket.snapshot["view"]
        for number in range(1, view["total"] + 1):
            card = view["card"] if number == 1 else (await socket.event("presented", number - 1))["card"]
            assert not await socket.do({"type": "rate", "number": number, "answers": judge(card["contents"])})
    await platform.log(episode)


async def results(platform, study, folder):
    report = await study_report(platform.db, study)
    (folder / "report.html").write_text(to_html(report))
    exported = await export(platform.db, Scope(study), "csv", folder / "export")
    with Path(exported.files["ratings"]).open(encoding="utf-8-sig", newline="") as file:  # noqa: ASYNC230
        return msgspec.json.decode(msgspec.json.encode(report.as_json()))["details"], list(
            csv.DictReader(file)
        )


async def test_ratings_reach_the_report_by_hidden_system_and_the_export(embedded, tmp_path):
    points = {"strong": [5, 5, 4, 5, 4, 4], "weak": [1, 2, 1, 2, 2, 1]}
    items = [
        {"text": f"{p} {name[0]}{n}", "system": name} for name in points for n, p in enumerate(points[name])
    ]
    await open_study(embedded, "rated", [*items, {"text": "3 check", "gold_quality": 3}], QUESTIONS)

    def judge(contents):
        point = int(contents[0][0])
        return {"quality": point, "fault": "Nothing" if point > 3 else "Something"} | why.get(point, {})

    why = {1: {"why": "<i>Rude</i>"}}
    for _ in range(4):
        await rate(embedded, "rated", judge)
    details, rows = await results(embedded, "rated", tmp_path)
    quality = details["questions"][0]
    assert {name: group["mean"]["value"] for name, group in quality["groups"].items()} == {
        "strong": 4.5,
        "weak": 1.5,
    }
    assert quality["pairs"][0]["difference"]["value"] == 3
    assert details["agreement"]["rating.quality"][""]["alpha"]["value"] == pytest.approx(1)
    reasons = details["questions"][2]["open_answers"]
    assert [(each["systems"], each["text"]) for each in reasons] == [(["weak"], "<i>Rude</i>")] * 6
    assert (tmp_path / "report.html").read_text().count(">&lt;i&gt;Rude&lt;/i&gt;<") == 6
    assert details["coverage"]["items_by_ratings"] == {"2": 12}
    assert len(rows) == 4 * 8 * len(QUESTIONS)
    assert sum(row["counted"].lower() == "true" for row in rows) == 24 * len(QUESTIONS)


async def test_preferences_are_traced_through_shuffled_sides_and_a_careless_rater_is_flagged(
    embedded, tmp_path
):
    items = [{"alternatives": {"weak": f"bad {n}", "strong": f"good {n}"}} for n in range(12)]
    gold = {"a": "good check", "b": "bad check", "gold": "A"}
    await open_study(embedded, "compared", [*items, gold], [{"id": "best", "kind": "ab", "text": "Which?"}])
    for pick in (max, max, max, min):
        await rate(embedded, "compared", lambda texts, pick=pick: {"best": "AB"[texts.index(pick(texts))]})
    details, rows = await results(embedded, "compared", tmp_path)
    strengths = details["questions"][0]["ranking"]["strengths"]
    assert [(each["name"], each["wins"]) for each in strengths] == [("strong", 18), ("weak", 6)]
    assert {row["shown"] for row in rows} == {"AB", "BA"}
    assert {(row["text"], row["preferred"]) for row in rows if row["system"]} == {
        ("B", "strong"),
        ("A", "weak"),
    }
    assert [list(person.flags) for person in await load_people(embedded.db, "compared")] == [
        *[[]] * 3,
        ["failed_gold"],
    ]


async def ratings_held(platform, study):
    """For each item of the latest version, how many ratings admission counts as in."""
    pool = await studyitems.pool(platform.db, (await studies.load(platform.db, study)).file.rating)
    async with platform.db.read() as connection:
        counts = await count_items(connection, study, "live")
    return [counts[item, True] for item in pool.ids]


async def test_an_item_is_counted_by_its_content_and_without_an_excluded_rater(platform, tmp_path):
    gold, plan = {"text": "check", "gold_quality": 5}, {"exclude": ["failed_gold"]}

    async def use(*texts):
        items = [*({"text": text} for text in texts), gold]
        await open_study(platform, "replaced", items, QUESTIONS[:1], analysis=plan)

    async def rate_all(point, expected):
        await rate(platform, "replaced", lambda _: {"quality": point})

        async def settled():
            held = await platform.db.rows(item_allocations.select().filter_by(study="replaced", rated=False))
            return not held

        await until(settled)
        assert await ratings_held(platform, "replaced") == expected

    await use("old one", "kept")
    await rate_all(1, [0, 0])
    await rate_all(5, [1, 1])
    await rate_all(5, [2, 2])
    await use("new one", "new one", "kept")
    await rate_all(5, [1, 1, 2])
    details, _ = await results(platform, "replaced", tmp_path)
    assert details["coverage"]["items_by_ratings"] == {"1": 2, "2": 1}
