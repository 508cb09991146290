"""The measures of small scripted games, against values worked out by hand."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from give_analysis.summaries import Confounds, summarise
from give_schemas.episode import Conditions, Connected, Disconnected, Observed, Stalled
from give_schemas.hunt import AskForHelp, Display, Press, Take
from give_tasks.hunt.analysis import references as hunt_references
from give_tasks.hunt.analysis.dwell import DwellTimes, dwell_of
from give_tasks.hunt.planner import TooComplexError
from tests.support.hunts import BACKWARD, FORWARD, LEFT, RIGHT
from tests.support.scripts import WORLD, Script


def at_the_buttons():
    return Script(WORLD).do(0, FORWARD, LEFT)


def pressing(*buttons):
    game = at_the_buttons().say(0)
    for button in buttons:
        if (button in ("b5", "b6")) != (game.play.state.situation.pose.heading == 180):
            game.do(1, LEFT, LEFT)
        game.do(1, Press(button))
    return summarise(game.log_until_quit()).parts


def test_a_won_game_has_the_values_worked_out_by_hand():
    game = Script(WORLD).say(0.25, "One step, then left.", cause=3).do(2.25, FORWARD).do(3, LEFT)
    game.say(3.5, "Press red.", "b1", cause=len(game.log)).do(4.5, Press("b4")).do(5, AskForHelp())
    game.say(6, "The red one!", "b1", cause=len(game.log)).do(10, Press("b1"))
    game.say(11, "Blue.", "b2").say(12, "Blue, then green.").do(15, Press("b2")).do(16, Press("b3"))
    summary = summarise(game.do(17, RIGHT).do(18, FORWARD).do(20, Take()).log)

    assert summary.values == {
        "seconds": 20,
        "instructions": 5,
        "steps": 2,
        "actions": 5,
        "help_requests": 1,
        "reaction_seconds": 2.5,  # Of 2, 1, 4 and 3.
        "response_seconds": 0.5,  # Of 0.25, 0.5 and 1.
    }
    assert summary.parts == {
        "references": (3, 4),
        "declared_references": (2, 3),
        "declared_coverage": (3, 4),
        "superseded": (1, 5),
    }
    assert dwell_of(summary) == DwellTimes(
        [(0, 0, 2.25), (1, 0, 15.75), (2, 0, 2)], help=[(1, 0)], end=(2, 0)
    )


@pytest.mark.parametrize(
    ("buttons", "expected"),
    [
        (["b1", "b2", "b3"], (3, 3)),
        (["b2", "b3", "b1"], (3, 3)),
        (["b1", "b1"], (1, 2)),
        (["b3"], (0, 1)),
        (["b2", "b2", "b2"], (2, 3)),  # The second resets the code.
        (["b1", "b5"], (1, 2)),
        (["b6", "b1"], (0, 1)),  # Once the way is shut, no button is right.
    ],
)
def test_a_press_is_right_if_it_shortens_the_shortest_plan(buttons, expected):
    assert pressing(*buttons)["references"] == expected


def test_the_plan_rule_ignores_what_the_system_says_and_declares():
    game = at_the_buttons().say(0, "Press yellow.", "b4").do(1, Press("b4")).say(2, "Yellow!", "b4")
    parts = summarise(game.do(3, Press("b1")).do(4, Press("b2")).log_until_quit()).parts
    assert parts["references"] == pressing("b4", "b1", "b2")["references"] == (2, 3)
    assert parts["declared_references"] == (1, 2)


def test_a_press_answers_only_what_the_player_has_been_shown():
    game = at_the_buttons().say(0, "Red.", "b1", shown=False).do(1, Press("b4")).do(2, Display(1))
    game.say(3, "Blue.", "b2", shown=False).do(3, Press("b1"))
    game.say(4, "Green.", "b3").say(5, "The door.", "d1").do(6, Press("b2"))
    parts = summarise(game.log_until_quit()).parts
    assert (parts["references"], parts["declared_references"]) == ((2, 2), (1, 1))
    assert parts["declared_coverage"] == (1, 2)


def test_a_world_too_hard_to_plan_in_loses_only_the_plan_rule(monkeypatch):
    def plan(*_):
        raise TooComplexError("too many combinations")

    monkeypatch.setattr(hunt_references, "plan", plan)
    parts = pressing("b1", "b2")
    assert (parts["references"], parts["declared_coverage"]) == ((0, 0), (0, 2))


def test_reaction_time_is_on_the_browsers_clock_from_the_first_display():
    game = Script(WORLD).say(1, shown=False).do(3, Display(1), client=50).do(4, Display(1), client=50.5)
    assert summarise(game.do(9, LEFT, client=50.75).log_until_quit()).values["reaction_seconds"] == 0.75


def test_a_simulated_player_reacts_on_the_episodes_clock_and_its_system_is_not_timed():
    game = Script(WORLD, player="careful", clock="simulated").say(1, cause=3, shown=False).do(2.5, LEFT)
    values = summarise(game.log_until_quit()).values
    assert values["reaction_seconds"] == 1.5 and "response_seconds" not in values


@pytest.mark.parametrize(
    "between",
    [
        lambda game: game.do(2, AskForHelp()),
        lambda game: game.emit(2, Stalled(5)),
        lambda game: game.emit(2, Disconnected("participant")).emit(3, Connected("participant")),
        lambda game: game.emit(2, Observed(Conditions(hidden=True))).emit(
            3, Observed(Conditions(hidden=False))
        ),
        lambda game: game.do(2, LEFT, client=-3600),
        lambda game: game.do(2, LEFT, client=3600),
    ],
    ids=["help", "stall", "reload", "hidden tab", "clock set back", "clock set on"],
)
def test_an_interrupted_reaction_is_not_timed_but_the_next_is(between):
    game = between(Script(WORLD).say(1)).do(9, LEFT).say(10).do(10.5, LEFT)
    assert summarise(game.log_until_quit()).values["reaction_seconds"] == 0.5


def test_only_the_first_answer_to_an_event_is_timed_and_none_across_an_outage():
    game = Script(WORLD).say(0.5, cause=3).say(8, cause=3).do(9, LEFT)
    cause = len(game.log)
    game.emit(9, Disconnected("system", outage=True)).emit(19, Connected("system")).say(20, cause=cause)
    assert summarise(game.log_until_quit()).values["response_seconds"] == 0.5


def test_time_before_an_outage_was_noticed_is_taken_out_too():
    game = Script(WORLD).do(1, FORWARD).do(4, BACKWARD).emit(4, Disconnected("system", True, unnoticed=2))
    game.emit(4, Stalled(10)).emit(4, Connected("system"))
    summary = summarise(game.end(9, "cancelled").log)
    assert (summary.seconds, summary.confounds.outage_seconds) == (7, 12)
    assert dwell_of(summary).seconds == [(0, 0, 6), (1, 0, 1)]


def test_outages_are_taken_out_of_the_time_and_confounds_are_kept():
    game = Script(WORLD).emit(0, Observed(Conditions(60, 10, "keyboard", hidden=False))).do(1, FORWARD)
    game.emit(2, Disconnected("participant", outage=True)).emit(4, Disconnected("system", outage=True))
    game.emit(6, Connected("participant")).emit(7, Connected("system")).emit(8, Stalled(30)).do(9, BACKWARD)
    game.emit(10, Observed(Conditions(hidden=True))).emit(13, Observed(Conditions(20, 50, "touch", False)))
    game.emit(14, Observed(Conditions(30, None, "touch"))).emit(15, Disconnected("participant"))
    summary = summarise(game.end(135, "abandoned").log)

    assert summary.seconds == 130
    assert summary.confounds == Confounds(30, 30, "touch", 3, away_seconds=120, outage_seconds=35)
    assert dwell_of(summary).seconds == [(0, 0, 7), (1, 0, 3)]


def test_a_silent_game_has_no_made_up_values():
    summary = summarise(Script(WORLD).end(1200, "timed_out").log)
    assert {"reaction_seconds", "response_seconds"}.isdisjoint(summary.values)
    assert set(summary.parts.values()) == {(0, 0)}
    assert summary.confounds == Confounds()


def test_a_worlds_hash_follows_its_wiring_and_not_its_description():
    worlds = WORLD, replace(WORLD, description="Reworded."), replace(WORLD, code=("b3", "b2"))
    first, reworded, rewired = (summarise(Script(w).log_until_quit()).material_hash for w in worlds)
    assert first == reworded != rewired
    assert first == "675a08d638966e4b", "Raise the summariser's version, or one world will get two hashes."


def test_events_of_a_later_version_change_nothing_and_a_gap_is_refused():
    log = Script(WORLD).emit(1, Stalled(9)).end(2).log
    assert summarise([*log[:3], replace(log[3], type="waved"), log[4]]).confounds == Confounds()
    with pytest.raises(ValueError, match="not complete"):
        summarise(log[:3] + log[4:])


def test_the_logger_imports_no_numerical_library():
    code = "import sys, give_logger.service; print({'numpy', 'pandas', 'scipy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
