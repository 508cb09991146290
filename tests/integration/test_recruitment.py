"""Links, consent, checks, codes and withdrawal, through the participant's API."""

import asyncio
import json
from urllib.parse import parse_qs, urlsplit

import pytest

from give_schemas.study import Recruitment
from give_store import studies, tables
from give_studies import recruitment
from give_studies.studyfile import parse_study, resolve
from tests.support.platform import until
from tests.support.player import Player

PROLIFIC = {"platform": "prolific"}
ECHO = """
from give import DialogSystem

class Echo(DialogSystem):
    async def respond(self, text, confidence):
        return text
"""


def form(id, *items, **more):
    return {"id": id, "title": id, "items": items, **more}


def scale(id, **more):
    return {"id": id, "kind": "likert", "text": id, **more}


async def codes_of(platform, study):
    return await recruitment.codes(platform.db, (await studies.load(platform.db, study)).file)


async def give_up(player):
    episode = (await player.wait())["episode"]
    async with player.enter() as socket:
        await socket.play([{"type": "turn", "direction": "left"}] * 3)
        await socket.do({"type": "quit"})
    await player.refresh()
    return episode


async def test_a_recruit_gets_the_code_once_everything_is_stored_and_may_withdraw(platform):
    forms = {"between": [form("mid", scale("fun"))], "after": [form("end", scale("again"))]}
    await platform.study(
        "paid", ["stepwise"], consent="Well?", instructions="Go.", recruitment=PROLIFIC, **forms
    )
    code = (await codes_of(platform, "paid"))["completed"]
    player = Player(platform.url)
    pages = [await player.join("paid", PROLIFIC_PID="ann", SESSION_ID="s1", other="x"), await player.reply()]
    assert (await player.request("POST", "api/page", json={"step": 1})).status_code == 422
    pages += [await player.reply(agree=True), await player.reply()]
    assert [page["page"] for page in pages[:3]] == ["introduction", "consent", "instructions"]
    episode = await give_up(player)
    pages += [player.page, await player.reply({"fun": 2})]
    await platform.log(episode)

    (stored,) = await platform.rows("episodes", id=episode)
    async with platform.db.write() as connection:
        behind = stored._asdict() | {"id": "e-not-yet-logged", "complete": False}
        await connection.execute(tables.episodes.insert(), behind)
    pages.append(await player.reply({"again": 1}))
    assert player.page["saving"] and code not in json.dumps(pages)
    async with platform.db.write() as connection:
        await connection.execute(tables.episodes.delete().filter_by(id=behind["id"]))
    final = await player.refresh()
    assert (final["code"], final["redirect"]) == (
        code,
        f"https://app.prolific.com/submissions/complete?cc={code}",
    )

    (person,) = await platform.rows("participations", study="paid")
    assert person.created_at < person.consented_at < person.step_at
    (recruit,) = await platform.rows("recruits", study="paid")
    assert json.loads(recruit.parameters) == {"SESSION_ID": "s1"}
    assert {row.episode for row in await platform.rows("answers", participation=person.id)} == {episode}
    steps = await platform.rows("steps", participation=person.id)
    assert sum(step.seconds for step in steps) == pytest.approx(person.step_at - person.created_at)

    assert (await player.request("POST", "api/withdraw", json={"key": player.token})).status_code == 403
    for _ in range(2):
        assert (await player.request("POST", "api/withdraw", json={"key": final["withdrawal"]})).is_success
    for table in ("answers", "steps", "recruits", "episodes"):
        assert not await platform.rows(table, participation=person.id)
    assert [row.reason for row in await platform.rows("tombstones", study="paid")] == ["withdrawn"]


