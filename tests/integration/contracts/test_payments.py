"""Decisions about people and marking lists as paid, on SQLite and on PostgreSQL."""

import asyncio
import csv
import json
import sqlite3
from contextlib import closing

import pytest

from give_analysis.export import export
from give_analysis.payment_lists import mark_paid, notes
from give_analysis.payments import load_payments, payment_list
from give_analysis.report import page
from give_analysis.report.build import study_report
from give_analysis.scope import Scope
from give_cli import payments as commands
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store import decisions, studies, tables
from give_store.database import open_database
from give_store.erasure import erase
from tests.formats.releases import RELEASES, unpack_database
from tests.support.dialog_study import dialog_study, take_part
from tests.support.studies import blocks

ANN, BEN, CAT, DAN = (letter * 24 for letter in "abcd")
QUIT = {"ada": "cancelled", "bob": "cancelled"}


@pytest.fixture(scope="module")
async def db(settings):
    async with open_database(settings) as db:
        yield db


async def recruit(db, id, *recruits):
    await studies.apply(db, dialog_study(id, recruitment={"platform": "prolific", "bonus": 0.5}))
    return [await take_part(db, id, {"ada": 4, "bob": 2}, "A", recruit=each) for each in recruits]


async def rows(db, id):
    lines = (await payment_list(db, id)).lstrip("\ufeff").splitlines()
    return {row["recruit_id"]: row for row in csv.DictReader(lines)}


async def test_payments_report_and_export_follow_a_decision(db, tmp_path):
    _, ben, cat = await recruit(db, "judged", ANN, BEN, CAT)
    dan = await take_part(db, "judged", {"ada": 1, "bob": 1}, "A", recruit=DAN, outcomes=QUIT, silent=True)
    idle = (await rows(db, "judged"))[DAN]
    shown = [idle[name] for name in ("approve", "reason", "bonus", "outcomes", "effort")]
    assert shown == ["FALSE", "no_effort", "0.00", "cancelled cancelled", "0 messages"]

    await decisions.decide(
        db, "judged", await decisions.find_person(db, "judged", BEN), "rejected", "=Bot", "eve"
    )
    await decisions.decide(db, "judged", cat, "excluded", "A colleague", None)
    await decisions.decide(db, "judged", dan, "approved", "Their keyboard broke", None)
    assert sorted((await payment_list(db, "judged", "approve")).split()) == [ANN, CAT, DAN]
    assert sorted((await payment_list(db, "judged", "bonus")).split()) == [f"{ANN},0.50", f"{CAT},0.50"]
    row = (await rows(db, "judged"))[BEN]
    assert (row["reason"], row["decision_reason"], row["decided_by"]) == ("rejected", "'=Bot", "eve")

    report = await study_report(db, "judged")
    assert (report.games, report.excluded) == (4, 2) and "leave out 4 conversations" in report.headline[-1]
    assert "excluded 1 person: “A colleague” (1)" in page.to_html(report)
    await export(db, Scope("judged"), "jsonl", tmp_path)
    people = map(json.loads, (tmp_path / "participations.jsonl").read_text().splitlines())
    out = {each["participation"]: each["decision"] for each in people if each["excluded"]}
    assert out == {ben: "rejected", cat: "excluded"}

    assert await decisions.clear(db, "judged", ben)
    assert (await study_report(db, "judged")).games == 6
    await erase(db, cat)
    assert list(await decisions.of_study(db, "judged")) == [dan]
    for study, id, reason in (("judged", cat, "Gone"), ("another", dan, "Not theirs"), ("judged", dan, " ")):
        with pytest.raises(UserError, match=r"no participant|needs a reason"):
            await decisions.decide(db, study, id, "rejected", reason, None)


async def test_a_stray_id_is_named_and_a_second_list_pays_nobody_again(db):
    async def mark(kind, text, **options):
        return await mark_paid(db, "twice", await load_payments(db, "twice"), kind, text, **options)

    await recruit(db, "twice", ANN, "me")
    first = await payment_list(db, "twice", "bonus")
    assert first == f"{ANN},0.50\n" and "'me'" in notes(await load_payments(db, "twice"))[0]
    await take_part(db, "twice", {"ada": 4, "bob": 2}, "A", recruit=BEN)
    for bad in (f"{first}{CAT},0.50", f"{first}{BEN}", first * 2, f"{first}{BEN},-1"):
        with pytest.raises(UserError, match="line 2"):
            await mark("bonus", bad)
    assert [await mark("bonus", first), await mark("bonus", first), await mark("approve", BEN)] == [1, 0, 1]
    assert await payment_list(db, "twice", "bonus") == f"{BEN},0.50\n"
    assert await payment_list(db, "twice", "approve") == f"{ANN}\n"
    await mark("bonus", first, undo=True)
    assert first in await payment_list(db, "twice", "bonus")


async def test_the_flow_adds_up_after_erasures(db):
    _, withdrawn, guided = await recruit(db, "thinned", ANN, BEN, CAT)
    await erase(db, withdrawn, "withdrawn")
    async with db.write() as connection:  # As erasing a giver does.
        await connection.execute(tables.episodes.delete().filter_by(participation=guided))
    flow = blocks(await study_report(db, "thinned"))["flow"]
    counts = {getattr(name, "text", name): int(getattr(n, "text", n)) for name, n, *_ in flow.rows}
    gone = [n for name, n in counts.items() if name.startswith("No data")]
    assert (counts["Arrived"], counts["Assigned"], gone, counts["Conversations begun"]) == (3, 3, [1, 1], 2)


def test_the_commands_decide_list_and_mark(tmp_path, capsys, monkeypatch):
    async def fill():
        async with open_database(Settings(data=tmp_path)) as db:
            await recruit(db, "typed", ANN, BEN, "me")

    for name in ("GIVE_DATABASE_URL", "GIVE_AMQP_URL", "GIVE_REDIS_URL"):
        monkeypatch.delenv(name, raising=False)
    asyncio.run(fill())
    commands.reject("typed", BEN, reason="A bot", data=tmp_path)
    commands.payments("typed", kind="bonus", out=tmp_path / "lists", data=tmp_path)
    assert "'me'" in capsys.readouterr().err
    file = tmp_path / "lists/typed-bonus-1.csv"
    assert file.read_text() == f"{ANN},0.50\n"
    commands.paid("typed", file, kind="bonus", data=tmp_path)
    commands.undecide("typed", BEN, data=tmp_path)
    with pytest.raises(UserError, match="an earlier list"):
        commands.payments("typed", kind="bonus", out=file.parent, data=tmp_path)
    capsys.readouterr()
    commands.payments("typed", kind="bonus", data=tmp_path)
    assert capsys.readouterr().out == f"{BEN},0.50\n"


async def test_whoever_waited_in_vain_under_the_first_release_is_owed(tmp_path):
    with closing(sqlite3.connect(unpack_database(RELEASES[0], tmp_path))) as old, old:
        old.execute("UPDATE givers SET exit = 'waited_too_long'")
    async with open_database(Settings(data=tmp_path), create=False) as db:
        limit = (await studies.load(db, "guided")).file.givers.waiting_seconds
        (giver,) = await load_payments(db, "guided", of_givers=True)
    assert (giver.approve, giver.owed_seconds) == (True, limit)
