"""The bench for any task, and the engine under it."""

import pytest

from give.testing import Bench, RefusedError
from give_plugins.registry import replay
from give_schemas.episode import Ended, Quit
from give_schemas.errors import UserError
from reference_game.rules import Pick, Picked, RoundBegan, Say
from reference_game.systems import Rows

BOTH = {"director": "rows", "matcher": Rows}


async def test_two_systems_play_to_the_end_and_each_is_told_its_share():
    bench = await Bench("reference", BOTH, {"pictures": 3, "repetitions": 2}, seed=4).run()
    assert bench.outcome == "completed"
    assert [each.picture == each.target for each in bench.events if isinstance(each, Picked)] == [True] * 6
    targets = {
        seat: {e.target for e in told if isinstance(e, RoundBegan)} for seat, told in bench.told.items()
    }
    assert targets["matcher"] == {None}
    assert len(targets["director"]) == 3
    assert {each.seat for each in bench.log if each.type == "picked"} == {"matcher"}
    assert replay(bench.log) == bench.engine.state


async def test_a_test_holds_a_seat_and_a_copy_of_the_engine_is_independent():
    async with Bench("reference", {"director": "rows"}) as bench:
        pick = Pick(bench.view("director").target)
        other = bench.engine.copy()
        other.apply("matcher", pick)
        other.apply("matcher", Quit())
        assert (other.state.round, other.outcome) == (2, "cancelled")
        assert (bench.view("matcher").round, bench.outcome) == (1, None)
        await bench.send("matcher", pick)
        assert len(bench.view("matcher").chat) == 1, "the director has described the next picture"
        await bench.send("matcher", Quit())
    assert bench.told["director"][-1] == Ended("cancelled", seat="matcher")


async def test_a_seat_cannot_send_the_commands_of_another_and_idle_seats_time_out():
    async with Bench("reference", seconds=60) as bench:
        with pytest.raises(RefusedError, match="Not a command that a director may send"):
            await bench.send("director", Pick("x"))
        await bench.run()
    assert (bench.outcome, bench.now) == ("timed_out", 60)


async def test_a_refused_system_plays_on_and_sleeps_on_the_simulated_clock():
    class Hasty(Rows):
        async def connection_established(self):
            self.send(Say(" "))
            await self.sleep(500)
            await super().connection_established()

    bench = await Bench("reference", BOTH | {"director": Hasty}).run()
    assert [(seat, error.code) for seat, error in bench.refusals] == [("director", "blank")]
    assert (bench.outcome, bench.now) == ("completed", 500)


async def test_a_failure_is_raised_and_names_the_seat_but_tells_the_partner_no_more():
    class Broken(Rows):
        def choose(self, text):
            raise KeyError("secret")

    bench = Bench("reference", BOTH | {"matcher": Broken})
    with pytest.raises(KeyError):
        await bench.run()
    assert "secret" in bench.events[-1].detail
    assert bench.told["director"][-1] == Ended("system_failed", seat="matcher")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("reference", {"judge": "rows"}), "no seat 'judge'. It has: director, matcher"),
        (("reference", {"matcher": "best"}), "no system 'best'. It has: counter, rows, random"),
        (("reference", {}, {"picture": 3}), "unknown field `picture`"),
        (("relay", {"sink": Rows}), "for the task reference, not relay"),
        (("nothing",), "'nothing' is not installed"),
    ],
)
def test_a_mistake_in_setting_up_is_named(arguments, message):
    with pytest.raises(UserError, match=message):
        Bench(*arguments)