async def test_a_recruit_has_one_participation_whatever_the_browser(platform):
    await platform.study("once", ["stepwise"], consent="Well?", recruitment=PROLIFIC)
    tabs = [Player(platform.url) for _ in range(8)]
    await asyncio.gather(*(tab.join("once", PROLIFIC_PID="ann") for tab in tabs))
    assert len({tab.token for tab in tabs}) == len(await platform.rows("participations", study="once")) == 1
    shared = tabs[0]
    await shared.reply()
    assert (await shared.join("once", PROLIFIC_PID="bob"))["page"] == "introduction"
    assert (await shared.join("once", PROLIFIC_PID="ann"))["page"] == "consent"
    assert (await shared.knock("once")).json()["code"] == "missing_id"
    for unusable in (" ", "{{%PROLIFIC_PID%}}", "a\x00", "a" * 201):
        assert (await shared.knock("once", PROLIFIC_PID=unusable)).json()["code"] == "missing_id"


async def test_each_way_out_has_a_code_of_its_own_and_of_its_study(embedded):
    terms = {
        "platform": "custom",
        "id_parameter": "who",
        "redirect": "https://panel.example/end?c={code}&why={exit}&who={who}",
        "codes": {"no_consent": "NO & THANKS"},
    }
    await embedded.study(
        "first-wave", ["stepwise"], consent="Well?", recruitment=terms, assignment={"quota": 1}
    )
    await embedded.study("second-wave", ["stepwise"], recruitment=terms | {"exclude_studies": ["first-wave"]})
    first, second = await codes_of(embedded, "first-wave"), await codes_of(embedded, "second-wave")
    assert len(set(first.values())) == len(first)
    assert set(first.values()) & set(second.values()) == {"NO & THANKS"}

    player = Player(embedded.url)
    await player.join("first-wave", who="a&b=é#")
    await player.reply()
    query = parse_qs(urlsplit((await player.reply(agree=False))["redirect"]).query)
    assert query == {"c": ["NO & THANKS"], "why": ["no_consent"], "who": ["a&b=é#"]}
    await player.join("first-wave", who="small")
    assert (await player.reply(leave="unsuitable_device"))["code"] == first["unsuitable_device"]
    assert not any(row.consented_at for row in await embedded.rows("participations", study="first-wave"))

    for who in ("ann", "late"):
        await player.join("first-wave", who=who)
        await player.reply()
        await player.reply(agree=True)
        if who == "ann":
            await give_up(player)
    assert (await player.wait())["code"] == first["study_full"]
    assert (await player.join("second-wave", who="ann"))["code"] == second["not_eligible"]
    assert (await player.join("second-wave", who="late"))["page"] == "introduction"


@pytest.mark.parametrize(
    "template", ["javascript:alert({code})", "{next}", "https://{next}/done", "https://[/"]
)
def test_a_redirect_goes_only_to_a_web_host_that_the_study_names(template):
    terms = Recruitment(redirect=template)
    assert recruitment.redirect(terms, "completed", "C", {"next": "elsewhere.example"}) is None


async def test_items_are_shuffled_for_each_person_and_checks_stay_secret(embedded):
    items = [scale(f"q{n}") for n in range(11)] + [scale("read", expected=["Agree"])]
    pick = {"id": "pick", "kind": "multiple", "text": "Both", "choices": ["x", "y"], "expected": ["x", "y"]}
    before = [form("one", *items, shuffle=True), form("two", pick), form("three", scale("last"))]
    await embedded.study("checks", ["stepwise"], before=before, quality={"max_failed_checks": 1})
    orders, ends = set(), []
    for read, picked in [(4, ["x"]), (5, ["y", "x"]), (5, ["x"])]:
        player = Player(embedded.url)
        await player.join("checks")
        shown = (await player.reply())["questionnaire"]["items"]
        assert (await player.refresh())["questionnaire"]["items"] == shown
        assert not any(item["expected"] for item in shown)
        order = tuple(item["id"] for item in shown)
        await player.reply({item["id"]: read for item in items})
        rows = await embedded.rows("answers", participation=player.token.partition(".")[0])
        assert tuple(row.item for row in sorted(rows, key=lambda row: row.position)) == order
        orders.add(order)
        ends.append((await player.reply({"pick": picked})).get("exit"))
    assert (len(orders), ends) == (3, [None, None, "failed_checks"])


