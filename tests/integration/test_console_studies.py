"""Designing, sharing and following a study through the console's API."""

import asyncio
import io
import zipfile

import pytest

from give_console.concurrency import ConcurrencyLimit
from give_runtime.http.problems import ProblemError
from tests.support.console import anonymous, signed_in
from tests.support.platform import until
from tests.support.player import Player

HUNT = {"title": "A hunt", "systems": ["stepwise"], "worlds": ["classic"], "tutorial": False}
HUNT |= {"before": [], "after": []}


async def create(client, id, **settings):
    return await client.post("studies", json={"file": {"id": id} | HUNT | settings})


def chat(*systems):
    return {"task": "dialog", "worlds": [], "between": [], "systems": list(systems)}


async def test_a_study_round_trips_and_a_stale_or_faulty_save_changes_nothing(platform):
    ann = await signed_in(platform, "editor")
    file = (await create(ann, "edited", title="No: 007 \u2028😀")).json()["file"]
    yaml = (await ann.get("studies/edited/yaml")).text
    assert (await ann.put("studies/edited", json={"yaml": yaml, "after": 1})).json()["file"] == file
    assert (await ann.put("studies/edited", json={"file": file, "after": 1})).json()["version"] == 1
    changed = {"file": file | {"title": "New"}, "after": 1}
    assert (await ann.put("studies/edited", json=changed)).json()["version"] == 2
    assert (await ann.put("studies/edited", json=changed)).json()["code"] == "stale"
    assert (await ann.put("studies/edited/status", json={"status": "open", "version": 1})).status_code == 409
    for fault, trail in [
        ({"worlds": ["classic", "nowhere.world"]}, ["worlds", 1]),
        ({"assignment": {"quota": 0}}, ["assignment", "quota"]),
        ({"titel": "x"}, ["titel"]),
        ({"id": "another"}, ["id"]),
    ]:
        refusal = await ann.put("studies/edited", json={"file": file | fault, "after": 2})
        assert (refusal.status_code, refusal.json()["trail"]) == (422, trail)
    assert "line 2" in (await ann.post("check", json={"yaml": "id: x\ntitel: y"})).json()["reason"]
    assert (await ann.get("studies/edited?version=1")).json()["file"] == file
    assert (await ann.get("studies/edited")).json()["version"] == 2
    assert (await create(ann, "edited")).json()["trail"] == ["id"]


async def test_a_collaborator_edits_but_only_the_owner_shares_and_deletes(platform):
    ann, bob = await signed_in(platform, "sharer"), await signed_in(platform, "guest")
    await create(ann, "shared")
    assert (await ann.put("studies/shared/collaborators/nobody")).json()["code"] == "no_such_account"
    assert (await ann.put("studies/shared/collaborators/Guest")).json() == {"link": None}
    assert (await bob.put("studies/shared/status", json={"status": "piloting"})).is_success
    assert (await bob.put("studies/shared/collaborators/editor")).status_code == 403
    assert (await bob.delete("studies/shared")).status_code == 403
    assert (await ann.delete("studies/shared")).status_code == 204
    await create(ann, "shared")
    assert (await bob.get("studies/shared")).status_code == 404


async def test_nobody_uses_redirects_or_excludes_what_is_a_strangers(platform):
    ann, bob = await signed_in(platform, "system-owner"), await signed_in(platform, "borrower")
    bot = {"name": "anns-bot", "url": f"{platform.url}/no-bot"}
    assert (await create(ann, "anns", **chat(bot, "anns-worker"))).status_code == 201
    assert "anns-bot" in (await ann.get("options")).text
    assert "anns-bot" not in (await bob.get("options")).text
    for system in ("anns-bot", bot, bot | {"name": "anns-worker"}):
        assert (await create(bob, "bobs", **chat(system))).json()["trail"][:2] == ["systems", 0]
    excluding = {"platform": "prolific", "exclude_studies": ["anns"]}
    assert (await create(bob, "bobs", recruitment=excluding)).json()["trail"][1] == "exclude_studies"

    file = (await create(ann, "anns-second", **chat(bot))).json()["file"]
    await ann.put("studies/anns-second/collaborators/borrower")
    moved = {"file": file | chat(bot | {"url": f"{platform.url}/elsewhere"}), "after": 1}
    assert (await bob.put("studies/anns-second", json=moved)).json()["trail"] == ["systems", 0, "name"]
    assert "also used in the study anns" in (await ann.put("studies/anns-second", json=moved)).text
    await ann.delete("studies/anns")
    assert (await ann.put("studies/anns-second", json=moved)).is_success
    await ann.delete("studies/anns-second")


async def test_a_bad_upload_names_its_row(embedded):
    ann = await signed_in(embedded, "uploader")
    before = len(await embedded.rows("uploads"))
    bad = await ann.post("uploads?name=items.jsonl", content=b'{"id": "a", "text": "Hi"}\n{"id": \n')
    assert bad.status_code == 422 and "line 2" in bad.json()["reason"]
    assert len(await embedded.rows("uploads")) == before
    good = (await ann.post("uploads?name=items.csv", content=b"id,text\na,Hi\nb,Ho\n")).json()
    assert good["count"] == 2
    file = (await ann.get("options")).json()["templates"]["rating"]
    file["rating"]["items"] = good["items"]
    assert (await ann.post("studies", json={"file": file, "id": "uploaded"})).status_code == 201
    assert (await ann.get("studies/uploaded/progress")).json()["ratings"] == {
        "wanted": 6,
        "held": 0,
        "rated": 0,
    }


