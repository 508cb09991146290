"""The summary and the measures of a dialog. docs/reference/measures.md gives the rules in full."""

import hashlib
import re
from statistics import fmean

import msgspec
from msgspec.structs import asdict, replace

from give_core.measures import RESPONSE_TIME, Kind, Measure
from give_core.summary import GAVE_UP, Conduct, Summariser, Summary, waited_for_system
from give_core.timeline import Timeline
from give_schemas.base import Event
from give_schemas.dialog import Replied, Said
from give_schemas.episode import Noted, Started
from give_schemas.questionnaire import Direction
from give_schemas.scenario import Check, alternatives
from give_schemas.study import DialogSettings
from give_tasks.dialog.scenarios import passes

_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}][^\s{_UNSPACED}]*")


def _measure(
    id: str, label: str, kind: Kind, definition: str, unit: str = "", better: Direction = "neither"
) -> Measure:
    return Measure(id, label, unit, kind, "games in which it occurs", better, definition)


SOLVED = Measure(
    "solved",
    "Goal reached",
    "",
    "binary",
    "games in which it occurs",
    "higher",
    "Whether a chat with a scenario was completed, and passed all of the scenario's checks.",
)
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
    SOLVED,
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
    _measure(
        "tokens",
        "Tokens",
        "count",
        "The prompt and completion tokens that the system logged.",
        better="lower",
    ),
    replace(RESPONSE_TIME, definition="A chat's median time from an utterance to its reply."),
    _measure(
        "empty_replies", "Empty replies", "proportion", "Of the replies, those with no text.", better="lower"
    ),
    _measure("spoken", "Share spoken", "proportion", "Of the utterances, those that were spoken."),
    _measure("confidence", "Speech confidence", "continuous", "The recogniser's mean confidence in a chat."),
)


class Verdict(msgspec.Struct):
    """The detail of a chat with a scenario."""

    scenario: str
    failed: list[str]
    """Its checks that failed, in words."""


def count_words(text: str) -> int:
    """Chinese and Japanese have no spaces, so each of their characters counts as one."""
    return len(_WORD.findall(text))


class DialogSummariser(Summariser[DialogSettings]):
    version = 4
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
        config = self.material(timeline.started)
        notes = _notes(timeline)
        counts = [n.data.get(key) for n in notes for key in ("prompt_tokens", "completion_tokens")]
        if tokens := [each for each in counts if isinstance(each, int) and each >= 0]:
            values["tokens"] = sum(tokens)
        verdict = None
        if scenario := config.scenario:
            texts = [event.text for event in events if isinstance(event, Replied)]
            failed = [_in_words(check) for check in scenario.checks if not passes(check, texts, notes)]
            verdict = Verdict(scenario.id, failed)
            values["solved"] = float(timeline.outcome == "completed" and not failed)
        return Summary(
            seed=timeline.started.seed,
            seconds=timeline.seconds,
            material_hash=_hash(config),
            cluster=verdict.scenario if verdict and timeline.started.run else None,
            detail=msgspec.Raw(msgspec.json.encode(verdict)),
            values={id: value for id, value in values.items() if value is not None},
            parts={
                "spoken": (sum(each.spoken for each in said), len(said)),
                "empty_replies": (sum(not each.text for each in replies), len(replies)),
            },
            confounds=timeline.confounds,
            conduct=Conduct(effort=len(said), idle=not said and _could_speak(timeline, events)),
        )


def _hash(config: DialogSettings) -> str:
    """A scenario is the same material in a study and in a simulation, whose other settings differ."""
    settings = asdict(replace(config, systems_each=None))
    del settings["scenarios"]
    # A run stores a scenario's facts sorted, and a study as they were written.
    data = msgspec.json.encode(
        config.scenario or settings, order="deterministic" if config.scenario else None
    )
    return hashlib.sha256(data).hexdigest()[:16]


def _notes(timeline: Timeline) -> list[Noted]:
    """List the system's notes. A simulated user has notes too."""
    return [note for record, note in timeline.events(frozenset({"noted"})) if record.seat != "participant"]


def _in_words(check: Check) -> str:
    kind, wanted = next((name, value) for name, value in asdict(check).items() if value)
    values = "".join(f", {name} {value}" for name, value in check.values.items())
    return f"{kind.replace('_', ' ')} {' or '.join(alternatives(wanted))}{values}"


def _could_speak(timeline: Timeline, events: list[Event]) -> bool:
    """Whether a participant who said nothing had the chance to. The system speaks first."""
    if timeline.outcome not in (*GAVE_UP, "completed"):
        return False
    opening = next((event for event in events if isinstance(event, Replied)), None)
    return not opening.last if opening else timeline.outcome in GAVE_UP and not waited_for_system(timeline)


def _mean(values: list[float]) -> float | None:
    return round(fmean(values), 6) if values else None
