"""Recruiting and paying through a mock of Prolific's API, on SQLite and on PostgreSQL."""

import asyncio
import io
import json
import secrets
from typing import get_args

import pytest

from give_analysis import payment_lists, prolific_payments
from give_analysis.payments import load_payments, payment_list
from give_analysis.prolific_payments import settle, spend
from give_cli import prolific as commands
from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_schemas.prolific import ProlificDraft, Settle, Spend
from give_schemas.study import Exit
from give_store import studies, tables
from give_store.database import open_database
from give_studies.prolific import client, listings, tokens
from tests.support.dialog_study import dialog_study, take_part
from tests.support.prolific import TOKEN, mock_prolific

ANN, BEN, CAT = (letter * 24 for letter in "abc")
DRAFT = ProlificDraft(reward=1.15, minutes=10, places=30, description="Chat <with> us")
ROOT = "https://give.example"


@pytest.fixture(scope="module")
async def db(settings):
    async with open_database(settings) as db:
        yield db


@pytest.fixture
def prolific(monkeypatch):
    with mock_prolific(monkeypatch) as prolific:
        yield prolific


async def store_study(db, id):
    await studies.apply(db, dialog_study(id, recruitment={"platform": "prolific", "bonus": 0.75}))


async def finish(db, id, prolific, *people):
    for person in people:
        await take_part(db, id, {"ada": 4, "bob": 2}, "A", recruit=person)
        prolific.submit(person)


@pytest.fixture
async def group(db, prolific):
    await store_study(db, id := f"s{secrets.token_hex(4)}")
    await tokens.store(db, id, f" {TOKEN}\r\n")
    await listings.save_draft(group := listings.Recruiting(db, id), DRAFT, ROOT)
    await finish(db, id, prolific, ANN, BEN)
    return group


async def agree(group, action):
    return await spend(group, Spend(action, (await spend(group, Spend(action))).key))


async def test_a_draft_is_made_once_and_published_only_at_the_agreed_sum(db, prolific):
    await store_study(db, "listed")
    await tokens.store(db, "listed", TOKEN)
    group, prolific.faults["studies"] = listings.Recruiting(db, "listed"), "lost"
    with pytest.raises(UserError, match="did not answer"):
        await listings.save_draft(group, DRAFT, ROOT)
    await listings.save_draft(group, DRAFT, ROOT)
    (study,) = prolific.studies.values()
    assert (study["reward"], study["description"]) == (115, "<p>Chat &lt;with&gt; us</p>")
    assert study["external_study_url"].startswith(ROOT + "/s/listed?PROLIFIC_PID={{%PROLIFIC_PID%}}")
    actions = {each["code"]: each["actions"][0]["action"] for each in study["completion_codes"]}
    *_, codes = await group.terms()
    assert len(actions) == len(get_args(Exit))
    assert [actions[codes[each]] for each in ("completed", "screened_out")] == [
        "MANUALLY_REVIEW",
        "REQUEST_RETURN",
    ]

    quote = await spend(group, Spend("publish"))
    assert (quote.total, quote.currency) == ("46.00", "GBP")
    study["total_available_places"] = 300
    with pytest.raises(UserError, match=r"nothing was spent.*460\.00"):
        await spend(group, Spend("publish", quote.key))
    assert study["status"] == "UNPUBLISHED"
    assert [(await agree(group, "publish")).people for _ in range(2)] == [300, 0]
    await listings.pause(group)
    await studies.set_status(db, "listed", "paused")
    with pytest.raises(UserError, match="not open"):
        await agree(group, "publish")
    for number in range(201):
        prolific.submit(f"{number:024x}", "RETURNED", codes["screened_out"])
    shown = (await listings.state(group)).listing
    assert (shown.status, shown.counts, shown.submissions[200].exit) == (
        "PAUSED",
        {"RETURNED": 201},
        "screened_out",
    )


async def test_an_approval_whose_answer_is_lost_is_marked_by_the_retry(group, prolific):
    prolific.submit(CAT)
    quote = await spend(group, Spend("approve"))
    assert quote.total == "2.30" and "unknown or erased here: 1" in quote.notes[0]
    prolific.faults["bulk-approve"] = "lost"
    with pytest.raises(UserError, match="did not answer"):
        await spend(group, Spend("approve", quote.key))
    assert not (await agree(group, "approve")).people
    assert await payment_list(group.db, group.study, "approve") == ""
    assert (await listings.state(group)).listing.counts == {"APPROVED": 2, "AWAITING REVIEW": 1}


