from collections import Counter
from itertools import pairwise

import pytest

from give_matchmaker.allocation import Allocator, Ledger
from give_schemas.study import Assignment, DialogSettings, Material, Study, StudyFile
from give_studies.casts import MAX_SETS
from give_studies.conditions import conditions, names, planned


def study(systems="ab", materials="xy", task="hunt", each=None, **settings):
    file = StudyFile(
        id="s",
        title="S",
        task=task,
        systems=tuple(systems),
        dialog=DialogSettings(systems_each=each),
        assignment=Assignment(**{"seed": 1} | settings),
    )
    return Study(file=file, materials=tuple(Material(name, b"{}") for name in materials))


def design(*arguments, items=(), **settings):
    made = study(*arguments, **settings)
    return Allocator(made.file.assignment, conditions(made), items, 4, 3)


def draws(plan, count, ledger=None, mode="live", free="abcde"):
    ledger = ledger or Ledger()
    return [plan.draw(ledger, mode, free) for _ in range(count)]


def settle(ledger, allocation, status):
    ledger.places[allocation.condition, "active"] -= 1
    ledger.places[allocation.condition, status] += 1


def test_each_block_holds_every_condition_once_in_an_order_of_its_own():
    drawn = [each.condition for each in draws(design(), 200)]
    blocks = {tuple(drawn[i : i + 4]) for i in range(0, 200, 4)}
    assert all(sorted(block) == names(study()) == ["a / x", "a / y", "b / x", "b / y"] for block in blocks)
    assert len(blocks) > 15


@pytest.mark.parametrize("method", ["blocks", "random"])
def test_the_seed_and_the_mode_fix_the_sequence(method):
    first = draws(design(method=method), 40)
    assert first == draws(design(method=method), 40)
    assert first != draws(design(method=method, seed=2), 40)
    assert first != draws(design(method=method), 40, mode="pilot")


def test_plain_random_is_even_but_has_no_blocks():
    drawn = [each.condition for each in draws(design(method="random"), 2000)]
    assert all(430 < count < 570 for count in Counter(drawn).values())
    assert any(a == b == c for a, b, c in zip(drawn, drawn[1:], drawn[2:], strict=False))


def test_a_missing_system_delays_the_sequence_and_never_changes_it():
    plan, ledger, drawn = design(), Ledger(), []
    for _ in range(20):
        assert plan.draw(ledger, "live", "a") is None
        drawn.append(plan.draw(ledger, "live", "ab"))
    assert drawn == draws(plan, 20)


def test_a_system_that_was_skipped_does_not_get_everybody_when_it_returns():
    plan, ledger = design(when_unavailable="skip"), Ledger()
    assert {(each.systems, each.eligible) for each in draws(plan, 20, ledger, free="a")} == {(("a",), ("a",))}
    later = draws(plan, 22, ledger)
    assert Counter(each.systems for each in later) == {("a",): 10, ("b",): 12}
    assert later[0].eligible == ("a", "b")


@pytest.mark.parametrize("method", ["blocks", "random"])
def test_a_quota_of_assigned_keeps_a_drop_outs_place(method):
    plan, ledger = design(quota=3, method=method), Ledger()
    drawn = draws(plan, 12, ledger)
    settle(ledger, drawn[0], "dropped")
    assert set(Counter(each.condition for each in drawn).values()) == {3}
    assert plan.draw(ledger, "live", "ab") is None and plan.is_full(ledger, "live")
    assert planned(study(quota=3)) == 12


def test_a_quota_of_completed_gives_the_place_out_again_and_needs_only_its_system():
    plan, ledger = design(quota=1, quota_counts="completed"), Ledger()
    lost, *others = draws(plan, 4, ledger)
    for each in others:
        settle(ledger, each, "completed")
    assert plan.draw(ledger, "live", "ab") is None and not plan.is_full(ledger, "live")
    settle(ledger, lost, "dropped")
    again = plan.draw(ledger, "live", lost.systems)
    assert (again.condition, again.number) == (lost.condition, 4)
    settle(ledger, again, "completed")
    assert plan.is_full(ledger, "live")


