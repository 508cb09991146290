"""What a service does when a server is away. Whole platforms are broken in tests/faults."""

import asyncio
from dataclasses import replace
from unittest.mock import Mock

import pytest
from sqlalchemy import text

from give_nlg_gateway.sockets import SocketTransport
from give_runtime.settings import Settings
from give_schemas.errors import UnreachableError, UserError
from give_store import systems
from give_store.context import open_context
from give_store.database import open_database
from tests.integration.contracts.helpers import deployed
from tests.support.left_out import leave_out
from tests.support.platform import Platform, until
from tests.support.throwaway import Redis, Unavailable


async def test_a_connection_that_the_database_closed_is_replaced_unnoticed(servers, namespace):
    settings, who = deployed(servers, namespace), text("SELECT pg_backend_pid()")
    async with open_database(settings) as db, open_database(settings) as other:
        async with db.read() as connection:
            before = await connection.scalar(who)
            driver = (await connection.get_raw_connection()).driver_connection
        await other.row(text("SELECT pg_terminate_backend(:pid)").bindparams(pid=before))
        await until(driver.is_closed)
        assert (await db.row(who))[0] != before


async def test_a_service_waits_for_a_server_that_is_down_when_it_starts(servers, namespace, tmp_path):
    try:
        redis = Redis().__enter__()
    except Unavailable as error:
        leave_out(f"no throwaway Redis ({error})")
    env = servers.env(namespace) | {"GIVE_REDIS_URL": redis.url}
    platform = Platform(tmp_path, Settings(data=tmp_path), env, None)
    try:
        redis.kill()
        platform.start("world")
        world = platform.services["world"]
        await until(lambda: world.check_alive() or "waiting for a server" in world.output)
        await asyncio.to_thread(redis.start)
        await platform.ready()
    finally:
        platform.close()
        redis.close()


async def test_a_wrong_database_name_is_not_waited_for(servers, namespace):
    settings = deployed(servers, namespace)
    settings = replace(settings, database_url=settings.database_url.rpartition("/")[0] + "/no_such_database")
    with pytest.raises(UserError, match="no_such_database") as caught:
        async with open_context(settings):
            pass
    assert not isinstance(caught.value, UnreachableError)


async def test_a_gateway_knows_a_worker_that_it_has_never_met_while_the_database_hangs(tmp_path, monkeypatch):
    async with open_database(Settings(data=tmp_path)) as db:
        await systems.register(db, "guide", "hunt")
        token = await systems.issue_token(db, "guide")
        door = SocketTransport(db, Mock(), Mock())
        await door.check_tokens()
        monkeypatch.setattr(db, "rows", lambda _: asyncio.Future())
        assert (await door._identify(token))[0] == "guide"
        await door.close()
