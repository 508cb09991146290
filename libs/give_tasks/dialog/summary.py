"""The summary and the measures of a dialog. docs/measures.md gives the rules in full."""

import hashlib
import re
from statistics import fmean

import msgspec
from msgspec.structs import replace

from give_core.measures import RESPONSE_TIME, Kind, Measure
from give_core.summary import GAVE_UP, Conduct, Summariser, Summary, waited_for_system
from give_core.timeline import Timeline
from give_schemas.base import Event
from give_schemas.dialog import Replied, Said
from give_schemas.episode import Started
from give_schemas.questionnaire import Direction
from give_schemas.study import DialogSettings

_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}][^\s{_UNSPACED}]*")


def _measure(
    id: str, label: str, kind: Kind, definition: str, unit: str = "", better: Direction = "neither"
) -> Measure:
    return Measure(id, label, unit, kind, "games in which it occurs", better, definition)


MEASURES = (
    Measure(
        "success",
        "Completion",
        "",
        "binary",
        "all assigned",
        "higher",
        "Whether the chat came to a proper end; quits, time-outs and system failures are failures.",
    ),
    Measure("turns", "Turns", "", "count", "all assigned", "neither", "How many utterances were answered."),
    Measure(
        "seconds",
        "Time",
        "s",
        "continuous",
        "successful games",
        "neither",
        "The time from the start to the end of the chat, without outages.",
    ),
    _measure("participant_words", "Words per utterance", "continuous", "The participant's mean in a chat."),
    _measure(
        "system_words", "Words per reply", "continuous", "The system's mean in a chat, its opening aside."
    ),
    replace(RESPONSE_TIME, definition="A chat's median time from an utterance to its reply."),
    _measure(
        "empty_replies", "Empty replies", "proportion", "Of the replies, those with no text.", better="lower"
    ),
    _measure("spoken", "Share spoken", "proportion", "Of the utterances, those that were spoken."),
    _measure("confidence", "Speech confidence", "continuous", "The recogniser's mean confidence in a chat."),
)


def count_words(text: str) -> int:
    """Chinese and Japanese have no spaces, so each of their characters counts as one."""
    return len(_WORD.findall(text))


class DialogSummariser(Summariser[DialogSettings]):
    version = 2
    measures = MEASURES
    successes = frozenset({"completed"})
    effort_unit = "message"

    def material(self, started: Started) -> DialogSettings:
        return msgspec.json.decode(started.config, type=DialogSettings)

    def summarise(self, timeline: Timeline) -> Summary:
        events = [event for _, event in timeline.events(frozenset({"said", "replied"}))]
        said = [event for event in events if isinstance(event, Said)]
        replies = [event for event in events if isinstance(event, Replied) and event.turn]
        values = {
            "turns": len(replies),
            "seconds": timeline.seconds,
            "participant_words": _mean([count_words(each.text) for each in said]),
            "system_words": _mean([count_words(each.text) for each in replies]),
            "response_seconds": timeline.response_seconds("replied", answering="said"),
            "confidence": _mean([each.confidence for each in said if each.confidence is not None]),
        }
        settings = msgspec.json.encode(replace(self.material(timeline.started), systems_each=None))
        return Summary(
            seed=timeline.started.seed,
            seconds=timeline.seconds,
            material_hash=hashlib.sha256(settings).hexdigest()[:16],
            values={id: value for id, value in values.items() if value is not None},
            parts={
                "spoken": (sum(each.spoken for each in said), len(said)),
                "empty_replies": (sum(not each.text for each in replies), len(replies)),
            },
            confounds=timeline.confounds,
            conduct=Conduct(effort=len(said), idle=not said and _could_speak(timeline, events)),
        )


def _could_speak(timeline: Timeline, events: list[Event]) -> bool:
    """Whether a participant who said nothing had the chance to. The system speaks first."""
    if timeline.outcome not in (*GAVE_UP, "completed"):
        return False
    opening = next((event for event in events if isinstance(event, Replied)), None)
    return not opening.last if opening else timeline.outcome in GAVE_UP and not waited_for_system(timeline)


def _mean(values: list[float]) -> float | None:
    return round(fmean(values), 6) if values else None
