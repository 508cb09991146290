"""An account is not its name: promotion, transfer, removal, and whoever takes the name next."""

import time

import pytest

from give_schemas.errors import UserError
from give_store import accounts, systems, tables
from tests.support.challenges import WORLD, ok
from tests.support.console import anonymous, new_team, signed_in
from tests.support.rte import Cup

MODEL = {
    "url": "http://127.0.0.1:9/v1",
    "protocol": "openai",
    "llm": {"model": "m", "key_variable": "GIVE_LLM_KEY_LEFT"},
}


async def ids(client, path):
    return [row["id"] for row in await ok(client.get(path))]


async def create_study(client, id, **changes):
    file = (await ok(client.get("options")))["templates"]["hunt"] | {"id": id} | changes
    return await ok(client.post("studies", json={"file": file}))


@pytest.mark.parametrize("change", [{"admin": True}, {"researcher": True}], ids=lambda change: min(change))
async def test_a_promoted_team_account_stays_a_researcher_and_outlives_its_team(embedded, change):
    name, plain = f"promoted-{min(change)}", {"admin": False, "disabled": False}
    admin = await signed_in(embedded, "promoter", admin=True)
    await ok(admin.post("challenges", json={"id": name, "title": "T"}))
    team, member = await new_team(embedded, admin, name, name)
    await ok(admin.put(f"accounts/{name}", json=plain | change))
    await create_study(member, name)
    assert (await ok(admin.put(f"accounts/{name}", json=plain)))["researcher"]
    assert (await admin.put(f"accounts/{name}", json=plain | {"researcher": False})).status_code == 422
    await ok(admin.delete(f"teams/{team}/members/{name}"))
    assert await ids(member, "studies") == [name]


async def test_work_is_transferred_and_the_next_holder_of_the_name_gets_nothing(platform):
    admin, leaver = await signed_in(platform, "warden", admin=True), await signed_in(platform, "leaver")
    heir, friend = await signed_in(platform, "heir"), await signed_in(platform, "friend")
    await create_study(leaver, "left", systems=[MODEL | {"name": "left-model"}])
    await ok(leaver.post("challenges", json={"id": "left", "title": "T"}))
    team, _ = await new_team(platform, leaver, "left", "left-team")
    await create_study(friend, "lent")
    for owner, study, guest in (
        (leaver, "left", "heir"),
        (leaver, "left", "friend"),
        (friend, "lent", "leaver"),
    ):
        await ok(owner.put(f"studies/{study}/collaborators/{guest}"))
    assert (await systems.endpoints(platform.db))["left-model"][1] == "leaver"

    refusal = await admin.delete("accounts/leaver")
    assert "studies left; challenges left; systems left-model" in refusal.json()["reason"]
    for nobody in ("no-such-heir", "left-team", "leaver"):
        assert (await admin.post("accounts/leaver/transfer", json={"to": nobody})).json()["trail"] == ["to"]
    work = {
        "studies": ["left"],
        "challenges": ["left"],
        "systems": ["left-model"],
        "keys": ["GIVE_LLM_KEY_LEFT"],
    }
    assert await ok(admin.post("accounts/leaver/transfer", json={"to": "Heir"})) == work
    assert await ok(admin.get("accounts/heir/work")) == work
    study = await ok(heir.get("studies/left"))
    assert (study["owner"], study["collaborators"], study["may_manage"]) == ("heir", ["friend"], True)
    assert (await ok(heir.get(f"teams/{team}")))["members"] == ["left-team"]
    assert await ids(leaver, "studies") == ["lent"] and "left" not in await ids(admin, "studies")

    await ok(admin.delete("accounts/leaver"))
    assert (await admin.delete("accounts/warden")).status_code == 409
    namesake = await signed_in(platform, "leaver")
    assert (await leaver.get("session")).status_code == 401
    assert await ids(namesake, "studies") + await ids(namesake, "challenges") == []
    assert (await ok(friend.get("studies/lent")))["collaborators"] == []
    await create_study(namesake, "anew", systems=[MODEL | {"name": "anew-model"}])
    spender = (await systems.endpoints(platform.db))["anew-model"][1]
    assert spender == (await ok(namesake.get("session")))["id"] != "leaver", "the key was its predecessor's"


async def test_a_withdrawn_invitation_stays_dead_when_the_name_is_invited_again(embedded):
    admin = await signed_in(embedded, "inviter", admin=True)
    key = (await ok(admin.post("accounts", json={"name": "mistyped"})))["url"].partition("#")[2]
    await ok(admin.delete("accounts/mistyped"))
    await ok(admin.post("accounts", json={"name": "mistyped"}))
    assert (await anonymous(embedded).post("link", json={"key": key})).status_code == 410
    with pytest.raises(UserError, match="no account named"):
        await accounts.issue_link(embedded.db, "never-invited")


async def test_a_removed_challenge_leaves_nothing_to_the_next_of_its_id(platform):
    admin, cup = await signed_in(platform, "remover", admin=True), await Cup.open(platform, "removed-cup")
    team, member = await new_team(platform, cup.host, cup.id, "removed-team")
    await ok(cup.submit(team, "tag"))
    assert (await admin.delete(f"accounts/remover/challenges/{cup.id}")).status_code == 404
    await ok(admin.delete(f"accounts/{cup.id}-host/challenges/{cup.id}"))
    assert (await member.get("session")).status_code == 401
    assert not await platform.db.rows(tables.submissions.select().filter_by(challenge=cup.id))
    body = {"id": cup.id, "task": "entailment", "title": "T", "submissions": {"deadline": time.time() + 60}}
    again = await ok(admin.post("challenges", json=body))
    assert (again["teams"], again["test_set"]) == ([], None)


async def test_a_challenge_is_not_removed_from_under_its_study(embedded):
    host, db = await signed_in(embedded, "standing-host"), embedded.db
    rules = {"id": "standing", "title": "T", "private_worlds": [{"text": WORLD.format("vault")}]}
    await ok(host.post("challenges", json=rules))
    team, _ = await new_team(embedded, host, "standing", "standing-team")
    await ok(host.post(f"teams/{team}/systems", json={"name": "standing"}))
    async with db.write() as connection:
        await connection.execute(tables.team_systems.update().filter_by(team=team).values(admitted="1"))
    await ok(host.post("challenges/standing/evaluation", json={"study": "standing"}))
    await ok(host.put("studies/standing/status", json={"status": "open"}))
    assert "standing is open" in (await host.delete("challenges/standing")).json()["reason"]
    assert "standing" in await systems.admitted(db)
    await ok(host.put("studies/standing/status", json={"status": "closed"}))
    await ok(host.delete("challenges/standing"))
    assert "standing" not in await systems.admitted(db)
    assert (await ids(host, "challenges"), await ids(host, "studies")) == ([], ["standing"])


async def test_stale_rules_do_not_reopen_a_challenge(embedded):
    cup = await Cup.open(embedded, "stale-cup")
    old, closed = await ok(cup.host.get(cup.path)), await ok(cup.close())
    refusal = await cup.host.put(cup.path, params={"after": old["rules_version"]}, json=old["rules"])
    assert (refusal.status_code, refusal.json()["code"]) == (409, "stale")
    assert (await ok(cup.host.get(cup.path)))["phase"] == "closed"
    meant = cup.host.put(cup.path, params={"after": closed["rules_version"]}, json=old["rules"])
    assert (await ok(meant))["phase"] == "open"
