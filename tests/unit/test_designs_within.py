"""Several episodes for each person: what varies, its counterbalancing, and settings without effect."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest

from give_files import yamlfile
from give_matchmaker.allocation import Allocator, Ledger
from give_schemas.errors import FieldError, UserError
from give_studies.conditions import conditions, names
from give_studies.design import design_of
from give_studies.factors import check_frozen
from give_studies.orders import OrderTally, squares
from give_studies.studyfile import read_study_text

HEAD = "id: a\ntitle: A\nassignment: {seed: 1}\n"
HUNT = HEAD + "systems: [a, b]\nworlds: [classic]\n"
CHAT = HEAD + "task: dialog\nsystems: [a, b]\n"
GAME = HEAD + "task: reference\nseats: {matcher: [a, b]}\n"


def read(text):
    return read_study_text(text, "a.yaml")


def factor(levels, vary="between", more=""):
    return f"design: {{{more}factors: [{{name: f, vary: {vary}, levels: {levels}}}]}}"


def plans(study, people):
    allocator, ledger = Allocator(study.file.assignment, conditions(study)), Ledger()
    drawn = [allocator.draw(ledger, "live", "abc") for _ in range(people)]
    design = design_of(study.file.task)
    return [design.episodes(study, allocator.condition(each.condition), each.order) for each in drawn]


def test_two_games_cross_the_orders_of_systems_and_worlds():
    study = read(HEAD + "systems: [a, b]\nworlds: [classic, gallery]\nhunt: {games_each: 2}")
    assert (names(study), study.episodes_each) == (["a + b"], 2)
    assert (study.file.between, study.file.after) == (("hunt-ratings",), ())
    assert read(yamlfile.dump(study.file)) == study
    met = [tuple((game.seats["system"], game.material) for game in plan) for plan in plans(study, 8)]
    assert all(a[0] != b[0] and a[1] != b[1] for a, b in met)
    assert len(set(met[:4])) == len(set(met[4:])) == 4


def test_everybody_meets_every_combination_that_fits_and_a_level_changes_the_config():
    levels = "[few, {name: many, settings: {pictures: 6}}]"
    for plan in plans(read(GAME + factor(levels, "within", "episodes_each: 4, ")), 4):
        met = {
            (each.seats["matcher"], each.levels["f"], json.loads(each.config)["pictures"]) for each in plan
        }
        assert met == {(system, *level) for system in "ab" for level in (("few", 4), ("many", 6))}


def test_what_varies_between_people_makes_the_conditions():
    levels = "[plain, {name: talk, settings: {talk: yes}}]"
    study = read(HUNT + factor(levels, more="episodes_each: 2, systems: between, repeat_worlds: yes, "))
    assert names(study) == [
        f"{system} / classic / f {level}" for system in "ab" for level in ("plain", "talk")
    ]
    for first, second in plans(study, 4):
        assert first == second
        assert json.loads(first.config)["options"]["talk"] == (first.levels["f"] == "talk")
    design = design_of("hunt")
    assert design.tutorial(study) is None
    assert json.loads(design.tutorial(study, conditions(study)[1]).config)["options"]["talk"]


@pytest.mark.parametrize(("levels", "episodes"), [(2, 2), (3, 3), (4, 4), (5, 5), (4, 2), (5, 3), (2, 4)])
def test_a_square_balances_positions_and_neighbours(levels, episodes):
    (square,) = squares((("f", tuple("abcde"[:levels])),), episodes)
    positions = Counter(place for row in square for place in enumerate(row["f"]))
    neighbours = Counter(pair for row in square for pair in pairwise(row["f"]))
    assert (len(positions), len(set(positions.values()))) == (levels * episodes, 1)
    assert (len(neighbours), len(set(neighbours.values()))) == (levels * (levels - 1), 1)


def test_finishers_stay_balanced_when_one_system_drives_people_away():
    study = read(HEAD + "task: dialog\nsystems: [a, b, c]\ndialog: {systems_each: 2}")
    allocator, ledger = Allocator(study.file.assignment, conditions(study)), Ledger()
    chance, finishers = random.Random(0), []
    for _ in range(200):
        drawn = allocator.draw(ledger, "live", "abc")
        leaves = chance.random() < (0.6 if drawn.systems[0] == "a" else 0.1)
        ledger.places[drawn.condition, "active"] -= 1
        ledger.places[drawn.condition, "dropped" if leaves else "completed"] += 1
        finishers += [drawn] * (not leaves)
        ledger.orders = OrderTally()
        for each in finishers:
            ledger.orders.add(each.condition, each.order)
    counts = Counter(each.systems for each in finishers).values()
    assert len(counts) == 6 and max(counts) - min(counts) <= 1


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HUNT + "hunt: {games_each: 2}", 5, "meet a world twice"),
        (HUNT + "hunt: {games_each: 2}\ndesign: {episodes_each: 2}", 6, "only one of the two"),
        (HUNT + "design: {systems: within}", 6, "no effect while a person has one episode"),
        (HUNT + "design: {repeat_worlds: yes}", 6, "no effect"),
        (CHAT + "design: {worlds: within}", 6, "no effect, as a dialog study has no worlds"),
        (CHAT + "dialog: {systems_each: 1}\ndesign: {episodes_each: 2}", 6, "no effect"),
        (CHAT + factor("[x, y]"), 6, "the factor 'f' has no effect"),
        (CHAT + factor("[x, {name: y, settings: {speech: true}}]"), 6, "the factor 'f' has no effect"),
        (CHAT + factor("[x, {name: y, settings: {min_turns: 99}}]"), 6, "more than `max_turns`"),
        (CHAT + factor("[x, x]"), 6, "there twice"),
        (HUNT + factor("[x, {name: y, settings: {games_each: 2}}]"), 6, "cannot set `games_each`"),
        (GAME + factor("[x, {name: y, settings: {pictures: 99}}]"), 6, "<= 12"),
        (CHAT + "recruitment: {parameters: [batch]}", 6, "no effect, as an open link keeps no parameters"),
        (CHAT + "limits: {tutorial_seconds: 5}", 6, "no effect, as the study has no tutorial"),
        (CHAT + "quality: {max_failed_checks: 0}", 6, "no effect, as no question is an attention check"),
        (CHAT.replace("seed: 1", "quota_counts: completed"), 3, "no effect, as the study has no `quota`"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, line, cause):
    with pytest.raises(UserError, match=f"^a.yaml, line {line}: ") as raised:
        read(text)
    assert cause in str(raised.value)


def test_the_launch_freezes_the_design_but_not_its_wording():
    old, reworded, renamed = (
        read(CHAT + factor(f"[x, {{name: {name}, instructions: {text}}}]")).file
        for name, text in ("yA", "yB", "zA")
    )
    check_frozen(old, reworded)
    with pytest.raises(FieldError, match="frozen"):
        check_frozen(old, renamed)
