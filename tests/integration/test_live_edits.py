"""A live study changes only when its owner means it to."""

import json
from functools import partial

import pytest

from give._worker.bridge import version_of
from give_schemas.errors import FieldError
from give_store import studies, systems
from give_studies.studyfile import parse_study, resolve
from tests.support.console import signed_in
from tests.support.dialport import http, stub_server
from tests.support.platform import until
from tests.support.player import Player


def chat(id, *systems, **more):
    return {
        "id": id,
        "title": "Chat",
        "task": "dialog",
        "between": [],
        "after": [],
        "systems": systems,
    } | more


async def readiness(client, id):
    return (await client.get(f"studies/{id}/readiness")).json()


async def connected(client, id):
    return (await readiness(client, id))["systems"][0]["usable"]


async def test_a_launched_studys_server_is_tried_explained_and_only_then_moved(embedded):
    ann = await signed_in(embedded, "mover")
    answers = {"/init?key=a-secret": http({"sys": "Hi"}), "/next?key=a-secret": http({"sys": "Yes"})}
    async with stub_server(answers) as old, stub_server(answers) as new:
        bot, moved = ({"name": "moving-bot", "url": f"{stub.url}?key=a-secret"} for stub in (old, new))
        await ann.post("studies", json={"file": chat("moving", bot)})
        await until(partial(connected, ann, "moving"))
        pins = (await ann.put("studies/moving/status", json={"status": "open"})).json()["pins"]
        stored = [await embedded.rows(table) for table in ("systems", "study_versions", "study_pins")]

        tried = (await ann.post("studies/moving/check-system", json={"system": moved})).json()
        assert tried["ok"] and new.bodies("/init?key=a-secret") and pins["moving-bot"] in tried["details"][0]
        change = {"file": chat("moving", moved), "after": 1}
        (warning,) = (await ann.post("studies/moving/effects", json=change)).json()["warnings"]
        assert f"apart from {pins['moving-bot']}" in warning
        assert "nobody would get it" in (await ann.put("studies/moving", json=change)).json()["reason"]

        await ann.post("studies", json={"file": chat("bystander", bot)})
        stored[1] = await embedded.rows("study_versions")
        for refusal in (
            await ann.post("studies/bystander/check-system", json={"system": moved}),
            await ann.put("studies/bystander", json={"file": chat("bystander", moved), "after": 1}),
            await ann.post("studies", json={"file": chat("newcomer", moved)}),
        ):
            assert "also used in" in refusal.json()["reason"] and "moving," in refusal.json()["reason"]
        assert [await embedded.rows(table) for table in ("systems", "study_versions", "study_pins")] == stored
        await ann.delete("studies/bystander")

        saved = (await ann.put("studies/moving", json=change | {"repin": True})).json()
        assert saved["pins"]["moving-bot"] in warning and saved["pins"] != pins
        assert "a-secret" not in json.dumps(saved)
        player = Player(embedded.url)
        await player.join("moving")
        await player.reply()
        episode = (await player.wait())["episode"]
        (row,) = await embedded.rows("episodes", id=episode)
        assert row.system_version == saved["pins"]["moving-bot"]
        paused = await ann.put("studies/moving/status", json={"status": "paused", "version": 1})
        assert paused.json()["status"] == "paused"
        await systems.revoke(embedded.db, "moving-bot")


async def test_a_study_file_alters_no_other_study_and_moves_a_pin_only_when_told(embedded):
    db = embedded.db

    async def apply(id, *entries, repin=False, **more):
        study = resolve(parse_study(json.dumps(chat(id, *entries, **more))))
        return await studies.apply(db, study, version_of=version_of, repin=repin)

    async def pins():
        return {row.system: row.version for row in await embedded.rows("study_pins", study="filed")}

    async with stub_server() as stub:
        bot = {"name": "filed-bot", "url": stub.url}
        moved = bot | {"url": f"{stub.url}/v2"}
        await apply("filed", bot, "filed-worker")
        for theirs in (moved, bot | {"capacity": 1}, bot | {"name": "filed-worker"}):
            with pytest.raises(FieldError, match="also used in the study filed"):
                await apply("filed-too", theirs)
        async with db.write() as connection:
            await studies.pin(db, connection, "filed", "filed-bot", "first")
        with pytest.raises(FieldError, match="--repin"):
            await apply("filed", moved)
        assert await apply("filed", moved, repin=True) == 2
        second = await pins()
        assert second["filed-bot"].startswith("dialport-")
        # People who began the earlier version are still held to the pin.
        await apply("filed", bot, assignment={"pin_versions": False})
        assert await pins() != second
        await systems.revoke(db, "filed-bot")


async def test_an_open_study_that_cannot_place_people_raises_an_alarm(embedded):
    ann = await signed_in(embedded, "alarmed")
    file = {"id": "alarmed", "title": "Hunt", "systems": ["stepwise", "absent"], "worlds": ["classic"]}

    async def alarms(after, **changes):
        await ann.put("studies/alarmed", json={"file": file | changes, "after": after})
        (row,) = (await ann.get("studies")).json()
        assert row["alarms"] == (await readiness(ann, "alarmed"))["alarms"]
        return " ".join(row["alarms"])

    await ann.post("studies", json={"file": file})
    assert await alarms(1) == ""
    async with embedded.db.write() as connection:
        await studies.pin(embedded.db, connection, "alarmed", "stepwise", "older")
    await ann.put("studies/alarmed/status", json={"status": "open"})
    both = await alarms(1)
    assert all(words in both for words in ("Nobody can", "takes only older", "No worker for absent"))
    assert not (await ann.post("studies/alarmed/systems/stepwise/check")).json()["ok"]
    skipping = await alarms(1, assignment={"pin_versions": False, "when_unavailable": "skip"})
    assert "only 1 of the 2 conditions" in skipping and "stepwise" not in skipping
    assert await alarms(2, systems=["stepwise"], assignment={"pin_versions": False}) == ""
    effects = (await ann.post("studies/alarmed/effects", json={"file": file, "after": 3})).json()
    assert "Nobody can be given a place" in effects["warnings"][-1]


async def test_an_unsaved_model_is_tried_unless_it_needs_a_key_and_a_bad_name_is_explained(embedded):
    ann = await signed_in(embedded, "trier")
    await ann.post("studies", json={"file": chat("trying", "somebody")})

    async def check(system):
        return (await ann.post("studies/trying/check-system", json={"system": system})).json()

    answer = http({"choices": [{"message": {"content": "OK"}, "finish_reason": "stop"}]})
    async with stub_server({"/v1/chat/completions": answer}) as stub:
        model = {"name": "tried", "url": f"{stub.url}/v1", "protocol": "openai", "llm": {"model": "tiny"}}
        keyed = await check(model | {"llm": {"model": "tiny", "key_variable": "GIVE_LLM_KEY_LAB"}})
        assert (keyed["summary"], stub.requests) == ("tried was not tried.", [])
        assert (await check(model))["ok"]
        assert "404" in (await check(model | {"url": stub.url}))["details"][0]
    assert not await embedded.rows("systems", name="tried")
    spaced = await ann.post("studies", json={"template": "hunt", "id": "my study"})
    for reason in ((await check("my bot"))["reason"], spaced.json()["reason"]):
        assert "no spaces" in reason and "regex" not in reason