async def test_clicks_at_once_pay_each_part_once(group, prolific, monkeypatch):
    monkeypatch.setattr(payment_lists, "PROLIFIC_LINES", 1)
    quote = await spend(group, Spend("bonus"))
    assert (quote.total, len(prolific.bulks), prolific.bonuses()) == ("2.00", 2, {})
    clicks = (spend(group, Spend("bonus", quote.key)) for _ in range(3))
    results = await asyncio.gather(*clicks, return_exceptions=True)
    assert all(isinstance(each, UserError | type(quote)) for each in results)
    assert prolific.bonuses() == {ANN: [75], BEN: [75]}
    assert await payment_list(group.db, group.study, "bonus") == ""


@pytest.mark.parametrize("fault", ["lost", "crash"])
async def test_a_bonus_that_went_through_unseen_is_not_sent_again(group, prolific, monkeypatch, fault):
    pay = client.Client.pay_bonuses

    async def crash(self, bulk):
        await pay(self, bulk)
        raise RuntimeError

    prolific.faults["pay"] = fault
    with monkeypatch.context() as patch, pytest.raises((UserError, RuntimeError)):
        patch.setattr(client.Client, "pay_bonuses", crash)
        await agree(group, "bonus")
    monkeypatch.setattr(prolific_payments, "SETTLING_SECONDS", 0)
    with pytest.raises(UserError, match="Prolific shows bonuses"):
        await settle(group, Settle((await listings.unconfirmed(group)).id, paid=False))
    await finish(group.db, group.study, prolific, CAT)
    assert (await agree(group, "bonus")).people == 1
    assert prolific.bonuses() == {ANN: [75], BEN: [75], CAT: [75]}


async def test_a_refusal_frees_the_list_and_a_server_error_holds_it(group, prolific, monkeypatch):
    prolific.faults["pay"] = 400
    with pytest.raises(UserError, match="status 400") as refusal:
        await agree(group, "bonus")
    assert TOKEN not in str(refusal.value)
    prolific.faults["pay"] = 502
    for _ in range(2):
        with pytest.raises(UserError, match="may have gone through"):
            await agree(group, "bonus")
    unpaid = Settle((await listings.state(group)).unconfirmed.id, paid=False)
    with pytest.raises(UserError, match="may still be paying"):
        await settle(group, unpaid)
    monkeypatch.setattr(prolific_payments, "SETTLING_SECONDS", 0)
    await settle(group, unpaid)
    await agree(group, "bonus")
    assert prolific.bonuses() == {ANN: [75], BEN: [75]}


async def test_people_who_were_paid_by_hand_are_left_out(group, prolific):
    db, id = group.db, group.study
    stale = await spend(group, Spend("bonus"))
    await payment_lists.mark_paid(db, id, await load_payments(db, id), "bonus", f"{ANN},0.75")
    with pytest.raises(UserError, match="nothing was spent"):
        await spend(group, Spend("bonus", stale.key))
    list(prolific.submissions.values())[1]["bonus_payments"].append(75)
    quote = await agree(group, "bonus")
    assert not quote.people and BEN in quote.notes[0] and prolific.bonuses() == {BEN: [75]}


async def test_the_token_is_encrypted_and_stays_with_its_address(group, monkeypatch):
    assert TOKEN not in repr(await group.db.rows(tables.prolific_tokens.select()))
    for wrong, why in (("another-token", "does not accept"), (f"Token {TOKEN}", "no spaces")):
        with pytest.raises(UserError, match=why):
            await tokens.store(group.db, group.study, wrong)
    for url, why in ((client.address().replace("127.0.0.1", "localhost"), "was given for"), ("", "is off")):
        monkeypatch.setenv(client.VARIABLE, url)
        with pytest.raises(UserError, match=why):
            await listings.pause(group)


def test_the_commands_ask_before_they_spend(tmp_path, prolific, monkeypatch, capsys):
    async def fill():
        async with open_database(Settings(data=tmp_path)) as db:
            await store_study(db, "typed")
            await finish(db, "typed", prolific, ANN)

    def typing(text, terminal):
        monkeypatch.setattr("sys.stdin", stdin := io.StringIO(text))
        stdin.isatty = lambda: terminal

    asyncio.run(fill())
    monkeypatch.setenv("GIVE_PUBLIC_URL", ROOT)
    typing(TOKEN, terminal=False)
    commands.token("typed", data=tmp_path)
    commands.draft("typed", reward=1.5, minutes=5, places=2, description="Chat", data=tmp_path)
    for sum, why in ((None, "--agree 4.00"), (3, "the total is 4.00")):
        with pytest.raises(UserError, match=why):
            commands.publish("typed", agree=sum, data=tmp_path)
    commands.publish("typed", agree=4, data=tmp_path)
    for answer, paid in (("\n", {}), ("yes\n", {ANN: [75]})):
        capsys.readouterr()
        typing(answer, terminal=True)
        commands.pay("typed", kind="bonus", data=tmp_path, json=True)
        out, err = capsys.readouterr()
        assert (json.loads(out)["spent"], prolific.bonuses()) == (bool(paid), paid) and "1.00 GBP" in err
