"""A lost edge costs nobody time, and is never taken for a role's own doing."""

from types import SimpleNamespace

import pytest

from give_matchmaker import sweeper
from give_runtime.settings import Settings
from give_schemas.bus import BRIDGE_PREFIX, Attach, Denied, Detach, EndLost, Over, Poll, Update
from give_schemas.episode import Disconnected, Stalled
from give_service.link import RESEND_SECONDS, Link
from give_store import tables
from give_store.context import Context, open_context
from give_world.episode import BRIDGE_ABSENT_SECONDS, SILENT_EDGE_SECONDS
from tests.support.table import HOLDERS, Beat, Game, Table, start


def come_back(game, role, inbox="elsewhere"):
    game.run(Attach("e", role, 10, inbox, HOLDERS[role]))


def play(game, role, seconds):
    """The `role` is on its second connection."""
    for _ in range(seconds):
        polls = [Poll("e", each, 2, each, 0) for each in game.roles]
        game.run(*polls, Poll("e", role, 10, "elsewhere", 0), after=1)


@pytest.mark.parametrize("role", HOLDERS)
@pytest.mark.parametrize("how", ["silent", "stopped", "handed over", "stalled"])
def test_the_time_limit_and_the_tasks_deadlines_wait_for_a_lost_edge(role, how):
    game = Game(seconds=10, beat=7)
    game.wait(2)
    game.leave(role, outage=True) if how == "stopped" else game.roles.remove(role)
    game.wait(15)
    if how == "handed over":
        game.change_owner(game.wall)
    elif how == "stalled":
        game.wall += 100
        game.change_owner(game.wall - 100)
    game.wait(5)
    come_back(game, role)
    assert (game.logs["e"][-1].at, game.events("e", Beat)) == (2, [])
    assert sum(stall.seconds for stall in game.events("e", Stalled)) == (120 if how == "stalled" else 20)
    play(game, role, 7)
    assert (game.outcome, game.events("e", Beat)) == (None, [Beat()])
    play(game, role, 1)
    assert game.outcome == "timed_out"


def test_what_the_clock_ran_before_the_loss_was_noticed_is_logged():
    game = Game()
    game.roles.remove("system")
    game.say("anybody there?", after=1.5)
    game.wait(SILENT_EDGE_SECONDS)
    assert game.events("e", Disconnected) == [Disconnected("system", outage=True, unnoticed=1.5)]
    assert game.logs["e"][-1].at == 1.5


def test_the_other_role_is_told_and_its_rate_limit_runs_on():
    game = Game()
    (update,) = [each for each in game.run(Detach("e", "system", 2, "system", True)) if type(each) is Update]
    assert update.halted
    assert not any(game.say(*["a"] * 15, after=1) for _ in range(5))
    come_back(game, "system")
    assert not game.say(*["a"] * 15, after=1)
    assert [each.halted for each in game.run(Poll("e", "participant", 2, "participant", 0))] == [False]


@pytest.mark.parametrize(
    ("after", "inbox", "marks"), [(3.5, "other", 1), (1, "other", 0), (3.5, "system", 0)]
)
def test_a_return_through_another_edge_shows_that_a_silent_one_was_lost(after, inbox, marks):
    game = Game()
    game.wall += after
    come_back(game, "system", inbox)
    assert game.events("e", Stalled) == [Stalled(after)] * marks


def test_a_detach_is_resent_so_that_leaving_is_not_taken_for_an_outage():
    game, sent = Game(away=30), []
    link = Link(Attach("e", "participant", 2, "participant", "p1"), None, sent.append, 0, None)
    link.detach()
    game.roles.remove("participant")
    game.wait(10)
    sent.clear()
    link.tick(RESEND_SECONDS)
    assert not link.finished
    for answer in game.run(*sent):
        if answer.role == "participant":
            link.receive(answer)
    assert link.finished
    assert game.ends_after(30) == "abandoned"


def test_a_system_inside_a_lost_gateway_is_given_up_promptly():
    table, message = Table(), start("e")
    worker = HOLDERS["system"].partition("/")[2]
    message.started = type(message.started)(
        bytes(message.started).replace(f'"{worker}"'.encode(), f'"{BRIDGE_PREFIX}1"'.encode())
    )
    holders = HOLDERS | {"system": HOLDERS["system"].replace(f"/{worker}", f"/{BRIDGE_PREFIX}1")}
    table.run(message, *(Attach("e", role, 2, role, holder) for role, holder in holders.items()))
    for _ in range(int(SILENT_EDGE_SECONDS + BRIDGE_ABSENT_SECONDS)):
        assert "e" not in table.markers
        table.run(Poll("e", "participant", 2, "participant", 0), after=1)
    assert table.markers["e"].outcome == "platform_failed"


@pytest.mark.parametrize("cause", ["lost", "unstartable", "unrestorable"])
def test_a_buried_episode_still_knows_its_participant(cause):
    table = Game() if cause == "unrestorable" else Table()
    if cause == "unrestorable":
        table.started["e"] = table.started["e"].replace(b"chatter", b"removed")
        table.change_owner(table.wall)
    table.run(EndLost("e", 0, 0, HOLDERS) if cause == "lost" else start("e", task="unheard-of"))
    mail = table.run(*(Attach("e", "participant", 4, "inbox", holder) for holder in ("p1", "a stranger")))
    assert [type(each) for each in mail] == [Over, Denied]


@pytest.mark.parametrize(
    ("queued", "logger", "buried"), [(0, True, True), (1, True, False), (0, False, False)]
)
async def test_nothing_is_buried_while_its_events_may_be_queued(
    tmp_path, monkeypatch, queued, logger, buried
):
    async def depths():
        return {"log": queued, "dead": 0}

    async def has_logger():
        return logger

    monkeypatch.setattr(sweeper, "LOST_SECONDS", 0)
    async with open_context(Settings(data=tmp_path)) as real:
        async with real.db.write() as connection:
            names = {"task": "hunt", "purpose": "evaluation", "material": "", "player": "person"}
            row = {"id": "e", "participation": "p1", "created_at": 0, "complete": False}
            await connection.execute(tables.episodes.insert(), names | row)
            first = {"episode": "e", "seq": 1, "type": "started", "at": 0, "wall": 0, "data": "", "v": 1}
            await connection.execute(tables.events.insert(), first)
        bus, sent = SimpleNamespace(depths=depths, has_logger=has_logger), []
        context = Context(real.settings, bus, real.live, real.db)
        await sweeper.Sweeper(context, SimpleNamespace(send=sent.append)).end_lost()
    assert sent == [EndLost("e", 1, 0, {"participant": "p1"})] * buried
