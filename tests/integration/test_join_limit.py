"""A matchmaker behind a proxy limits the newcomers from one address, and keeps no address."""

import httpx

from tests.support.erasure import traces
from tests.support.givers import study_with_givers
from tests.support.platform import run_platform


async def test_newcomers_are_limited_by_the_address_that_the_proxy_saw(tmp_path, monkeypatch):
    monkeypatch.setenv("GIVE_PROXIES", "1")
    monkeypatch.setenv("GIVE_JOINS_PER_HOUR", "2")
    async with run_platform(tmp_path) as platform, httpx.AsyncClient(trust_env=False, timeout=30) as client:
        key = (await study_with_givers(platform, "crowded")).rpartition("=")[2]

        async def knock(route, forwarded, token=None):
            body = {"token": token, "parameters": {"key": key}}
            url = f"{platform.url}/api/studies/crowded/{route}"
            return await client.post(url, json=body, headers={"x-forwarded-for": forwarded})

        tokens = {route: (await knock(route, "192.0.2.7")).json()["token"] for route in ("join", "givers")}
        for route, token in tokens.items():
            refused = await knock(route, "198.51.100.1, 192.0.2.7")
            assert (refused.status_code, refused.json()["code"]) == (429, "too_many_joins")
            assert (await knock(route, "192.0.2.7", token)).is_success
            assert (await knock(route, "192.0.2.8")).is_success
        assert len(await platform.rows("participations")) == len(await platform.rows("givers")) == 2
        assert not await traces(platform.db, "192.0.2.")
        output = platform.services["all"].output
        assert "too many from one address" in output and "192.0.2." not in output
