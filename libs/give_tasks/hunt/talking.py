"""What a player may say, and how often."""

from give_core.task import RefusedError
from give_schemas import hunt

BURST = 5
SECONDS_EACH = 2.0
"""A player may say `BURST` things at once, and then one in this time."""


def say(command: hunt.Say, *, allowed: bool, rested_at: float, now: float) -> hunt.Said:
    if not allowed:
        raise RefusedError("no_talking", "You cannot talk to your guide in this game.")
    if not (text := " ".join(command.text.split())):
        raise RefusedError("blank_utterance", "A message needs some text.")
    if not may_say(rested_at, now):
        raise RefusedError("too_talkative", "That was not sent. Please wait a moment between messages.")
    return hunt.Said(text, command.spoken or command.confidence is not None, command.confidence)


def may_say(rested_at: float, now: float) -> bool:
    return rested_at - now <= (BURST - 1) * SECONDS_EACH


def rested_after(rested_at: float, now: float) -> float:
    """Compute when a player who says something now has a whole burst again."""
    return max(rested_at, now) + SECONDS_EACH
