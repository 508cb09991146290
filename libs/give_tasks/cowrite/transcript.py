"""A story, and its missing sentence round by round."""

from collections.abc import Iterator, Sequence
from functools import partial

import msgspec

from give_analysis.summaries import Summary
from give_core.transcript import Script, Transcriber, line, note, split
from give_schemas.base import Event
from give_schemas.cowrite import CowriteConfig, Drafted, Prompted
from give_schemas.episode import Noted, Started
from give_schemas.task_runs import Line, Span, Turn
from give_tasks.cowrite.scores import read_detail
from give_tasks.cowrite.words import split_words


class CowriteTranscriber(Transcriber):
    def script(self, started: Started, events: Sequence[Event]) -> Script:
        config = msgspec.json.decode(started.config, type=CowriteConfig)
        sentences = config.story.sentences
        story = [Span(text, "given" if index == config.gap else None) for index, text in enumerate(sentences)]
        opening = [line("Story", *story), line("Removed", config.missing)]
        return Script(opening, [partial(_round, own) for own in split(events, Prompted)])

    def result(self, summary: Summary) -> str:
        detail = read_detail(summary.detail)
        if detail.exact:
            return f"Exact match in round {len(detail.rounds)}"
        last = detail.rounds[-1]
        return f"{last.accepts + last.new} of {detail.slots} words"


def _round(events: Sequence[Event]) -> Turn:
    prompt = events[0]
    assert isinstance(prompt, Prompted)
    slots = [Span(word, "given") if word else Span("____", "open") for word in prompt.slots]
    lines = [line("Slots", *slots), line("Keywords", ", ".join(prompt.keywords) or Span("none", "open"))]
    for event in events:
        if isinstance(event, Drafted):
            lines += _draft(prompt, event)
        elif isinstance(event, Noted):
            lines.append(note(event))
    return Turn(f"Round {prompt.round}", lines)


def _draft(prompt: Prompted, draft: Drafted) -> Iterator[Line]:
    words, spans = split_words(draft.text), []
    for slot, word in enumerate(words):
        if slot in draft.accepted:
            spans.append(Span(word, "right"))
        elif slot in draft.changed or slot >= len(prompt.slots):
            spans.append(Span(word, "wrong"))
        else:
            spans.append(Span(word, "given" if prompt.slots[slot] else None))
    yield line("Draft", *spans or [Span("no words", "open")])
    accepted = ", ".join(words[slot] for slot in draft.accepted)
    said = ["An exact match." if draft.exact else f"Accepts: {accepted}." if accepted else "Accepts nothing."]
    if draft.surplus:
        size = abs(draft.surplus)
        said.append(f"{size} word{'s' * (size != 1)} too {'many' if draft.surplus > 0 else 'few'}.")
    if draft.changed:
        said.append(f"Should have kept: {', '.join(prompt.slots[slot] or '' for slot in draft.changed)}.")
    yield line("Writer", " ".join(said))
