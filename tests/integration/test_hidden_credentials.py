"""The credentials in a system's address are called with, and are nowhere to be read."""

import base64
import gzip
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_schemas.study import Endpoint
from give_store import addresses, studies, systems, tables
from give_store.database import open_database
from tests.support.chats import open_study, talk
from tests.support.dialport import http, stub_server
from tests.support.platform import ROOT

SECRET = "s3same"


def files_with_secret(folder):
    return [
        path.name for path in folder.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()
    ]


async def test_the_gateway_sends_credentials_that_no_stored_file_or_export_holds(embedded, tmp_path):
    query = f"?bot=tea&api_key={SECRET}"
    answers = {f"/init{query}": http({"sys": "Hi"}), f"/next{query}": http({"sys": "Yes"})}
    async with stub_server(answers) as stub, stub_server() as other:
        for _ in range(2):
            await open_study(embedded, "hidden", {"name": "hidden", "url": stub.url + query})
        assert list(await studies.versions(embedded.db, "hidden")) == [1]
        assert (await talk(embedded, "hidden", {"text": "tea"}))[0] == "completed"

        stored = (await studies.load(embedded.db, "hidden")).file.systems[0].url
        assert stored.startswith(f"{stub.url}?bot=tea&api_key=hidden-")
        with pytest.raises(UserError, match="another address"):
            await open_study(embedded, "thief", {"name": "thief", "url": stored.replace(stub.url, other.url)})

        url = other.url.replace("//", f"//me:{SECRET}@")
        await systems.register(embedded.db, "login", "dialog")
        await systems.set_endpoint(embedded.db, Endpoint(name="login", url=url))
        await open_study(embedded, "login", "login")
        assert (await talk(embedded, "login", {"text": "tea"}))[0] == "completed"
        for name in ("hidden", "login"):
            await systems.revoke(embedded.db, name)
    assert other.requests[0][1]["authorization"] == f"Basic {base64.b64encode(b'me:s3same').decode()}"
    await embedded.give("export", "--study", "hidden", "--out", tmp_path / "export")
    assert files_with_secret(embedded.settings.data) == files_with_secret(tmp_path) == []
    assert SECRET not in embedded.services["all"].output


async def test_the_credentials_that_the_first_release_stored_are_migrated(tmp_path):
    url = f"https://dialport.invalid/é?token={SECRET}&lang=en"
    (file := tmp_path / "give.db").write_bytes(
        gzip.decompress((ROOT / "tests/fixtures/0.1.0/give.db.gz").read_bytes())
    )
    with closing(sqlite3.connect(file)) as old, old:
        for table, column in (("systems", "endpoint"), ("study_versions", "data")):
            old.execute(
                f"UPDATE {table} SET {column} = replace({column}, 'https://dialport.invalid', ?)", [url]
            )
    assert files_with_secret(tmp_path) == ["give.db"]
    async with open_database(Settings(data=tmp_path)) as db:
        study = await studies.load(db, "endpoints")
        endpoint, key = study.file.systems[0], tmp_path / addresses.KEY_FILE
        assert (await systems.endpoints(db))["port"][0] == endpoint
        assert await addresses.reveal(db, endpoint.url) == url
        assert await studies.save(db, study) == max(await studies.versions(db, "endpoints")) == 1
        assert key.stat().st_mode & 0o077 == 0
        key.unlink()
        with pytest.raises(UserError, match="restore GIVE_SECRET_KEY"):
            await addresses.reveal(db, endpoint.url)
    assert files_with_secret(tmp_path) == []


async def test_a_deployed_installation_gives_up_its_own_key_for_the_operators(
    servers, namespace, monkeypatch
):
    url = f"https://me:{SECRET}@dialport.invalid"
    async with open_database(Settings(database_url=servers.database_url, namespace=namespace)) as db:
        assert await addresses.hide(db, url, store=False) == url
        hidden = await addresses.hide(db, url)
        monkeypatch.setenv(addresses.VARIABLE, "k" * 32)
        await addresses.adopt_key(db)
        assert await addresses.reveal(db, hidden) == url
        assert SECRET not in hidden + str(await db.rows(select(tables.secrets)))
        monkeypatch.delenv(addresses.VARIABLE)
        with pytest.raises(UserError, match="cannot decrypt"):
            await addresses.reveal(db, hidden)
