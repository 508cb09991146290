"""A plug-in with no analysis code gets a report, an export, payments and transcripts."""

import json
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import msgspec
import pytest

from give_analysis.dataset import load_dataset
from give_analysis.export import export
from give_analysis.export.columns import Table
from give_analysis.export.events import event_row, own_columns
from give_analysis.export.task import ITEM_COLUMNS, TaskExport
from give_analysis.games import Clusters, Game, shelved
from give_analysis.payments import load_payments
from give_analysis.report.build import make_report, study_report
from give_analysis.scope import Scope, find_scope
from give_analysis.transcripts import read_transcript, result_of
from give_core.measures import Measure
from give_core.summary import Summariser
from give_plugins import registry
from give_plugins.registry import registered, task_spec
from give_plugins.spec import TaskError
from give_runtime.settings import Settings
from give_store import decisions
from give_store.database import open_database
from give_store.runs import close_run, create_run
from tests.support.seated import Played, open_study, program, take_part
from tests.support.studies import store_scripts

SCOPE = Scope("pictures")
BONUS = "recruitment: {bonus: 0.5}"


@pytest.fixture
async def db(tmp_path):
    async with open_database(Settings(data=tmp_path)) as db:
        yield db


@pytest.fixture
def uninstall(monkeypatch):
    def remove():
        others = {name: each for name, each in registry._entry_points().items() if name != "reference"}
        monkeypatch.setattr(registry, "_entry_points", lambda: others)
        registry._forget()

    yield remove
    registry._forget()


async def played_study(db, more=""):
    study = await open_study(db, more)
    return [
        await take_part(db, study, "a1", "a2", right=4),
        await take_part(db, study, "b1", "b2", right=3),
        await take_part(db, study, "c1", program("rows"), right=1, fun=[1]),
    ]


async def exported(db, scope, folder):
    done = await export(db, scope, "jsonl", folder / "out")
    texts = {name: Path(done.files[name]).read_text("utf-8") for name in done.rows}  # noqa: ASYNC240
    return done, {name: [json.loads(line) for line in text.splitlines()] for name, text in texts.items()}


async def test_an_episode_counts_once_and_each_of_its_people_rates_it(db):
    await played_study(db)
    report = await study_report(db, "pictures")
    assert {name: each.games for name, each in report.systems.items()} == {
        "person + person": 2,
        "person + rows": 1,
    }
    assert report.conditions.keys() == report.systems.keys()
    assert report.systems["person + rows"].seats == {"director": "person", "matcher": "rows"}
    assert "5 participants · 3 episodes · 2 conditions" in report.subtitle
    assert (report.primary_measure.id, report.simulated, report.has_programs) == ("accuracy", False, False)

    def figures(id):
        return {name: (each.value, each.n) for name, each in report.measures[id].estimates.items()}

    assert figures("accuracy") == {"person + person": (7 / 8, 2), "person + rows": (1 / 4, 1)}
    assert figures("game.fun") == {"person + person": (2.5, 4), "person + rows": (1, 1)}
    # Only directors rated both conditions: 3 against 1.
    assert report.measures["game.fun"].pairs[0].difference.value == pytest.approx(2)
    assert sorted(each.text for each in report.other_answers[0].comments) == ["a1", "a2", "b1", "b2", "c1"]
    [by_hand] = report.breakdowns
    assert by_hand.groups["right"].keys() == {"person + person"}
    assert by_hand.groups["right"]["person + person"].n == 2


async def test_excluding_either_person_leaves_their_episode_out(db):
    first, *_ = await played_study(db)
    await decisions.decide(db, "pictures", "a2", "excluded", "Knew the partner", None)
    dataset = await load_dataset(db, SCOPE)
    assert [(game.episode, game.left_out) for game in dataset.left_out] == [(first.id, "excluded")]
    assert {game.participant for game in dataset.by_person} == {"b1", "b2", "c1"}


def test_people_who_are_linked_by_partners_are_one_cluster():
    def game(first, second):
        found = Game(first + second, first, "", "", None, None, None, people={"x": first, "y": second})
        found.partners = [replace(found, participant=second)]
        return found

    games = [game("a", "b"), game("c", "d"), game("e", "f"), game("d", "b")]
    clusters = Clusters()
    for each in games:
        clusters.note(each)
    games = clusters.applied(shelved(games))
    assert [each.unit == games[0].unit for each in games] == [True, True, False, True]
    assert all(each.partners[0].unit == each.unit for each in games)


async def test_a_condition_has_its_name_before_anybody_has_met_it(db):
    await take_part(db, await open_study(db), "a1", "a2")
    report = await study_report(db, "pictures")
    assert {name: each.games for name, each in report.systems.items()} == {
        "person + person": 1,
        "person + rows": 0,
    }


async def test_a_simulated_partner_is_never_shown_as_a_person_or_a_system(db, tmp_path):
    await take_part(db, await open_study(db), "a1", program("counter", "simulated"))
    report = await study_report(db, "pictures")
    assert report.systems["person + simulated counter"].games == 1
    assert report.mark.startswith("Some players are simulated.")
    assert "Simulated players (counter) are programs" in report.cautions[0]
    _, tables = await exported(db, SCOPE, tmp_path)
    assert [(row["simulated"], row["player"], row["system"]) for row in tables["episodes"]] == [
        (True, "counter", None)
    ]
    assert all(row["simulated"] for row in tables["events"])