async def test_status_and_mode_decide_who_may_begin_and_a_preview_needs_no_system(embedded):
    file = {"id": "life", "title": "Life", "systems": ["absent"], "worlds": ["classic"], "before": []}
    file |= {"between": [form("mid", scale("fun"))], "after": [], "recruitment": PROLIFIC}
    await studies.save(embedded.db, resolve(parse_study(json.dumps(file))))
    keys = {mode: {mode: await studies.link_key(embedded.db, "life", mode)} for mode in ("pilot", "preview")}

    async def answer(**parameters):
        said = (await Player(embedded.url).knock("life", **parameters)).json()
        return said.get("code") or said["page"]["mode"]

    assert [await answer(**keys["pilot"]), await answer(pilot="é")] == ["not_open", "bad_link"]
    viewer = Player(embedded.url)
    await viewer.join("life", **keys["preview"])
    await viewer.reply()
    assert (await viewer.wait())["tutorial"]
    assert (await viewer.reply(skip=True))["page"] == "waiting"
    assert (await viewer.reply(skip=True))["questionnaire"]["id"] == "mid"
    final = await viewer.reply({"fun": 3})
    assert (final["code"], final["redirect"]) == ("PREVIEW-COMPLETED", None)

    for status, live, pilot in [
        ("piloting", "not_open", "pilot"),
        ("open", "live", "pilot"),
        ("paused", "paused", "pilot"),
        ("closed", "closed", "closed"),
    ]:
        await studies.set_status(embedded.db, "life", status)
        assert [await answer(PROLIFIC_PID=status), await answer(**keys["pilot"])] == [live, pilot]
    assert await answer(PROLIFIC_PID="open") == "live"


@pytest.mark.slow
async def test_chats_are_recalled_by_letter_and_a_system_that_goes_missing_costs_nobody_their_pay(embedded):
    (echo := embedded.folder / "echo.py").write_text(ECHO)
    workers = {name: await embedded.worker(f"{echo}:Echo", name=name) for name in ("recall-x", "recall-y")}
    await embedded.study(
        "chats",
        list(workers),
        task="dialog",
        worlds=[],
        dialog={"min_turns": 1},
        between=[form("mid", scale("fun"))],
        after=[form("end", {"id": "best", "kind": "ab", "text": "Which?", "allow_tie": False})],
        limits={"waiting_seconds": 0.5},
        recruitment=PROLIFIC,
    )

    async def chat(player, letter):
        page = await player.wait()
        assert (page["letter"], page["of"]) == (letter, 2)
        async with player.enter() as socket:
            for command in ({"type": "say", "text": f"Hello, {letter}"}, {"type": "finish"}):
                await until(lambda command=command: accepted(socket, command))
        assert (await player.refresh())["about"] == letter
        return page["episode"]

    async def accepted(socket, command):
        return await socket.do(command) is None

    ann, bob = Player(embedded.url), Player(embedded.url)
    await ann.join("chats", PROLIFIC_PID="ann")
    await ann.reply()
    about = {}
    for letter, fun in [("A", 1), ("B", 5)]:
        about[await chat(ann, letter)] = str(fun)
        await ann.reply({"fun": fun})
    assert all(f"Hello, {met['letter']}" in str(met["view"]) for met in ann.page["met"])
    assert len(ann.page["met"]) == 2 and "recall-" not in str(ann.page)
    for best in ("C", "tie"):
        body = {"step": ann.page["step"], "answers": {"best": best}}
        assert (await ann.request("POST", "api/page", json=body)).status_code == 422
    assert (await ann.reply({"best": "B"}))["exit"] == "completed"
    rows = await embedded.rows("answers", participation=ann.token.partition(".")[0])
    assert {row.episode: row.value for row in rows} == about | {None: '"B"'}

    await bob.join("chats", PROLIFIC_PID="bob")
    await bob.reply()
    await chat(bob, "A")
    server = embedded.services["all"]
    gone = server.output.count("worker left")
    for worker in workers.values():
        worker.kill()
    await until(lambda: server.output.count("worker left") >= gone + 2)
    await bob.reply({"fun": 3})
    assert (await bob.wait())["code"] == (await codes_of(embedded, "chats"))["completed"]
