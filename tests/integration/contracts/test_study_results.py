"""A study's report, export and payments, on SQLite and on PostgreSQL."""

import json
import math

import msgspec
import pytest

from give_analysis.export import export
from give_analysis.flow import Group
from give_analysis.payments import payment_list
from give_analysis.people import load_people
from give_analysis.report import page
from give_analysis.report.build import study_report
from give_analysis.scope import Scope
from give_store import studies, tables
from give_store.database import open_database
from give_store.erasure import erase
from tests.support.dialog_study import dialog_study, take_part
from tests.support.studies import build_study

OVERALL = "dialog-ratings.overall"


@pytest.fixture(scope="module")
async def db(settings):
    async with open_database(settings) as db:
        yield db


@pytest.fixture(scope="module")
async def chats(db):
    """Five who count, one excluded, one withdrawn, a pilot and a preview."""
    plan = {"exclude": ["failed_attention"], "sample_size": 7}
    study = dialog_study("chats", analysis=plan, recruitment={"platform": "prolific", "bonus": 0.5})
    await studies.apply(db, study)
    await take_part(db, "chats", {"ada": 5, "bob": 2}, "A", recruit="r1", why="<b>Wittier</b>")
    await take_part(db, "chats", {"bob": 3, "ada": 4}, "B", recruit="r2", seconds=0.1)
    await take_part(db, "chats", {"bob": 4, "ada": 3}, "A", recruit="r3,99\nr9")
    await take_part(db, "chats", {"ada": 4, "bob": 3}, "tie", recruit="r4")
    await take_part(
        db, "chats", {"ada": 4, "bob": None}, exit=None, recruit="r5", outcomes={"bob": "system_failed"}
    )
    await take_part(db, "chats", {"ada": 1, "bob": 5}, "B", recruit="r6", failed=1, exit="failed_checks")
    await erase(db, await take_part(db, "chats", {"ada": 1, "bob": 5}, "B"), "withdrawn")
    await take_part(db, "chats", {"ada": 1, "bob": 2}, "B", mode="pilot")
    await take_part(db, "chats", {"ada": 2, "bob": 5}, "B", mode="preview")
    return await study_report(db, "chats")


def means(result):
    return {name: estimate.value for name, estimate in result.estimates.items()}


def test_the_plan_excludes_the_flagged_and_the_result_is_also_given_with_them(chats):
    assert (chats.plan.primary, chats.plan.frozen, chats.interim) == (OVERALL, True, False)
    assert means(chats.primary) == {"ada": 4, "bob": 3}
    assert means(chats.without_exclusions) == {"ada": 3.5, "bob": 3.4}
    assert "excludes 1 flagged participant" in chats.headline[-1]
    assert "end.check" not in chats.measures


def test_every_assigned_participant_is_accounted_for(chats):
    ends = {"completed": 4, "failed_checks": 1, "dropped": 1, "withdrawn": 1}
    assert list(chats.conditions.values()) == [Group(7, ends, 1, {"speeding": 1, "failed_attention": 1})]
    assert (chats.arrivals, chats.versions) == (7, {1: {"ada": 5, "bob": 5}})


def test_letters_become_systems_and_places_are_compared(chats):
    first, second = chats.details["preferences"]["dialog-preference.preference"].strengths
    assert (first.name, first.wins, first.ties, first.losses) == ("ada", 2, 1, 1)
    assert first.strength.value - second.strength.value == pytest.approx(math.log(2.5 / 1.5))
    assert [e.mean.value for e in chats.details["order_effects"][OVERALL].estimates] == [4, 3]


def test_the_page_speaks_of_conversations_and_lists_open_answers_as_text(chats):
    assert json.loads(msgspec.json.encode(chats.as_json()))["systems"]["ada"]["games"] == 5
    html = page.to_html(chats)
    assert "&lt;b&gt;Wittier" in html and "10 conversations" in html
    assert " game" not in html and " world (" not in html


async def test_pilots_are_reported_apart(db, chats):
    pilot = await study_report(db, "chats", pilot=True)
    assert (means(pilot.primary), pilot.mark, pilot.plan.frozen) == ({"ada": 1, "bob": 2}, "Pilot.", False)


async def test_recruitment_ids_are_exported_only_when_asked_for(db, chats, tmp_path):
    def read(table):
        return [json.loads(line) for line in (tmp_path / f"{table}.jsonl").read_text().splitlines()]

    assert "recruits" not in (await export(db, Scope("chats"), "jsonl", tmp_path)).files
    people = read("participations")
    assert (len(people), sum(p["speeding"] for p in people), sum(p["excluded"] for p in people)) == (6, 1, 1)
    assert sum(episode["counted"] for episode in read("episodes")) == chats.games
    preferred = sorted(a["preferred"] for a in read("answers") if a["kind"] == "ab")
    assert preferred == ["ada", "ada", "bob", "bob", "tie"]
    await export(db, Scope("chats"), "jsonl", tmp_path, recruitment_ids=True)
    known = {person.id: person.recruit_id for person in await load_people(db, "chats")}
    assert {row["participation"]: row["recruit_id"] for row in read("recruits")} == known
    assert "holds recruitment ids" in (await export(db, Scope("chats"), "jsonl", tmp_path)).warnings[0]


async def test_one_whose_system_failed_is_paid_and_an_odd_id_adds_no_payee(db, chats):
    assert sorted((await payment_list(db, "chats", "approve")).split()) == ["r1", "r2", "r4", "r5"]
    assert sorted((await payment_list(db, "chats", "bonus")).split()) == ["r1,0.50", "r4,0.50", "r5,0.50"]
    assert ",FALSE,failed_checks,0.00,failed_checks," in await payment_list(db, "chats", "csv")


async def test_looks_before_the_end_are_counted_once_each_and_versions_are_told_apart(db):
    await studies.apply(db, dialog_study("early", assignment={"quota": 3}))
    for earlier in range(2):
        await take_part(db, "early", {"ada": 4, "bob": 2}, "A")
        for _ in range(2):
            report = await study_report(db, "early", by="ann")
            assert (report.interim, len(report.looks)) == (True, earlier)
    assert "2 of the 3 planned participants" in report.cautions[0]
    await studies.apply(db, dialog_study("early", assignment={"quota": 30}))
    await take_part(db, "early", {"ada": 4, "bob": 2}, "A")
    final = await study_report(db, "early")
    assert not final.interim and [look.account for look in final.looks] == ["ann", "ann"]
    assert final.versions == {1: {"ada": 2, "bob": 2}, 2: {"ada": 1, "bob": 1}}


async def test_a_question_reworded_before_the_launch_is_still_the_primary_measure(db):
    for text in ("Good?", "Was it good?"):
        form = {"id": "own", "title": "Own", "items": [{"id": "overall", "kind": "likert", "text": text}]}
        await studies.save(db, dialog_study("reworded", between=[form]))
    await studies.set_status(db, "reworded", "open")
    await take_part(db, "reworded", {"ada": 4, "bob": 2}, "A")
    assert means((await study_report(db, "reworded")).primary) == {"ada": 4, "bob": 2}


async def test_a_hunts_preview_counts_in_nothing(db):
    await build_study(db, "hunted", games=8, scripts=1, events=False)
    player = next(person for person in await load_people(db, "hunted") if person.outcomes)
    async with db.write() as connection:
        await connection.execute(
            tables.participations.update().filter_by(id=player.id).values(mode="preview")
        )
    report = await study_report(db, "hunted")
    assert (report.games, report.arrivals) == (7, 9)
