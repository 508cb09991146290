"""A pair, and the decision on it."""

from collections.abc import Sequence
from functools import partial

import msgspec

from give_analysis.summaries import Summary
from give_core.transcript import Script, Transcriber, line, note
from give_schemas.base import Event
from give_schemas.entailment import Decided, EntailmentConfig, Gold
from give_schemas.episode import Noted, Started
from give_schemas.task_runs import Span, Turn
from give_tasks.entailment.marking import right
from give_tasks.entailment.summary import detail_of

GOLD = {
    "YES": "YES (entailed)",
    "NO": "NO (contradicted)",
    "UNKNOWN": "UNKNOWN",
    "NOT_ENTAILED": "Not entailed",
}


class EntailmentTranscriber(Transcriber):
    def script(self, started: Started, events: Sequence[Event]) -> Script:
        pair = msgspec.json.decode(started.config, type=EntailmentConfig).pair
        facts = {"Text": pair.text, "Hypothesis": pair.hypothesis, "Task": pair.task, "Length": pair.length}
        opening = [line(label, text) for label, text in facts.items() if text]
        opening.append(line("Key", GOLD[pair.gold] if pair.gold else Span("none", "open")))
        said = [event for event in events if isinstance(event, Decided | Noted)]
        return Script(opening, [partial(_answer, pair.gold, said)] if said else [])

    def result(self, summary: Summary) -> str:
        detail = detail_of(summary)
        if detail.decision is None or detail.gold is None:
            return detail.decision or "No decision"
        if right(detail.gold, detail.decision):
            return f"Right: {detail.decision}"
        return f"Wrong: {detail.decision} for {detail.gold.replace('_', ' ')}"


def _answer(gold: Gold | None, events: Sequence[Decided | Noted]) -> Turn:
    lines = []
    for event in events:
        if isinstance(event, Noted):
            lines.append(note(event))
            continue
        marks = []
        if gold:
            marks = [Span("right", "right") if right(gold, event.decision) else Span("wrong", "wrong")]
        lines.append(line("Decision", event.decision, *marks))
        if event.justification is not None:
            cut = [Span(f"(cut from {event.full_length:,} characters)", "open")] if event.full_length else []
            lines.append(line("Justification", event.justification or Span("empty", "open"), *cut))
    return Turn("The system's answer", lines)
