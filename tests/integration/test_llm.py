import json

import pytest

from give_analysis.dataset import load_dataset
from give_analysis.payments import load_payments
from give_analysis.scope import Scope
from give_cli import system
from give_cli.llm import LlmOptions
from give_schemas.errors import UserError
from give_store import systems, tables
from tests.support.chats import logged, open_study, talk
from tests.support.dialport import http
from tests.support.llm import KEY, model_server, parrot
from tests.support.platform import until


async def test_the_gateway_calls_a_model_and_its_key_goes_nowhere_else(embedded):
    llm = {"protocol": "openai", "llm": {"model": "tiny", "key_variable": "GIVE_LLM_KEY_TEST"}}
    async with (
        model_server(lambda _: f"Mine is {KEY}", embedded.model_listener) as server,
        model_server() as other,
    ):
        await open_study(embedded, "llm-astray", {"name": "llm-astray", "url": other.base, **llm})
        await open_study(embedded, "llm-bound", {"name": "llm-bound", "url": server.base, **llm})
        outcome, good = await talk(embedded, "llm-bound", {"text": "tea"})
        assert outcome == "completed"
        assert all(part in good for part in ("Mine is [key]", '"completion_tokens":7', '"tiny+'))

        server.answer = lambda text: http({"error": f"Bad {KEY}"}, 400) if text == "tea" else "Hi"
        outcome, bad = await talk(embedded, "llm-bound", {"text": "tea"})
        assert (outcome, "Bad [key]" in bad) == ("system_failed", True)
        await until(lambda: logged(embedded, "system is down", "Bad [key]"))
        assert logged(embedded, "llm-astray", "only to the address in GIVE_LLM_URL_TEST")
        for name in ("llm-bound", "llm-astray"):
            await systems.revoke(embedded.db, name)
    assert not other.requests
    assert f"Bearer {KEY}" in [headers.get("authorization") for _, headers, _ in server.requests]
    stored = b"".join(path.read_bytes() for path in embedded.folder.rglob("*") if path.is_file())
    assert b"Bad [key]" in stored and KEY.encode() not in stored


async def test_an_outage_is_counted_apart_unless_a_challenges_team_reports_it(embedded):
    async with model_server(lambda text: http(b"No credit", 402) if text == "tea" else "Hi") as server:
        for name in ("llm-poor", "llm-team"):
            if name == "llm-team":
                async with embedded.db.write() as connection:
                    await connection.execute(tables.team_systems.insert(), {"system": name, "team": "none"})
            model = {"name": name, "url": server.base, "protocol": "openai", "llm": {"model": "tiny"}}
            await open_study(embedded, name, model)
            await talk(embedded, name, {"text": "tea"})
            await systems.revoke(embedded.db, name)
    poor, team = [await load_dataset(embedded.db, Scope(study=name)) for name in ("llm-poor", "llm-team")]
    assert (poor.games, [game.left_out for game in poor.left_out]) == ([], ["provider_failed"])
    assert [game.outcome for game in team.games] == ["system_failed"]
    assert [(each.approve, each.bonus) for each in await load_payments(embedded.db, "llm-poor")] == [
        (True, 0)
    ]


async def test_a_simulation_runs_the_system_and_the_player(embedded, monkeypatch):
    async with model_server(lambda text: parrot(text) if "must now" in text else "left") as server:
        monkeypatch.setitem(embedded.env, "GIVE_LLM_URL", server.base)
        monkeypatch.setitem(embedded.env, "GIVE_LLM_MODEL", "tiny")
        options = ("--system", "llm", "--player", "llm", "--world", "classic", "--games", 1, "--seconds", 3)
        summary = await embedded.give("simulate", *options)
    [episode] = await embedded.rows("episodes", run=summary["run"])
    assert episode.outcome == "timed_out"
    assert {"noted", "instructed", "turned"} <= {each.type for each in await embedded.log(episode.id)}


def test_a_model_is_added_by_command_with_the_name_of_a_key_and_never_a_key(tmp_path, capsys):
    options = {"url": "http://127.0.0.1:1/v1", "llm": LlmOptions(model="tiny"), "data": tmp_path}
    for mistake in ({"key_variable": KEY}, {"key_variable": "HOME"}, {"url": f"{options['url']}?key={KEY}"}):
        with pytest.raises(UserError) as raised:
            system.add("tiny", **options | mistake)
        assert KEY not in str(raised.value)
    system.add("tiny", **options, key_variable="GIVE_LLM_KEY_LAB", json=True)
    assert json.loads(capsys.readouterr().out)["task"] == "hunt"
