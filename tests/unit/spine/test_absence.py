"""Each role is told when another is away or back, and why an episode was stopped from outside."""

import json
from types import SimpleNamespace

import pytest

from give_matchmaker import health
from give_schemas import browser
from give_schemas.bus import Abort, Attach, Attached, Cancel, Detach, Poll, Update
from give_schemas.episode import ERASED
from give_schemas.worker import SILENCE_SECONDS
from give_service.link import POLL_SECONDS
from tests.support.gateway import Gateway
from tests.support.table import HOLDERS, Game

PAIRS = [("system", "participant"), ("participant", "system")]


def away(mail):
    return {each.role: each.away for each in mail if type(each) is Update}


@pytest.mark.parametrize(("goes", "stays"), PAIRS)
def test_the_other_role_is_told_of_a_departure_and_a_return(goes, stays):
    game = Game()
    assert away(game.run(Detach("e", goes, 2, goes))) == {stays: (goes,)}
    game.change_owner(game.wall)
    assert away(game.run(Poll("e", stays, 2, stays, 0))) == {stays: (goes,)}
    assert away(game.run(Attach("e", goes, 10, goes, HOLDERS[goes])))[stays] == ()


@pytest.mark.parametrize(("goes", "stays"), PAIRS)
def test_a_silent_role_is_away_and_leaves_no_mark_in_the_log(goes, stays):
    game = Game()
    log = list(game.logs["e"])
    assert away(game.run(Poll("e", goes, 2, goes, 0, silent=True))) == {stays: (goes,), goes: ()}
    assert away(game.run(Poll("e", goes, 2, goes, 0))) == {stays: (), goes: ()}
    assert game.logs["e"] == log


def test_an_outage_is_not_a_roles_absence():
    assert away(Game().run(Detach("e", "system", 2, "system", outage=True))) == {"participant": ()}


async def test_a_gateway_reports_a_frozen_worker_long_before_it_gives_up_on_it():
    gateway = Gateway()
    link, session = gateway.links["e"], gateway.workers._sessions["guide", "w"]
    link.receive(Attached("e", "system", 2, "hunt", "real", 0, 3, 0, b"{}", 0, 3))
    for polls, change in enumerate([0, -SILENCE_SECONDS - 1, SILENCE_SECONDS + 1], 1):
        session.heard_at += change
        gateway.workers.tick(1000)
        link.tick(polls * POLL_SECONDS)
    assert [each.silent for each in gateway.sent[1:]] == [False, True, False]


def test_a_page_is_told_each_change_once_and_its_own_silence_is_reported(monkeypatch):
    clock, frames = SimpleNamespace(monotonic=lambda: 0), []
    monkeypatch.setattr(health, "time", clock)
    page, link = health.Health(frames.append), SimpleNamespace(healthy=True, halted=False, away=("system",))
    page.report(link)
    assert not link.silent
    clock.monotonic = lambda: health.SILENT_SECONDS + 1
    page.report(link)
    assert link.silent
    page.heard()
    page.report(link)
    assert not link.silent
    page.report(None)
    assert frames == [browser.Link(True, ("system",)), browser.Link(True)]


def ending_shown(mail):
    (update,) = [each for each in mail if type(each) is Update and each.role == "participant"]
    return json.loads(bytes(update.events[-1].event))


def test_an_erasure_is_the_only_detail_that_a_participant_is_shown():
    assert ending_shown(Game().run(Cancel("e")))["detail"] == ERASED.detail
    game = Game()
    assert "detail" not in ending_shown(game.run(game.order(Abort, "system", "system_failed", ERASED.detail)))
