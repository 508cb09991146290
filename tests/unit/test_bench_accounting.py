"""The benchmark credits an instruction to its own action, and lets no action vanish."""

import asyncio
from collections import Counter
from itertools import count
from types import SimpleNamespace

import msgspec

from give_schemas.base import Refusal
from give_schemas.browser import Shown, Update
from give_schemas.hunt import HuntOptions, Instructed
from give_tasks.hunt.commands.bench.game import BenchPlayer
from give_tasks.hunt.commands.bench.load import turn_order
from give_tasks.hunt.commands.bench.roaming import RoamingPlayer
from tests.support.hunts import Play


def instruct(game, answers):
    event = msgspec.json.encode(Instructed(answers + 1, f"{answers}. Go on."))
    game.receive(Update([Shown(1, 0, msgspec.Raw(event))]))


def test_unsent_refused_skipped_and_late_actions_all_count_as_unanswered():
    game, numbers = BenchPlayer(Counter()), count(1)
    game.act(9.0)  # A player who is still waiting for a game makes no action.
    game.socket = SimpleNamespace(do=lambda _: next(numbers), closed=asyncio.Event())
    instruct(game, 0)  # Its display is command 1.
    for due in (None, 11.0, 12.0, 13.0, 14.0):
        game.act(due)
    instruct(game, 1)
    game.receive(Update(refusals=[Refusal(3, "too_fast", "")]))
    instruct(game, 3)
    game.socket.closed.set()
    game.act(15.0)
    assert [trip.due for trip in game.round_trips] == [13.0]
    assert game.unanswered() == [11.0, 12.0, 15.0, 14.0]


def test_in_free_movement_every_pose_is_accounted_for_and_each_fifth_is_an_action():
    problems, play, sent = Counter(), Play(options=HuntOptions("free")), []
    game = RoamingPlayer(problems, seed=0, answer_every=5)
    game.socket = SimpleNamespace(
        do=lambda command: sent.append(command) or len(sent), closed=asyncio.Event()
    )
    instruct(game, 0)
    for due in range(1, 101):
        game.act(float(due))
    for walk in sent[1:99]:
        play.now += 0.2
        walked = play.do(walk)[0]
        assert walked.distance > 0.33
        game.receive(Update([Shown(1, 0, msgspec.Raw(msgspec.json.encode(walked)))]))
    assert not problems, "the rules take each walk whole"
    for answers in range(1, 20):
        instruct(game, answers)
    game.receive(Update(refusals=[Refusal(100, "too_fast", "")]))
    assert [trip.due for trip in game.confirmations] == list(range(1, 99))
    assert [trip.due for trip in game.round_trips] == list(range(5, 96, 5))
    assert (game.unconfirmed(), game.unanswered()) == ([99.0, 100.0], [100.0])


def test_the_first_to_be_admitted_act_all_through_the_second():
    order = turn_order(2_500)
    assert sorted(order) == list(range(2_500))
    tenths = Counter(slot // 250 for slot, arrival in enumerate(order) if arrival < 500)
    assert all(48 <= tenths[tenth] <= 52 for tenth in range(10))
