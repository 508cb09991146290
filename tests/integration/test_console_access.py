"""Who may do what in the console."""

import re
import time

import pytest

from give_cli import account as account_command
from give_console import attempts
from give_store import accounts, tables
from tests.support.console import anonymous, new_team, signed_in, welcome_link
from tests.support.routes import ROUTES, call

PASSWORD = "correct horse battery"
OPEN = {("POST", f"/api/{name}") for name in ("session", "link", "redeem", "invitation", "join")}
PERSONAL = ("/api/session", "/api/password", "/api/tokens", "/api/openapi.json", "/api/teams")
PAGES = {
    ("GET", f"/{path}") for path in ("", "{rest}", "assets/{name}", "media/{name}", "manual", "manual/{rest}")
}


async def redeemed(platform, name):
    browser, key = anonymous(platform), (await welcome_link(platform, name)).partition("#")[2]
    response = await browser.post("redeem", json={"key": key, "password": PASSWORD})
    assert response.status_code == 200, response.text
    return browser, key, response


async def test_every_route_refuses_the_anonymous_and_other_owners(platform):
    owner = await signed_in(platform, "walk-owner")
    assert (await owner.post("studies", json={"template": "hunt", "id": "walk"})).status_code == 201
    stranger, admin = await signed_in(platform, "walk-other"), await signed_in(platform, "walk-admin", True)
    nobodies = [anonymous(platform), anonymous(platform, {"authorization": "Bearer give_api_made-up"})]
    of_study = {route for route in ROUTES if "{study}" in route[1]}
    assert ROUTES > OPEN | PAGES and len(of_study) >= 18
    for method, path in ROUTES - OPEN - PAGES:
        for nobody in nobodies:
            assert (await call(nobody, method, path, study="walk")).status_code == 401, (method, path)
        if path.startswith("/api/accounts"):
            assert (await call(stranger, method, path)).status_code == 403, (method, path)
    for method, path in of_study:
        for other in (stranger, admin):
            refusal = await call(other, method, path, study="walk")
            assert (refusal.status_code, refusal.json()["reason"]) == (404, "There is no such study."), path
    assert [row["id"] for row in (await owner.get("studies")).json()] == ["walk"]
    assert (await stranger.get("studies")).json() == []


async def test_every_route_refuses_other_organisers_and_other_teams(embedded):
    organiser, rival = await signed_in(embedded, "walk-host"), await signed_in(embedded, "walk-rival", True)
    for client, id in ((organiser, "walked"), (rival, "rivals")):
        assert (await client.post("challenges", json={"id": id, "title": "A walk"})).status_code == 201
    assert (await organiser.post("studies", json={"template": "hunt", "id": "walked"})).status_code == 201
    team, member = await new_team(embedded, organiser, "walked", "walkers")
    _, neighbour = await new_team(embedded, organiser, "walked", "neighbours")
    names = {"challenge": "walked", "team": team, "study": "walked"}
    of_team = {route for route in ROUTES if route[1].startswith("/api/teams/{team}")}
    of_challenge = {route for route in ROUTES if "{challenge}" in route[1]}
    assert len(of_team) >= 17 and len(of_challenge) >= 7
    for routes, others, what in (
        (of_team, (rival, neighbour), "team"),
        (of_challenge, (rival,), "challenge"),
    ):
        for method, path in routes:
            for other in others:
                refusal = await call(other, method, path, **names)
                assert (refusal.status_code, refusal.json()["reason"]) == (
                    404,
                    f"There is no such {what}.",
                ), path
    for method, path in ROUTES - OPEN - PAGES:
        if not path.startswith(PERSONAL):
            assert (await call(member, method, path, **names)).status_code == 403, (method, path)
    assert (await rival.delete(f"challenges/rivals/teams/{team}")).status_code == 404
    assert (await organiser.put("studies/walked/collaborators/walkers")).status_code == 422
    assert [row["id"] for row in (await rival.get("challenges")).json()] == ["rivals"]
    assert [row["id"] for row in (await member.get("teams")).json()] == [team]


async def test_a_link_works_once_and_a_session_only_from_the_consoles_own_pages(platform):
    browser, key, response = await redeemed(platform, "Linked@Example.org")
    cookies = response.headers.get_list("set-cookie")
    assert len(cookies) == 2
    assert all("HttpOnly" in each and "SameSite=strict" in each and "Path" not in each for each in cookies)
    assert (await browser.get("session")).json()["name"] == "linked@example.org"
    again = await anonymous(platform).post("redeem", json={"key": key, "password": PASSWORD})
    assert again.status_code == 410
    secret = browser.cookies["give_session"]
    stored = str([await platform.rows("accounts"), await platform.rows("credentials")])
    assert PASSWORD not in stored and secret not in stored

    cookie = {"cookie": f"give_session={secret}"}
    for method, path in ROUTES - PAGES:
        forged = anonymous(platform, cookie | ({"sec-fetch-site": "cross-site"} if method == "GET" else {}))
        assert (await call(forged, method, path)).json()["code"] == "cross_site", (method, path)
    assert (await browser.delete("session")).status_code == 204
    assert (await anonymous(platform, cookie).get("session")).status_code == 401