def test_pilots_have_no_quota():
    assert all(draws(design(quota=1), 9, mode="pilot"))


@pytest.mark.parametrize(("systems", "each"), [("ab", 2), ("abc", 3), ("abcd", 4), ("abcde", 3)])
def test_dialogs_are_balanced_in_sets_positions_and_neighbours(systems, each):
    plan = design(systems, ["dialog"], "dialog", each)
    orders = [drawn.systems for drawn in draws(plan, len(plan.conditions) * each * 2)]
    positions = Counter(place for order in orders for place in enumerate(order))
    neighbours = Counter(pair for order in orders for pair in pairwise(order))
    assert (len(positions), len(set(positions.values()))) == (len(systems) * each, 1)
    assert (len(neighbours), len(set(neighbours.values()))) == (len(systems) * (len(systems) - 1), 1)


def test_a_hundred_systems_get_a_small_balanced_selection_of_sets():
    sets = conditions(study([f"s{i}" for i in range(100)], ["dialog"], "dialog", 5))
    met = Counter(system for each in sets for system in each.systems)
    assert len(sets) < MAX_SETS + 100
    assert (len(met), len(set(met.values()))) == (100, 1)


def test_every_item_gets_its_ratings_from_different_people_despite_drop_outs():
    items = [f"i{n}" for n in range(23)]
    plan, ledger, rated = design("", ["rating"], "rating", items=items), Ledger(), Counter()
    while batches := [each for each in draws(plan, 5, ledger) if each]:
        assert not plan.is_full(ledger, "live")
        for batch in batches:
            assert len(set(batch.items)) == len(batch.items) <= 4
            done = batch.items[: 1 if batch.number % 3 == 0 else None]
            ledger.items.subtract((item, False) for item in batch.items)
            ledger.items.update((item, True) for item in done)
            rated.update(done)
    assert rated == dict.fromkeys(items, 3) and plan.is_full(ledger, "live")


def groups(seats, task="relay", **settings):
    file = StudyFile(id="s", title="S", task=task, seats=seats, assignment=Assignment(seed=1, **settings))
    return Allocator(file.assignment, conditions(Study(file=file, materials=(Material(task, b"{}"),))))


MIXED = {"source": "person", "middle": ("person", "faithful"), "sink": ("person", "faithful")}


def test_a_block_gives_every_condition_equally_many_people_whatever_its_groups_size():
    plan, ledger = groups(MIXED, quota=12), Ledger()
    drawn = list(iter(lambda: plan.draw(ledger, "live", {"faithful": 2}, present=3), None))
    for block in (0, 1):
        people = Counter()
        for each in drawn:
            people[each.condition] += plan.people(each.condition) * (each.block == block)
        assert list(people.values()) == [6] * 4
    assert plan.is_full(ledger, "live")
    assert all(b.number == a.number + plan.people(a.condition) for a, b in pairwise(drawn))


def test_a_draw_waits_until_any_result_can_be_seated():
    plan, ledger = groups(MIXED), Ledger()
    assert plan.draw(ledger, "live", {"faithful": 2}, present=2, overdue=True) is None
    assert plan.draw(ledger, "live", {"faithful": 1}, present=3) is None
    assert ledger == Ledger()
    assert plan.draw(ledger, "live", {"faithful": 2}, present=3)


def test_a_study_that_skips_gives_systems_to_one_who_has_waited_long_for_partners():
    plan, ledger = groups(MIXED, when_unavailable="skip"), Ledger()
    assert plan.draw(ledger, "live", {"faithful": 2}) is None
    assert plan.people(plan.draw(ledger, "live", {"faithful": 2}, overdue=True).condition) == 1


def test_the_first_to_arrive_gets_each_seat_about_equally_often():
    plan = groups(MIXED)
    firsts = Counter(plan.shuffled(list(MIXED), "live", number)[0] for number in range(0, 900, 3))
    assert len(firsts) == 3 and min(firsts.values()) > 80
