"""A lesson, step by step: the picture, what the teacher said, the answers and the reward."""

from collections.abc import Iterator, Sequence
from functools import partial

import msgspec

from give_analysis.summaries import Summary
from give_core.transcript import Script, Transcriber, line, note, split
from give_schemas.base import Event
from give_schemas.episode import Noted, Started
from give_schemas.language import FollowedUp, LanguageConfig, Presented, Responded, Rewarded
from give_schemas.task_runs import Image, Line, Span, Turn

FORMS = {"simplified": "Each picture, with its description", "pictures": "The pictures alone"}
LESSONS = {"generated": "A generated language", "demo": "The scripted lesson"}


class LanguageTranscriber(Transcriber):
    def script(self, started: Started, events: Sequence[Event]) -> Script:
        config = msgspec.json.decode(started.config, type=LanguageConfig)
        rewards = [event for event in events if isinstance(event, Rewarded)]
        earned = f"{sum(each.points for each in rewards):,} of {sum(each.possible for each in rewards):,}"
        opening = [
            line("Lesson", LESSONS[config.lesson]),
            line("Shown", FORMS[config.form]),
            line("Points", f"{earned} in the steps that were played"),
        ]
        return Script(opening, [partial(_step, own) for own in split(events, Presented)])

    def result(self, summary: Summary) -> str:
        points, late = summary.values["points"], summary.values["last_quarter_share"]
        return f"{points:,.0f} points; {late:.0%} in the last quarter"


def _step(events: Sequence[Event]) -> Turn:
    from give_tasks.language.pictures import caption, data_url

    shown = events[0]
    assert isinstance(shown, Presented)
    title = " · ".join(filter(None, [f"Step {shown.step}", shown.stage, "unseen combination" * shown.unseen]))
    image = Image(data_url(shown.picture), caption(scene) if (scene := shown.picture.scene) else "")
    lines = [line("Picture", image.caption), *(each for event in events for each in _lines(event))]
    return Turn(title, lines, image)


def _lines(event: Event) -> Iterator[Line]:
    match event:
        case Presented() | FollowedUp() if event.phrases:
            yield line("Teacher", "\n".join(event.phrases))
        case Responded() if event.text or event.expected is not None:
            said = Span(event.text) if event.text else Span("silence", "open")
            if event.expected is None:
                yield line("System", said, Span("(nothing was asked)", "open"))
            else:
                yield line("System", said, Span(f"+{event.points}", "right" if event.points else "wrong"))
                yield line("Expected", event.expected or Span("silence", "open"))
        case Rewarded():
            yield line("Reward", f"{event.points} of {event.possible} points")
        case Noted():
            yield note(event)
