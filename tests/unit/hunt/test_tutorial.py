import random
import re

import pytest

from give_core.task import RefusedError
from give_schemas import hunt
from give_schemas.episode import Tick
from give_schemas.hunt import AskForHelp, Instruct, Take
from give_tasks.hunt.tutorial import LESSONS, PATIENCE
from tests.support.hunts import FORWARD, HUNT, LEFT, RIGHT, Play, actions_at
from tests.support.tutorial import TUTORIAL_COMMANDS


@pytest.fixture
def play():
    play = Play("tutorial", tutorial=True)
    play.do(Tick())
    return play


def said(play):
    return [event.text for event, _ in play.log if isinstance(event, hunt.Instructed)]


def obey(play):
    """Do what the instruction on the screen says, and ask for help when it spells nothing out."""
    text = said(play)[-1]
    commands = [AskForHelp()]
    if "press Space" in text:
        commands = actions_at(play.state)[-1:]
    elif "From here" in text:
        turns = {"turn left": [LEFT], "turn right": [RIGHT], "turn round": [LEFT, LEFT]}
        legs = re.findall(r"(turn \w+)|take (\w+) step", text.partition("From here")[2])
        ways = [turns[turn] if turn else [FORWARD] * int(steps.replace("one", "1")) for turn, steps in legs]
        commands = [command for way in ways for command in way]
    elif text.startswith("Take a step"):
        commands = [] if play.attempt(FORWARD) else [LEFT]
    elif text.startswith(("Turn with", "Step on the dark")):
        commands = [LEFT]
    for command in commands:
        play.do(command)
        if play.outcome or said(play)[-1] != text:
            return
    if commands and commands != [AskForHelp()]:
        play.do(AskForHelp())


def test_the_welcome_needs_one_tick_and_no_more():
    play = Play("tutorial", tutorial=True)
    assert HUNT.deadline(play.state) == 0
    assert HUNT.view(play.state, "participant").lesson == hunt.LessonAdvanced(1, len(LESSONS))
    play.do(Tick())
    assert said(play)[0].startswith("Welcome")
    assert HUNT.deadline(play.state) is None
    assert play.do(Tick()) == []


def test_the_documented_commands_take_every_lesson_in_turn(play):
    play.do(*TUTORIAL_COMMANDS)
    lessons = [event.lesson for event, _ in play.log if isinstance(event, hunt.LessonAdvanced)]
    assert lessons == list(range(1, len(LESSONS) + 1))
    assert play.outcome == "completed"


def test_the_armed_tile_warns_and_puts_the_player_back(play):
    play.do(*TUTORIAL_COMMANDS[:10])
    before = play.state.situation
    moved, alarm, _ = play.do(FORWARD)
    assert moved.pose != alarm.pose == before.pose
    assert play.state.situation == before
    assert "you would have lost" in said(play)[-1]
    play.do(*TUTORIAL_COMMANDS[10:])
    assert play.outcome == "completed"


def test_a_player_who_gets_nowhere_is_told_the_way(play):
    play.do(FORWARD, LEFT, FORWARD, *[LEFT] * (PATIENCE - 1))
    assert said(play)[-1] == "Go to the blue button and press it. From here, take 2 steps."


def test_turning_away_from_the_button_replaces_the_call_to_press_it(play):
    play.do(*TUTORIAL_COMMANDS[:3], LEFT)
    assert said(play)[-2:] == [
        "That is the blue button. Click or tap it, or press Space.",
        "Go to the blue button and press it. From here, turn right.",
    ]


def test_rushing_to_the_trophy_skips_neither_help_nor_the_alarm_tile(play):
    play.do(*play.plan())
    assert play.state.situation.trophy_taken
    assert not play.outcome
    with pytest.raises(RefusedError, match="already have"):
        play.do(Take())
    play.do(AskForHelp())
    assert "while it glows red" in said(play)[-1]
    play.walk_to((1, 5), "north")
    assert play.outcome == "completed"


@pytest.mark.parametrize("seed", range(25))
def test_after_any_wandering_the_words_alone_lead_to_the_end(play, seed):
    dice = random.Random(seed)
    for _ in range(seed * 20):
        play.attempt(dice.choice(actions_at(play.state)))
    play.attempt(AskForHelp())
    for _ in range(80):
        if not play.outcome:
            obey(play)
    assert play.outcome == "completed"


def test_no_system_may_speak_in_the_tutorial(play):
    with pytest.raises(RefusedError, match="its own instructions"):
        play.do(Instruct("Hello"))
