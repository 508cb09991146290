import msgspec
import pytest

from give.testing import load_world
from give_core.task import RefusedError
from give_schemas import hunt
from give_tasks.hunt.rules import Hunt

RULES, TALK = Hunt(), hunt.HuntOptions(talk=True)


def start(**config):
    return RULES.start(hunt.HuntConfig(load_world("classic"), **config), 0)


def test_both_roles_get_an_utterance_on_one_line_with_its_confidence():
    _, (said,) = RULES.step(start(options=TALK), "participant", hunt.Say(" this\n one? ", confidence=0.7), 0)
    assert said == hunt.Said("this one?", spoken=True, confidence=0.7)
    assert RULES.project(said, "system") == RULES.project(said, "participant") == said


@pytest.mark.parametrize(
    ("config", "text", "code"),
    [
        ({}, "hello", "no_talking"),
        ({"options": TALK, "tutorial": True}, "hello", "no_talking"),
        ({"options": TALK}, " \n", "blank_utterance"),
    ],
)
def test_an_utterance_is_refused(config, text, code):
    with pytest.raises(RefusedError) as refusal:
        RULES.step(start(**config), "participant", hunt.Say(text), 0)
    assert refusal.value.code == code


def test_length_and_confidence_are_bounded():
    assert msgspec.convert({"type": "say", "text": "é" * 200}, hunt.Say)
    for fields in ({"text": "é" * 201}, {"text": "a", "confidence": 1.1}):
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert({"type": "say", **fields}, hunt.Say)


def test_five_may_come_at_once_and_then_one_every_two_seconds_even_across_a_restart():
    state, accepted = start(options=TALK), []
    for now in [10] * 6 + [11.9, 12, 12, 14] + [100] * 6:
        state = RULES.restore(state.config, RULES.save(state))
        try:
            state, _ = RULES.step(state, "participant", hunt.Say("hello"), now)
        except RefusedError:
            continue
        accepted.append(now)
    assert accepted == [10] * 5 + [12, 14] + [100] * 5
