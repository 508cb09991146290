"""What the world service counts and times."""

from prometheus_client import REGISTRY

from give_schemas.bus import Abort, Do, EndLost, Presence
from give_world.metrics import UNKNOWN, EpisodeCounter, Kind
from tests.support.table import Game, say

KIND = Kind("chatter", "evaluation", "person", "guide")


def ended(kind, outcome):
    return REGISTRY.get_sample_value("give_episodes_ended_total", kind._asdict() | {"outcome": outcome})


def test_only_the_first_instruction_is_timed_and_from_its_own_action():
    game = Game()
    game.say("first", after=1)
    cause, acted = game.logs["e"][-1].seq, game.wall
    game.say("second", after=1)

    def answered(command, cause):
        return game.propose(game.order(Do, "system", command, cause=cause)).answered

    assert answered('{"type": "note", "text": "thinking"}', cause) == []
    assert answered(say("rude, and so refused"), cause) == []
    assert answered(say("to no action"), 1) == []
    assert answered(say("well done"), cause) == [("guide", acted)]
    assert answered(say("and again"), cause) == []


def test_a_systems_first_failure_counts_from_zero():
    EpisodeCounter().expect([Presence("newcomer", "w1", "hunt", "1", 10, "gateway")])
    assert ended(Kind("hunt", "evaluation", "person", "newcomer"), "system_failed") == 0


def test_an_ending_counts_once_it_is_committed_even_if_the_state_was_lost():
    game = Game()
    EpisodeCounter().count([KIND])
    failed, lost = ended(KIND, "system_failed"), ended(UNKNOWN, "platform_failed")
    result = game.propose(game.order(Abort, "system", "system_failed", "It raised."), EndLost("lost", 1, 0))
    assert ended(KIND, "system_failed") == failed
    result.measure(game.wall)
    assert (ended(KIND, "system_failed"), ended(UNKNOWN, "platform_failed")) == (failed + 1, lost + 1)


def test_running_episodes_fall_back_to_zero():
    census = EpisodeCounter()
    for count in (2, 0):
        census.count([KIND] * count)
        assert REGISTRY.get_sample_value("give_episodes_running", KIND._asdict()) == count
