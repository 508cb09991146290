"""The benchmark credits an instruction to its own action, and lets no action vanish."""

import asyncio
from collections import Counter
from itertools import count
from types import SimpleNamespace

import msgspec

from give_cli.bench.game import Game
from give_schemas.base import Refusal
from give_schemas.browser import Shown, Update
from give_schemas.hunt import Instructed


def instruct(game, answers):
    event = msgspec.json.encode(Instructed(answers + 1, f"{answers}. Go on."))
    game.receive(Update([Shown(1, 0, msgspec.Raw(event))]))


def test_unsent_refused_skipped_and_late_actions_all_count_as_unanswered():
    game, numbers = Game(Counter()), count(1)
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
