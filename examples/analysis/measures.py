"""Measures of your own for the hunt. Run `give report --measures examples/analysis/measures.py`."""

from give.results import Episode, measure


@measure(unit="words", better="lower")
def instruction_length(episode: Episode) -> float | None:
    """The mean number of words in an instruction."""
    lengths = [len(event["text"].split()) for event in episode.events if event["type"] == "instructed"]
    return sum(lengths) / len(lengths) if lengths else None


@measure(kind="binary", better="higher")
def won_in_two_minutes(episode: Episode) -> bool:
    """Whether the trophy was taken within 120 seconds."""
    return episode.outcome == "won" and episode.events[-1]["at"] <= 120
