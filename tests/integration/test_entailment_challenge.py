"""An entailment challenge, through the console's API."""

import asyncio
import hashlib
import json
import time

import pytest

from give_analysis.report.build import study_report
from give_schemas.submissions import MAX_DAILY_SUBMISSIONS
from give_store import tables
from give_tasks.entailment.files import read_key, read_pairs
from tests.support.console import new_team
from tests.support.platform import run_platform, until
from tests.support.player import Player
from tests.support.rte import GOLD, PAIRS, Cup, run_file
from tests.support.smtp import mail_server


def faults(response):
    assert response.status_code == 422, response.text
    return [(each["line"], each["message"]) for each in response.json()["faults"]]


async def test_scores_and_key_are_hidden_until_the_release(embedded):
    cup = await Cup.open(embedded, "hidden")
    team, member = await new_team(embedded, cup.host, cup.id, "hidden-owls")
    pairs = read_pairs((await member.get(f"teams/{team}/pairs")).content, "pairs")
    assert (len(pairs.pairs), pairs.ways) == (12, None)
    assert (await member.get(f"teams/{team}")).json()["test_set"]["labels"] == {}

    accepted = await cup.submit(team, "Owl1", by=member)
    receipt = accepted.json()
    assert accepted.status_code == 201 and receipt["text"].startswith("SUCCESS")
    assert receipt["submission"]["sha256"] == hashlib.sha256(run_file().encode()).hexdigest()
    own = f"teams/{team}/submissions/{receipt['submission']['id']}"
    assert (await member.get(own)).json() == receipt
    assert (await member.get(f"{own}/file")).text == run_file()
    other = await cup.team("others")
    for method, end in (("GET", ""), ("GET", "/file"), ("DELETE", "")):
        assert (await cup.host.request(method, own.replace(team, other) + end)).status_code == 404
    await cup.submit(other, "yes", run_file(["YES"] * 12))
    await cup.submit(other, "swap", run_file(["YES"] * 4 + ["UNKNOWN"] * 8))
    gone = (await cup.submit(other, "gone")).json()["submission"]["id"]
    assert (await cup.host.delete(f"teams/{other}/submissions/{gone}")).status_code == 204

    assert (await cup.host.post(f"{cup.path}/release")).status_code == 409
    assert "cannot come before" in (await cup.close(at=1)).json()["reason"]
    assert (await cup.close()).json()["phase"] == "closed"
    assert (await member.get(own)).json() == receipt
    ((_, late),) = faults(await cup.submit(team, "late", by=member))
    assert late.startswith("the deadline was")
    assert (await member.delete(own)).status_code == 409
    for route in ("leaderboard", "key"):
        assert (await member.get(f"teams/{team}/{route}")).json()["code"] == "embargoed"
    assert (await member.get(f"teams/{team}/ranking")).status_code == 404

    assert (await cup.host.post(f"{cup.path}/release")).json()["phase"] == "released"
    board = (await member.get(f"teams/{team}/leaderboard")).json()
    assert [(e["rank"], e["tag"], e["letters"]) for e in board["entries"]] == [
        (1, "Owl1", "a"),
        (2, "swap", "ab"),
        (3, "yes", "b"),
    ]
    assert [e["accuracy"]["value"] for e in board["entries"]] == [1, 8 / 12, 4 / 12]
    assert [e["two_way"]["value"] for e in board["entries"]] == [1, 1, 4 / 12]
    assert board["entries"][0]["accuracy"]["low"] == pytest.approx(12 / (12 + 1.96**2), abs=1e-4)
    assert [test["p"] for test in board["tests"]] == pytest.approx([2 / 2**4, 2 / 2**8, 2 / 2**4])
    assert board["tests"][1]["p_holm"] == pytest.approx(3 * 2 / 2**8)
    assert "owl@example.org" not in json.dumps(board)
    key = read_key((await member.get(f"teams/{team}/key")).content, "key")
    assert [pair.gold for pair in key.pairs] == GOLD
    assert (await cup.close(at=time.time() + 60)).status_code == (await cup.upload()).status_code == 409


async def test_a_rejection_lists_every_fault_is_kept_and_takes_no_tag(embedded):
    cup = await Cup.open(embedded, "faulty")
    team = await cup.team("owls")
    text = run_file().replace("2 YES", "2 MAYBE").replace("7 NO", "6 NO")
    rejected = await cup.submit(team, "owl1", text, automatic_decisions=False, contact="owl", description=" ")
    assert [line for line, _ in faults(rejected)] == [None, None, None, 3, 8, None]
    receipt = rejected.json()
    assert receipt["text"].startswith("REJECTED") and "- line 3: the judgement must be" in receipt["text"]
    assert (await cup.host.get(f"teams/{team}/submissions/{receipt['submission']['id']}")).json() == receipt
    assert "letters and digits" in faults(await cup.submit(team, "owl\0.txt"))[0][1]
    assert "say whether" in faults(await cup.submit(team, "owl1", run_file(why="So.")))[0][1]
    assert (await cup.submit(team, "owl1")).status_code == 201

    (row,) = await embedded.rows("submissions", id=receipt["submission"]["id"])
    async with embedded.db.write() as connection:
        more = [row._asdict() | {"id": f"faulty-{n}"} for n in range(MAX_DAILY_SUBMISSIONS - 4)]
        await connection.execute(tables.submissions.insert(), more)
    assert (await cup.submit(team, "owl2")).status_code == 429
    assert (await cup.host.delete(f"{cup.path}/teams/{team}")).status_code == 204
    assert not await embedded.rows("submissions", challenge=cup.id)