async def test_each_person_is_paid_for_their_own_part(db):
    study = await open_study(db, BONUS)
    await take_part(db, study, "a1", "a2")
    await take_part(db, study, "stayed", "quit", quitter="matcher", finished=False)
    await take_part(db, study, "tried", "idle", quitter="matcher")
    await take_part(db, study, "gone", "waited", quitter="director")
    paid = {
        e.person.id: (e.approve, e.reason, e.effort, e.bonus) for e in await load_payments(db, "pictures")
    }
    bonus = Decimal("0.50")
    assert paid == {
        "a1": (True, "completed", "4 actions", bonus),
        "a2": (True, "completed", "4 actions", bonus),
        "stayed": (True, "partner_left", "1 action", bonus),
        "quit": (False, "unfinished", "0 actions", 0),
        "tried": (True, "completed", "1 action", bonus),
        "idle": (False, "no_effort", "0 actions", 0),
        "gone": (True, "completed", "1 action", bonus),
        "waited": (True, "completed", "0 actions", bonus),
    }


async def test_the_export_says_who_held_each_seat_and_what_each_did(db, tmp_path):
    first, _, mixed = await played_study(db)
    _, tables = await exported(db, SCOPE, tmp_path)
    assert sorted((row["accuracy_k"], row["words_per_round"]) for row in tables["episodes"]) == [
        (1, 3),
        (3, 3),
        (4, 3),
    ]
    seats = [
        (r["seat"], r["kind"], r["participation"], r["name"])
        for r in tables["seats"]
        if r["episode"] == mixed.id
    ]
    assert seats == [("director", "person", "c1", "person"), ("matcher", "system", None, "rows")]
    said, picked = [row for row in tables["events"] if row["episode"] == first.id][1:3]
    assert (said["seat"], said["text"], said["picture"]) == ("director", "the tall one", None)
    assert (picked["seat"], picked["picture"]) == ("matcher", picked["data"]["target"])
    fun = {row["participation"]: row["seat"] for row in tables["answers"] if row["item"] == "fun"}
    assert (len(fun), fun["a1"], fun["a2"]) == (5, "director", "matcher")


def test_a_number_too_large_for_a_column_stays_in_the_data():
    row = {"type": "passed", "data": json.dumps({"to": "sink", "number": 10**19})}
    found = event_row(dict(row), own_columns("relay"))
    assert found == row | {"to": "sink"}


async def test_the_default_transcript_lists_events_by_seat(db):
    game = await take_part(db, await open_study(db), "a1", program("rows"), quitter="director")
    found = await read_transcript(db, game.id, slice(None))
    assert (found.system, found.outcome, found.detail) == (
        "person + rows",
        "cancelled",
        "The seat director quit.",
    )
    [turn] = found.turns
    assert (turn.title, [span.text for span in turn.lines[0].spans]) == (
        "Director, at 0:05",
        ["the tall one", "round: 1"],
    )
    assert b"a1" not in msgspec.json.encode(found.opening)


async def test_systems_in_several_runs_are_compared_on_the_same_items(db):
    runs = []
    for name, right in (("rows", 4), ("random", 2)):
        runs.append(
            run := await create_run(db, "reference", "simulated", 1, {"systems": [name], "digest": "0"})
        )
        shared = {"run": run, "player": "simulated", "right": right}
        await store_scripts(
            db, [Played([program(name)] * 2, seed=n, material=f"episode-{n}", **shared) for n in range(8)]
        )
        await close_run(db, run, {}, finished=True)
    scope = await find_scope(db, run=runs[0], beside=runs[1:])
    report = await make_report(db, scope)
    assert report.headline[0] == "rows is better than random in accuracy."
    assert "paired by item" in report.primary.test_method
    assert (report.unshared, report.mark, bool(report.samples)) == (0, "", True)
    summary = (await load_dataset(db, scope)).games[0].summary
    assert result_of("reference", summary) == "Accuracy: 2 of 4; Words per round: 3"


async def test_a_study_outlives_its_task(db, tmp_path, uninstall):
    first, *_ = await played_study(db)
    _, before = await exported(db, SCOPE, tmp_path)
    unsummarised = await take_part(db, await open_study(db), "d1", "d2")
    uninstall()

    done, after = await exported(db, SCOPE, tmp_path)
    assert "the task 'reference' is not installed" in " ".join(done.warnings)
    assert [row for row in after["episodes"] if row["episode"] != unsummarised.id] == before["episodes"]
    assert len(after["events"]) == len(before["events"]) + len(unsummarised.log)
    assert (len(after["seats"]), len(after["participations"])) == (8, 7)
    assert (await study_report(db, "pictures")).measures["accuracy"].estimates["person + rows"].value == 1 / 4
    assert sum(each.approve for each in await load_payments(db, "pictures")) == 7
    assert (await read_transcript(db, first.id, slice(None))).total == 8


async def test_no_bonus_is_guessed_for_a_task_that_is_gone(db, uninstall):
    await played_study(db, BONUS)
    uninstall()
    with pytest.raises(TaskError, match=r"the bonuses follow a rule .* 'reference' is not installed"):
        await load_payments(db, "pictures")


class Clashing(Summariser):
    measures = (Measure("outcome", "Outcome"),)

    def measure(self, timeline):
        return {"outcome": 7}


class Failing(TaskExport):
    tables = (Table("own", ITEM_COLUMNS),)

    def rows(self, table, episode):
        return 1 / 0


async def test_a_task_s_mistakes_spoil_no_common_column(db, tmp_path):
    await played_study(db)
    spec = task_spec("reference")
    with registered(replace(spec, summariser=Clashing, export="no_such_module:Export")):
        done, tables = await exported(db, SCOPE, tmp_path)
    assert {(row["outcome"], row["measure_outcome"]) for row in tables["episodes"]} == {("completed", 7)}
    assert "the task reference cannot load its export" in " ".join(done.warnings)
    with (
        registered(replace(spec, export=Failing)),
        pytest.raises(TaskError, match=r"reference .* own: ZeroDiv"),
    ):
        await exported(db, SCOPE, tmp_path)
