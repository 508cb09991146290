"""The measures of the treasure hunt. docs/reference/measures.md gives the rules in full."""

from give_core.measures import RESPONSE_TIME, Kind, Measure
from give_schemas.questionnaire import Direction


def _effort(id: str, label: str, unit: str, kind: Kind, definition: str) -> Measure:
    return Measure(id, label, unit, kind, "successful games", "lower", definition)


def _share(id: str, label: str, better: Direction, definition: str) -> Measure:
    return Measure(id, label, "", "proportion", "games in which it occurs", better, definition)


MEASURES = (
    Measure(
        "success",
        "Task success",
        "",
        "binary",
        "all assigned",
        "higher",
        "Whether the player took the trophy; alarms, quits, time-outs and system failures are failures.",
    ),
    _effort("seconds", "Time", "s", "continuous", "The time from the start to the trophy, without outages."),
    _effort("instructions", "Instructions", "", "count", "How many instructions the system sent."),
    _effort("steps", "Steps", "", "count", "How often the player moved to another tile; turns are no steps."),
    _effort("distance", "Distance", "tiles", "continuous", "The length of the way walked in free movement."),
    _effort("actions", "Object actions", "", "count", "Presses of buttons, and taking the trophy."),
    Measure(
        "references",
        "References resolved (plan)",
        "",
        "proportion",
        "games in which it occurs",
        "higher",
        "Of the presses after the first instruction, those that shortened the shortest plan to the trophy.",
    ),
    Measure(
        "declared_references",
        "References resolved (refers_to)",
        "",
        "proportion",
        "games in which it occurs",
        "higher",
        "Of the presses for which the system had named a button in refers_to, those of that button.",
    ),
    Measure(
        "declared_coverage",
        "Coverage of refers_to",
        "",
        "proportion",
        "games in which it occurs",
        "neither",
        "Of the presses after the first instruction, those for which the system had named a button.",
    ),
    Measure(
        "reaction_seconds",
        "Reaction time",
        "s",
        "continuous",
        "games in which it occurs",
        "lower",
        "A game's median time from showing an instruction to the next action, unless another came first.",
    ),
    Measure(
        "superseded",
        "Instructions superseded",
        "",
        "proportion",
        "games in which it occurs",
        "neither",
        "Of the instructions shown, those followed by another before the player acted or asked.",
    ),
    Measure(
        "help_requests",
        "Help requests",
        "",
        "count",
        "all assigned",
        "lower",
        "How often the player said that they had not understood.",
    ),
    Measure(
        "utterances",
        "Utterances",
        "",
        "count",
        "games with the option",
        "neither",
        "How often the player typed or said something.",
    ),
    _share("spoken", "Utterances spoken", "neither", "Of the player's utterances, those that were dictated."),
    Measure(
        "answer_seconds",
        "Wait for an answer",
        "s",
        "continuous",
        "games in which it occurs",
        "lower",
        "A game's median time from an utterance to the next instruction, at the world service.",
    ),
    Measure(
        "pointed",
        "Instructions with a pointer",
        "",
        "proportion",
        "games with the option",
        "neither",
        "Of the instructions sent, those that carried an arrow or a highlight.",
    ),
    _share(
        "pointers_refused",
        "Pointers refused",
        "lower",
        "Of the arrows and highlights that the system asked for, those that the world left out.",
    ),
    RESPONSE_TIME,
)
