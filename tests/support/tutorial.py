"""A way through the built-in tutorial."""

from give_schemas.hunt import AskForHelp, Move, Press, Take, Turn

_STEP, _LEFT, _RIGHT = Move("forward"), Turn("left"), Turn("right")

TUTORIAL_COMMANDS = (
    *(_STEP, _RIGHT, _STEP, Press("b1"), AskForHelp()),
    *(Move("backward"), _LEFT, _STEP, _STEP),
    *(_STEP, _RIGHT, _STEP, _LEFT, Press("b2")),
    *(_LEFT, _STEP, _RIGHT, _STEP),
    *(_STEP, _RIGHT, _STEP, _LEFT, Press("b3")),
    *(_LEFT, _STEP, _RIGHT, Take()),
)
"""None is refused, and the last ends the episode as `completed`. They fit in one burst of the rate limit."""