async def test_tags_and_the_limit_on_runs_hold_under_concurrent_submission(platform):
    cup = await Cup.open(platform, "racing")
    first, second, third = [await cup.team(name) for name in "abc"]
    tries = [cup.submit(team, tag) for team in (first, second) for tag in ("same", "SAME", "Same")]
    answers = await asyncio.gather(*tries, *(cup.submit(third, f"c{n}") for n in range(5)))
    assert sorted(each.status_code for each in answers[:6]) == [201] + [422] * 5
    assert sum("is taken" in each.text for each in answers) == 5
    assert sorted(each.status_code for each in answers[6:]) == [201] * 3 + [422] * 2
    assert len((await cup.host.get(f"{cup.path}/submissions")).json()) == 4


async def test_a_test_set_needs_its_key_and_only_that_can_change_once_a_run_is_in(embedded):
    cup = await Cup.open(embedded, "keyed")
    assert "no labels" in (await cup.upload(labels=None)).json()["reason"]
    assert "key.txt: it lacks pair 12" in (await cup.upload(labels=GOLD[:-1])).json()["reason"]
    assumed = (await cup.upload(labels=["YES", "NO"] * 6)).json()
    assert (assumed["ways"], len(assumed["notices"])) == (2, 1)
    assert (await cup.submit(await cup.team("owls"), "owl1")).status_code == 201
    assert "pairs must stay" in (await cup.upload(PAIRS.replace("mice", "voles"))).json()["reason"]
    assert (await cup.upload(labels=["YES", "NO"] * 6, ways=3)).json()["labels"] == {"YES": 6, "NO": 6}
    await cup.close()
    assert "no accepted run has" in (await cup.host.post(f"{cup.path}/evaluation", json={"study": "k"})).text


async def test_raters_are_blind_and_the_organiser_gets_their_ratings_by_run(embedded):
    cup = await Cup.open(embedded, "reasons")
    owls, bats = await cup.team("Owls"), await cup.team("Bats")
    clear = run_file(why="Owls are clear, says LUCID1 of the Owl Institute.")
    await cup.submit(owls, "lucid1", clear, automatic_justifications=True)
    await cup.submit(bats, "murky1", run_file(why="Bats: f(x)"), automatic_justifications=False)
    await cup.submit(bats, "silent1")
    make = {"url": f"{cup.path}/evaluation", "json": {"study": "why", "pairs": 3}}
    assert (await cup.host.post(**make)).status_code == 409
    await cup.close()
    assert (await cup.host.post(**make)).json()["study_status"] == "draft"
    assert (await cup.close(at=time.time() + 60)).status_code == 409
    assert (await cup.host.put("studies/why/status", json={"status": "open"})).is_success

    player, cards = Player(embedded.url), []
    await player.join("why")
    while player.page["page"] in ("introduction", "consent", "instructions"):
        await player.reply(agree=True)
    episode = (await player.wait())["episode"]
    async with player.enter() as socket:
        view = socket.snapshot["view"]
        for number in range(1, view["total"] + 1):
            cards.append(
                view["card"] if number == 1 else (await socket.event("presented", number - 1))["card"]
            )
            point = 5 if "clear" in str(cards[-1]) else 1
            answers = {"understandability": point, "correctness": point}
            assert not await socket.do({"type": "rate", "number": number, "answers": answers})
    await embedded.log(episode)
    seen = json.dumps([socket.snapshot, cards]).lower()
    assert not any(name in seen for name in ("lucid1", "murky1", "bats", "institute"))
    assert {card["contents"][0][1]["text"] for card in cards} == {
        "Owls are clear, says [name] of the [name].",
        "[name]: f(x)",
    }
    assert len({card["context"][0]["text"] for card in cards}) == 3
    for question in (await study_report(embedded.db, "why")).as_json()["details"]["questions"]:
        groups = {tag: (group.mean.value, group.items) for tag, group in question.groups.items()}
        assert groups == {"lucid1": (5, 3), "murky1": (1, 3)}


async def test_receipts_are_mailed_as_text_and_outlast_a_failing_server(tmp_path, monkeypatch):
    async with mail_server() as mail:
        monkeypatch.setenv("GIVE_SMTP_URL", f"smtp://127.0.0.1:{mail.port}")
        monkeypatch.setenv("GIVE_MAIL_FROM", "give@example.org")
        async with run_platform(tmp_path) as platform:
            cup = await Cup.open(platform, "mailed")
            team, mail.down = await cup.team("owls"), True
            kept = await cup.submit(team, "owl1")
            await until(lambda: "a receipt was not mailed" in platform.services["all"].output)
            assert kept.status_code == 201 and await platform.rows("submissions", mail="waiting")

            mail.down = False
            async with platform.db.write() as connection:
                await connection.execute(tables.submissions.update().values(mail_at=0))
            odd = "<b>Zoë</b>\r\nBcc: x@example.org\r\n.\r\nSUCCESS"
            rejected = await cup.submit(team, odd, "é", contact="bad@example.org", description=odd)
            await cup.submit(team, "owl2", contact="nobody@example.org")
            await until(lambda: platform.rows("submissions", mail="failed"))
            listed = (await cup.host.get(f"teams/{team}/submissions")).json()
    assert [each["mail"] for each in listed] == ["failed", "sent", "sent"]
    (success,), (rejection,) = mail.to("owl@example.org"), mail.to("bad@example.org")
    assert (success["subject"], success.get_content()) == ("[mailed] SUCCESS: run owl1", kept.json()["text"])
    assert (rejection["subject"], rejection["bcc"]) == ("[mailed] REJECTED: a run", None)
    assert rejection.get_content_type() == "text/plain"
    assert rejection.get_content().splitlines() == rejected.json()["text"].splitlines()
    assert "Description: <b>Zoë</b>  Bcc: x@example.org  .  SUCCESS" in rejection.get_content().splitlines()
