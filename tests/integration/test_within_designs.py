"""Designs with several episodes, through the participants' API. Everybody who arrives here is simulated."""

import csv
import json
from collections import Counter

import pytest

from give_schemas import browser
from give_tasks.hunt.commands.bench.client import Visitor
from tests.integration.test_assignment import give_up

pytestmark = pytest.mark.slow

STUDY = """
id: twice
title: Twice
systems: [twice-a, twice-b]
worlds: [classic, gallery]
tutorial: false
hunt: {games_each: 2}
design:
  factors:
    - name: pace
      vary: within
      levels: [calm, {name: rushed, instructions: Hurry!, episode_seconds: 90, settings: {talk: true}}]
before: []
between:
  - {id: game, title: That game, items: [{id: fun, kind: likert, text: It was fun.}]}
after: []
"""


async def take_part(platform, study, *, leave=False):
    """Return what a person saw. One who leaves does so after the first game."""
    visitor, seen = Visitor(platform.url), []
    joined = await visitor.request(f"/api/studies/{study}/join", browser.Joined, browser.Join())
    visitor.token, page = joined.token, joined.page
    while not isinstance(page, browser.FinalPage):
        match page:
            case browser.WaitingPage():
                page = await visitor.page()
            case browser.EpisodePage():
                seen.append(page.seconds)
                page = await give_up(visitor, page)
            case browser.QuestionnairePage():
                seen.append(page.about)
                answer = {"leave": "unsuitable_device"} if leave else {"answers": {"fun": 3}}
                page = await visitor.page(browser.Reply(page.step, **answer))
            case _:
                seen += [page.text] * isinstance(page, browser.InstructionsPage)
                page = await visitor.page(browser.Reply(page.step))
    visitor.close()
    return tuple(seen)


async def test_two_games_with_a_factor_stay_balanced_and_reach_the_export(platform, tmp_path):
    for name in ("twice-a", "twice-b"):
        await platform.worker("tests.support.systems:Echo", name=name)
    (tmp_path / "twice.yaml").write_text(STUDY)
    await platform.give("study", "apply", tmp_path / "twice.yaml")
    seen = [await take_part(platform, "twice", leave=number in (1, 4)) for number in range(10)]
    assert Counter(each for each in seen if "B" in each) == {
        (1200, "A", "Hurry!", 90, "B"): 4,
        ("Hurry!", 90, "A", 1200, "B"): 4,
    }

    await platform.give("export", "--study", "twice", "--out", tmp_path / "out")
    people = {}
    with (tmp_path / "out/episodes.csv").open(encoding="utf-8-sig") as file:
        for row in sorted(csv.DictReader(file), key=lambda row: row["position"]):
            assert (row["talk"].lower() == "true") == (row["factor_pace"] == "rushed"), row
            game = row["position"], row["system"], row["material"], row["factor_pace"]
            people.setdefault(row["participation"], []).append(game)
    orders = [tuple(games) for games in people.values() if len(games) == 2]
    assert len(orders) == len(set(orders)) == 8
    assert all(a != b for first, second in orders for a, b in zip(first, second, strict=True))


async def test_a_rater_gets_new_items_in_each_episode(embedded, tmp_path):
    question = {"id": "good", "kind": "likert", "text": "It is good."}
    rating = {"items": "sample", "questions": [question], "items_each": 2, "gold_each": 0, "repeats_each": 0}
    study = {"id": "rounds", "title": "R", "task": "rating", "rating": rating, "design": {"episodes_each": 2}}
    (tmp_path / "rounds.yaml").write_text(json.dumps(study))
    await embedded.give("study", "apply", tmp_path / "rounds.yaml")
    assert await take_part(embedded, "rounds") == (1200, 1200)
