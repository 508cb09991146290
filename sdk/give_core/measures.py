"""What a measure is. Each task defines its own, and each questionnaire adds more."""

from typing import Literal

from msgspec import Struct

from give_schemas.questionnaire import Direction

Kind = Literal["binary", "continuous", "count", "ordinal", "proportion"]
Population = Literal[
    "all assigned",
    "successful games",
    "games in which it occurs",
    "games with the option",
    "those who answered",
]


class Measure(Struct, frozen=True):
    """A number that is taken from each episode, and compared between conditions."""

    id: str
    label: str
    unit: str = ""
    kind: Kind = "continuous"
    """A proportion has a numerator and a denominator in each episode."""
    population: Population = "games in which it occurs"
    """The counted episodes that have a value."""
    better: Direction = "neither"
    definition: str = ""
    group: Literal["objective", "rating", "confound"] = "objective"
    levels: tuple[str, ...] = ()
    """An ordinal measure's labels. The value 1 stands for the first."""
    fraction: bool = False
    """A continuous measure that lies between 0 and 1, and is shown as a percentage."""

    @property
    def of_successes(self) -> bool:
        """Whether only episodes that succeeded have a value. A report rewords `population` for its task."""
        first, *_, last = self.population.split()
        return first not in ("all", "those") and last not in ("occurs", "option")


def _confound(id: str, label: str, unit: str, better: Direction, definition: str) -> Measure:
    return Measure(id, label, unit, "continuous", "games in which it occurs", better, definition, "confound")


CONFOUNDS = (
    _confound("fps", "Frame rate", "frames/s", "higher", "The median of the browser's reported frame rates."),
    _confound("rtt_ms", "Network delay", "ms", "lower", "The median of the browser's reported round trips."),
    _confound("hidden_seconds", "Tab hidden", "s", "lower", "The time for which the tab was hidden."),
    _confound("away_seconds", "Disconnected", "s", "lower", "The time for which the participant had left."),
    _confound("outage_seconds", "Outages", "s", "lower", "The time for which the platform was not working."),
)
"""The numbers among a summary's `confounds`, by the names of its fields."""

RESPONSE_TIME = Measure(
    "response_seconds",
    "System's response time",
    "s",
    "continuous",
    "games in which it occurs",
    "lower",
    "A game's median time from an event to the system's first answer to it, at the world service.",
)

SUCCESS = Measure(
    "success",
    "Success",
    kind="binary",
    population="all assigned",
    better="higher",
    definition="Whether the game was won or completed; losses, quits, time-outs and failures are not.",
)
DURATION = Measure(
    "seconds",
    "Time",
    "s",
    population="successful games",
    definition="The time from the start to the end of the game, without outages.",
)
