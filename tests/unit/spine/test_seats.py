"""Episodes with named seats in the world service and the gateway, and plug-ins that fail there."""

import json
from itertools import permutations

import pytest
from msgspec import Raw

from give.tasks import RefusedError, TaskSpec, registered
from give_schemas.bus import (
    Abort,
    Attach,
    Attached,
    Detach,
    Do,
    Invite,
    Poll,
    Ready,
    Start,
    Update,
    holder_of,
)
from give_schemas.episode import Limits, Occupant, Started, SystemRef
from reference_game import SPEC
from reference_game.rules import ReferenceGame
from tests.support.gateway import Gateway
from tests.support.table import Game, Table, encode

WORKER = Occupant("system", system=SystemRef("rows", "1", "w"))
PEOPLE = {"director": Occupant("person", "p1"), "matcher": Occupant("person", "p2")}
SAY = '{"type": "say", "text": "hello"}'


def opening(seats, task="reference", episode="r", clock="real"):
    started = Started(
        task=task,
        config=Raw(b"{}"),
        seed=1,
        platform_version="0",
        limits=Limits(600, 10),
        clock=clock,
        seats=seats,
    )
    attaches = [Attach(episode, seat, 2, seat, holder_of(who)) for seat, who in seats.items()]
    return [Start(episode, Raw(encode(started)), "gateway"), *attaches]


def order(kind, seat, n, *fields):
    return kind("r", seat, 2, seat, n, 0, *fields)


def updates(mail):
    return {each.role: each for each in mail if type(each) is Update and each.episode == "r"}


def ending(table):
    return json.loads(bytes(table.logs["r"][-1].data))


def test_three_seats_hear_only_their_share_and_the_log_names_who_acted():
    table = Table()
    table.run(*opening({seat: Occupant("person", seat) for seat in ("sink", "source", "middle")}, "relay"))
    table.change_owner(table.wall)
    mail = table.run(order(Do, "source", 1, '{"type": "pass", "number": 7}'))
    assert [seat for seat, update in updates(mail).items() if update.events] == ["middle"]
    assert (table.logs["r"][-1].type, table.logs["r"][-1].seat) == ("passed", "source")


def test_a_partners_drop_out_is_told_and_recorded():
    table = Table()
    table.run(*opening(PEOPLE))
    assert updates(table.run(Detach("r", "matcher", 2, "matcher", False)))["director"].away == ("matcher",)
    for _ in range(10):
        mail = table.run(Poll("r", "director", 2, "director", 0), after=1)
    told = json.loads(bytes(updates(mail)["director"].events[-1].event))
    assert told == ending(table) == {"type": "ended", "outcome": "abandoned", "seat": "matcher"}


@pytest.mark.parametrize(("kind", "outcome"), [("system", "system_failed"), ("simulated", "platform_failed")])
def test_a_failure_is_a_systems_result_but_not_a_simulated_players(kind, outcome):
    table = Table()
    table.run(*opening({"director": WORKER, "matcher": Occupant(kind, system=WORKER.system)}))
    mail = table.run(order(Abort, "matcher", 1, "system_failed", "Traceback"))
    assert ending(table) == {"type": "ended", "outcome": outcome, "detail": "Traceback", "seat": "matcher"}
    assert b"Traceback" not in bytes(updates(mail)["director"].events[-1].event)


def test_a_simulated_episode_is_the_same_whichever_system_is_faster():
    logs = []
    for first, second in permutations(PEOPLE):
        table = Table()
        table.run(*opening(dict.fromkeys(PEOPLE, WORKER), clock="simulated"))
        for seat in first, second:
            table.run(order(Do, seat, 1, SAY), order(Ready, seat, 2, 4, None))
        logs.append([record.seat for record in table.logs["r"] if record.type == "said"])
    assert logs == [["director", "matcher"]] * 2


async def test_one_worker_holds_two_seats_under_two_ids():
    gateway, table = Gateway(), Table()
    start, *attaches = opening(dict.fromkeys(PEOPLE, Occupant("system", system=SystemRef("guide", "1", "w"))))
    for invite in table.run(start):
        assert type(invite) is Invite
        gateway.workers.invite(invite)
    assert [(each.role, each.holder) for each in gateway.sent[1:]] == [(a.role, a.holder) for a in attaches]
    assert list(gateway.workers._sessions["guide", "w"].seats) == ["e", "r--director", "r--matcher"]
    assert len({each.seed for each in table.run(*attaches) if type(each) is Attached}) == 2


def failing(method, error):
    def fail(*_):
        raise error

    return type("Failing", (ReferenceGame,), {method: fail})


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("no_such_package:Rules", "no_such_package"),
        (type("Misfit", (ReferenceGame,), {"commands": {"judge": ()}}), "the seat 'judge'"),
        (failing("step", SystemExit(3)), "SystemExit(3)"),
        *(
            (failing(each, KeyError(each)), each)
            for each in ("start", "step", "view", "project", "save", "deadline")
        ),
    ],
)
def test_a_broken_plug_in_ends_its_own_episode_by_name_and_no_other(rules, cause):
    game = Game()
    with registered(TaskSpec(name="broken", seats=SPEC.seats, rules=rules)):
        game.run(
            *opening(PEOPLE, "broken"), order(Do, "director", 1, SAY), game.order(Do, "participant", SAY)
        )
    assert ending(game)["outcome"] == "platform_failed"
    assert "task broken" in ending(game)["detail"]
    assert cause in ending(game)["detail"]
    assert (game.outcome, game.logs["e"][-1].type) == (None, "said")


def test_a_plug_ins_refusal_is_sent_even_if_it_is_not_valid_text():
    with registered(
        TaskSpec(name="odd", seats=SPEC.seats, rules=failing("step", RefusedError(7, "a\ud800")))
    ):
        mail = Table().run(*opening(PEOPLE, "odd"), order(Do, "director", 1, SAY))
    assert [(each.code, each.reason) for each in updates(mail)["director"].refusals] == [("7", "a?")]
