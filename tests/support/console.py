"""Accounts for tests of the console."""

import httpx

from give_console import accounts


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
