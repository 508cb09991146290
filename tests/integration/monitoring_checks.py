"""Prometheus watches the composed services during games. test_deployment.py imports these tests."""

import asyncio
import re
from contextlib import suppress

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from give_cli.platform import SERVICES
from tests.support.dialport import http, stub_server
from tests.support.platform import ROOT, until
from tests.support.player import Player
from tests.support.prometheus import Prometheus, alerts, dashboard_queries

LABELS = {"le", "service", "study", "system", "task", "purpose", "player"}
LABELS |= {"outcome", "exit", "kind", "queue", "reason", "code"}
"""Each has a fixed set of values, or one for each study or system."""


async def play(platform):
    """A newcomer turns, is answered, and quits."""
    player = Player(platform.url)
    episode = await player.arrive("watched")
    async with player.enter() as socket:
        await socket.event("instructed")
        await socket.play([{"type": "turn", "direction": "left"}])
        await socket.event("instructed", 2)
        await socket.play([{"type": "quit"}])
    await player.refresh()
    await platform.log(episode)


async def exposed(platform):
    """The platform's own metrics, straight from the services."""
    return [
        (service, family)
        for service in SERVICES
        for family in text_string_to_metric_families(
            (await platform.get(f"{platform.urls[service]}/metrics")).text
        )
        if family.name.startswith("give_") and not family.name.endswith("_created")
    ]


@pytest.fixture(scope="module")
async def watching(composed):
    """Prometheus, once it has seen a new study's first game."""
    process, prometheus = composed.monitor("prometheus"), Prometheus(composed.ports["9090"])
    await until(lambda: process.check_alive() or prometheus.is_ready())
    await composed.study("watched", ["stepwise"])
    await until(lambda: prometheus.values("count(up == 1)") == [len(SERVICES)])
    await until(lambda: prometheus.values('give_arrivals_total{study="watched"}') == [0])
    await play(composed)
    yield prometheus
    process.kill()


async def test_every_dashboard_query_returns_data(watching):
    empty = set(dashboard_queries())

    def all_answered():
        empty.difference_update([query for query in empty if watching.values(query)])
        return not empty

    with suppress(TimeoutError):
        await until(all_answered, 30)
    assert not empty
    assert "stepwise" in watching.api("label/system/values", **{"match[]": "give_workers"})


async def test_the_first_of_anything_shows_as_an_increase(watching):
    await until(lambda: watching.values('increase(give_arrivals_total{study="watched"}[1m]) > 0'))
    await until(lambda: watching.values('increase(give_exits_total{study="watched"}[1m]) > 0'))
    for counter in (
        'give_episodes_ended_total{system="stepwise", player="person", outcome="system_failed"}',
        'give_episodes_ended_total{task="", outcome="platform_failed"}',
        'give_exits_total{study="watched", exit="waited_too_long"}',
        'give_outages_total{kind="stalled"}',
        'give_bus_dropped_total{job="world", reason="unreadable"}',
    ):
        assert watching.values(counter), counter


async def test_alerts_are_loaded_and_rest_on_metrics_that_exist(watching):
    def healthy():
        return [r["name"] for g in watching.api("rules")["groups"] for r in g["rules"] if r["health"] == "ok"]

    await until(lambda: healthy() == [rule["alert"] for rule in alerts()])
    for name in {name for rule in alerts() for name in re.findall(r"give_\w+", rule["expr"])}:
        assert watching.values(name), name
    assert not watching.values('ALERTS{alertname="SystemWithoutWorkers", study="watched"}')


async def test_no_label_grows_with_episodes_workers_or_participants(watching, composed):
    async def series():
        return {
            (service, sample.name, *sample.labels.items())
            for service, family in await exposed(composed)
            for sample in family.samples
            if sample.labels.get("system", "") in ("stepwise", "")  # Others may still be connecting.
        }

    before = await series()
    await asyncio.gather(*(play(composed) for _ in range(5)))
    after = await series()
    assert after <= before
    labels = {label for _, _, *pairs in after for label in pairs}
    assert {name for name, _ in labels} <= LABELS
    games = await composed.rows("episodes", study="watched")
    ids = {id for game in games for id in (game.id, game.worker, game.participation)}
    assert not [value for _, value in labels if any(id in value for id in ids)]


async def test_every_metric_is_documented(composed):
    manual = (ROOT / "docs/how-to/monitoring.md").read_text()
    names = {family.name + "_total" * (family.type == "counter") for _, family in await exposed(composed)}
    assert {name for name in names if f"`{name}`" not in manual} == set()


@pytest.mark.slow
async def test_a_killed_service_raises_an_alert_at_the_webhook(watching, composed):
    async with stub_server({"/hook": http()}) as receiver:
        alertmanager = composed.monitor("alertmanager", GIVE_ALERTS=f"{receiver.url}/hook")
        composed.services["console"].kill()
        try:
            await until(
                lambda: any(b"No console replica is running" in body for *_, body in receiver.requests), 150
            )
        finally:
            alertmanager.kill()
            composed.start("console")
            await composed.ready()


async def test_alerts_can_go_by_mail_and_a_wrong_setting_is_refused(composed):
    smtp = {
        "GIVE_SMTP_URL": "smtp+starttls://me%40x:it's%5C%23@127.0.0.1",
        "GIVE_MAIL_FROM": "give@example.org",
    }
    process = composed.monitor("alertmanager", GIVE_ALERTS="mailto:ops@example.org", **smtp)
    await until(lambda: process.check_alive() or "Completed loading of configuration" in process.output)
    process.kill()
    [written] = process.log.parent.glob("tmp*")
    [mail] = yaml.safe_load(written.read_text())["receivers"][0]["email_configs"]
    assert (mail["smarthost"], mail["auth_username"], mail["auth_password"]) == (
        "127.0.0.1:587",
        "me@x",
        "it's\\#",
    )
    refused = composed.monitor("alertmanager", GIVE_ALERTS="ops@example.org")
    await until(lambda: "must begin with" in refused.output)
