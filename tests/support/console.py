"""Accounts for tests of the console."""

import httpx

from give_store import accounts


async def _ensure(platform, name, admin):
    if not await accounts.find(platform.db, name):
        await accounts.add(platform.db, name, admin=admin)


def anonymous(platform, headers=None):
    """A client whose paths begin after `console/api/`."""
    return httpx.AsyncClient(
        base_url=f"{platform.console_url}api/",
        headers={"x-give-console": "1"} if headers is None else headers,
        trust_env=False,
        verify=False,
        timeout=120,
        limits=httpx.Limits(max_keepalive_connections=0),
    )


async def signed_in(platform, name, admin=False):
    """A client with an API token of this account, which is made if it is new."""
    await _ensure(platform, name, admin)
    token = await accounts.issue_token(platform.db, name, "tests")
    return anonymous(platform, {"authorization": f"Bearer {token.secret}"})


async def welcome_link(platform, name, admin=False):
    await _ensure(platform, name, admin)
    return (await accounts.issue_link(platform.db, name, platform.console_url.removesuffix("/console/"))).url


async def join_team(platform, link, name, password="correct horse battery"):
    """A browser that has tried the invitation, and the answer that it got."""
    browser = anonymous(platform)
    body = {"key": link["url"].partition("#")[2], "name": name, "password": password}
    return browser, await browser.post("join", json=body)


async def new_team(platform, organiser, challenge, name):
    """The team's id, and the browser of its one member, who has the same name."""
    invited = (await organiser.post(f"challenges/{challenge}/teams", json={"name": name})).json()
    browser, response = await join_team(platform, invited["link"], name)
    assert response.status_code == 200, response.text
    return invited["team"]["id"], browser