async def test_a_launched_study_is_followed_reported_and_erased_from(embedded):
    ann, bob = await signed_in(embedded, "runner"), await signed_in(embedded, "snoop")
    await create(ann, "followed", assignment={"quota": 2}, recruitment={"platform": "prolific"})
    await create(bob, "snoops")
    assert (await ann.post("studies/followed/systems/stepwise/check")).json()["ok"]
    assert "stepwise" in (await ann.put("studies/followed/status", json={"status": "open"})).json()["pins"]
    player = Player(embedded.url)
    await player.join("followed", PROLIFIC_PID="person1")
    await player.reply()
    await player.wait()
    async with player.enter() as socket:
        await socket.event("instructed")
        await socket.play([{"type": "turn", "direction": "left"}] * 3)
        await socket.post({"type": "quit"})
        await embedded.log(player.page["episode"])
    assert (await player.reply())["exit"] == "completed"

    async def get(path):
        response = await ann.get(f"studies/followed/{path}")
        assert response.is_success, response.text
        return response

    (episode,) = (await get("episodes?system=stepwise")).json()["episodes"]
    assert (await get("episodes?outcome=running")).json()["total"] == 0
    records = (await get(f"episodes/{episode['id']}/records?after=1")).json()
    assert (records[0]["seq"], records[-1]["type"]) == (2, "ended")
    (condition,) = (await get("progress")).json()["conditions"]
    assert (condition["assigned"], condition["completed"], condition["quota"]) == (1, 1, 2)
    report, export, payments, people = await asyncio.gather(
        *map(get, ("report", "export", "payments?list=approve", "participants?search=PERSON"))
    )
    assert "stepwise" in report.text
    assert episode["id"].encode() in zipfile.ZipFile(io.BytesIO(export.content)).read("episodes.csv")
    assert payments.text.split() == ["person1"]
    (person,) = people.json()["participants"]

    for path in (f"episodes/{episode['id']}/records", f"participants/{person['id']}/answers"):
        assert (await bob.get(f"studies/snoops/{path}")).status_code == 404
    rejection = {"decision": "rejected", "reason": "Not theirs to judge"}
    assert (await bob.put(f"studies/snoops/decisions/{person['id']}", json=rejection)).status_code == 422
    assert (await get("decisions")).json() == {}
    assert (await bob.delete(f"studies/snoops/participants/{person['id']}")).status_code == 404
    assert (await ann.delete(f"studies/followed/participants/{person['id']}")).status_code == 204
    assert (await get("episodes")).json()["total"] == 0
    progress = (await get("progress")).json()
    assert (progress["arrived"], progress["erased"]) == (1, 1)
    assert [(row["assigned"], row["dropped"], row["erased"]) for row in progress["conditions"]] == [(1, 0, 1)]


async def test_the_pages_find_the_consoles_root_from_any_depth(platform):
    client, root = anonymous(platform), platform.console_url
    assert (await client.get(root.rstrip("/"))).headers["location"] == "console/"
    assert '<base href="./">' in (await client.get(root)).text
    assert '<base href="../../">' in (await client.get(f"{root}studies/x/progress")).text


async def test_costly_work_is_bounded():
    turns, go, running = ConcurrencyLimit(at_once=1, waiting=1), asyncio.Event(), []

    async def work():
        async with turns.take():
            running.append(1)
            await go.wait()

    tasks = [asyncio.create_task(work()) for _ in range(2)]
    await until(lambda: running)
    with pytest.raises(ProblemError, match="busy"):
        await work()
    assert len(running) == 1
    go.set()
    await asyncio.gather(*tasks, work())


async def test_a_study_of_a_plug_in_is_made_from_its_template_and_edited(platform):
    ann = await signed_in(platform, "plugger")
    file = (await ann.post("studies", json={"template": "reference", "id": "plugged"})).json()["file"]
    assert (file["settings"]["pictures"], file["seats"]["matcher"]) == (4, "person")
    for fault, trail in [
        ({"settings": {"pictures": 1}}, ["settings", "pictures"]),
        ({"seats": {"judge": "person"}}, ["seats", "judge"]),
    ]:
        refusal = await ann.put("studies/plugged", json={"file": file | fault, "after": 1})
        assert (refusal.status_code, refusal.json()["trail"]) == (422, trail)
    await ann.put("studies/plugged", json={"file": file | {"seats": {"matcher": "rows"}}, "after": 1})
    progress = (await ann.get("studies/plugged/progress")).json()
    assert [each["condition"] for each in progress["conditions"]] == ["person + rows"]
    checked = (await ann.post("studies/plugged/systems/rows/check")).json()
    assert "give worker rows --task reference" in checked["details"][0]
