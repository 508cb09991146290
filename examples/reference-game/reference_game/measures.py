"""What the report compares between conditions."""

from give.tasks import Measure, Summariser, Timeline
from reference_game.rules import Picked, Said


class ReferenceMeasures(Summariser[None]):
    measures = (
        Measure(
            "accuracy",
            "Accuracy",
            kind="proportion",
            better="higher",
            definition="The share of the rounds played in which the matcher picked the target.",
        ),
        Measure(
            "words_per_round",
            "Words per round",
            better="lower",
            definition="The words that both seats wrote in the rounds played, divided by those rounds.",
        ),
    )

    def measure(self, timeline: Timeline) -> dict[str, tuple[int, int]]:
        picks = timeline.of(Picked)
        words = sum(len(said.text.split()) for said in timeline.of(Said) if said.round <= len(picks))
        right = sum(pick.picture == pick.target for pick in picks)
        return {"accuracy": (right, len(picks)), "words_per_round": (words, len(picks))} if picks else {}