async def test_guessing_is_cut_off_and_a_new_password_ends_other_sessions(embedded):
    first, _, _ = await redeemed(embedded, "guessed")
    second = anonymous(embedded)
    assert (await second.post("session", json={"name": "Guessed", "password": PASSWORD})).status_code == 200
    assert (await second.put("password", json={"current": PASSWORD, "password": "short"})).status_code == 422
    assert (await second.put("password", json={"current": PASSWORD, "password": PASSWORD * 2})).is_success
    assert [(await each.get("session")).status_code for each in (first, second)] == [401, 200]

    counter = attempts.Attempts(embedded.db, await embedded.db.secret("sign-in attempts"))
    for _ in range(attempts.MAX_PER_VISITOR - 1):
        await counter.take(counter.allowances("guessed", None, "127.0.0.1", ""))
    wrong, right = ({"name": "guessed", "password": PASSWORD * n} for n in (1, 2))
    assert [(await first.post("session", json=each)).status_code for each in (wrong, right)] == [401, 429]
    disguised = await first.post("session", json=right, headers={"x-forwarded-for": "192.0.2.1"})
    assert disguised.status_code == 429
    assert (await second.delete("session")).is_success
    assert (await second.post("session", json=right)).status_code == 200, "its owner's browser still gets in"
    async with embedded.db.write() as connection:
        await connection.execute(tables.sign_in_attempts.update().values(since=time.time() - 901))
    assert (await first.post("session", json=right)).status_code == 200


async def test_revoked_tokens_disabled_accounts_and_old_links_are_refused(platform):
    user, admin = await signed_in(platform, "revoker"), await signed_in(platform, "boss", admin=True)
    token = (await user.post("tokens", json={"label": "laptop"})).json()
    laptop = anonymous(platform, {"authorization": f"Bearer {token['secret']}"})
    assert (await admin.delete(f"tokens/{token['id']}")).status_code == 404
    assert (await laptop.get("session")).status_code == 200
    assert (await user.delete(f"tokens/{token['id']}")).status_code == 204
    assert (await laptop.get("session")).status_code == 401

    key = {"key": (await admin.post("accounts/revoker/link")).json()["url"].partition("#")[2]}
    assert (await admin.post("link", json=key)).json() == {"name": "revoker"}
    assert (await anonymous(platform, {"authorization": f"Bearer {key['key']}"}).get("session")).is_error
    revoker = await accounts.find(platform.db, "revoker")
    async with platform.db.write() as connection:
        await connection.execute(
            tables.credentials.update().filter_by(account=revoker.id, kind="link").values(expires_at=1)
        )
    assert (await admin.post("link", json=key)).status_code == 410
    assert (await admin.put("accounts/revoker", json={"admin": False, "disabled": True})).is_success
    assert (await user.get("session")).status_code == 401


async def test_the_first_account_chooses_its_name_and_sees_studies_with_no_owner(embedded):
    await embedded.study("ownerless", ["stepwise"])
    browser = anonymous(embedded)
    body = {"key": (await accounts.issue_link(embedded.db, None)).url.partition("#")[2], "password": PASSWORD}
    assert (await browser.post("redeem", json=body)).json()["trail"] == ["name"]
    assert (await browser.post("redeem", json=body | {"name": "first"})).json()["admin"]
    assert (await browser.get("studies/ownerless")).json()["may_manage"]
    assert (await (await signed_in(embedded, "plain")).get("studies/ownerless")).status_code == 404


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b'{"name": "\xff"}', b'{"x":' + b"[" * 9_000, b" " * 20_000]
)
async def test_a_bad_request_gets_a_plain_refusal(embedded, body):
    response = await anonymous(embedded).post("session", content=body)
    assert response.status_code in (400, 413) and response.json()["reason"]


async def test_the_openapi_document_has_every_route(embedded):
    document = (await (await signed_in(embedded, "reader")).get("openapi.json")).json()
    described = {
        (m.upper(), f"/api{path}"): op for path, ops in document["paths"].items() for m, op in ops.items()
    }
    assert described.keys() == ROUTES - PAGES
    assert {route for route, operation in described.items() if not operation["security"]} == OPEN
    assert "after" in document["components"]["schemas"]["Save"]["required"]


def test_the_command_line_makes_the_first_administrator(tmp_path, capsys):
    for name in ("ann", "bob"):
        account_command.add(name, data=tmp_path)
    account_command.list_accounts(data=tmp_path)
    out = capsys.readouterr().out
    assert out.count("console/welcome#") == 2
    assert re.search(r"ann +administrator +invited\nbob +researcher", out)
