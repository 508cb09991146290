import msgspec
import pytest

from give_core.task import RefusedError
from give_schemas.base import MAX_COMMAND_CHARS
from give_schemas.dialog import MAX_REPLY_CHARS, Finish, Replied, Reply, Said, Say
from give_schemas.episode import Tick
from give_schemas.study import DialogSettings
from give_tasks.dialog.replies import fit
from give_tasks.dialog.rules import Dialog
from tests.support.seats import seat_of

RULES = Dialog()
SETTINGS = DialogSettings(min_turns=1, max_turns=2, reply_seconds=10)
ONE_TURN = (Reply("Hello."), Say("Hi"), Reply("Yes?"))


def play(*commands):
    """A command a second. The state is saved and restored after each, and must equal the folded one."""
    state = folded = RULES.start(SETTINGS, 0)
    log = []
    for now, command in enumerate(commands):
        state, events = RULES.step(state, seat_of(RULES, command), command, now)
        state = RULES.restore(SETTINGS, RULES.save(state))
        for event in events:
            folded = RULES.fold(folded, event, now)
        assert folded == state
        log += events
    return state, log


@pytest.mark.parametrize(
    "commands", [(*ONE_TURN, Finish()), (*ONE_TURN, Say("More"), Reply("No.")), (Reply("Shut.", last=True),)]
)
def test_either_side_or_the_last_turn_completes_a_chat(commands):
    assert play(*commands)[1][-1].outcome == "completed"


@pytest.mark.parametrize(
    ("commands", "code"),
    [
        ((Say("Hi"),), "not_your_turn"),
        ((Reply(), Say("Hi"), Say("Hi")), "not_your_turn"),
        ((Reply("One"), Reply("Two")), "not_your_turn"),
        ((Reply(), Say(" \n")), "blank_utterance"),
        ((Reply(), Say("Hi"), Finish()), "too_early"),
        ((Reply(last=True), Say("Hi")), "ended"),
    ],
)
def test_what_is_out_of_turn_is_refused(commands, code):
    with pytest.raises(RefusedError) as refused:
        play(*commands)
    assert refused.value.code == code


def test_only_the_system_has_a_deadline():
    assert RULES.deadline(play()[0]) == 10
    assert RULES.deadline(play(*ONE_TURN)[0]) is None
    waiting, _ = play(Reply(), Say("Hi"))
    assert not RULES.step(waiting, "", Tick(), 10.9)[1]
    assert RULES.step(waiting, "", Tick(), 11)[1][0].outcome == "system_failed"


def test_an_empty_reply_hands_the_turn_back():
    assert play(Reply(), Say("Hi"), Reply(" "), Say("Well?", confidence=0.5))[1][-2:] == [
        Replied(1, ""),
        Said(2, "Well?", True, 0.5),
    ]


@pytest.mark.parametrize("piece", ["word ", "😀", "語", '"\x00', "\ud800"])
def test_any_long_reply_is_cut_to_fit_one_command(piece):
    reply = fit(Reply(piece * 50_000))
    assert MAX_REPLY_CHARS - 50 < len(reply.text) <= MAX_REPLY_CHARS
    assert reply.text.endswith("word…" if piece == "word " else "…")
    assert reply.full_length >= 50_000
    assert len(msgspec.json.encode(reply)) <= MAX_COMMAND_CHARS
    assert fit(reply) == reply
