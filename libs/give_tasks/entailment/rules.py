"""The entailment task: one pair is posed, and one decision ends the episode."""

import re
from collections.abc import Sequence

from msgspec import Struct

from give_core.automatic import Automatic
from give_schemas.base import Command, Event, Role
from give_schemas.entailment import MAX_JUSTIFICATION_CHARS, Decide, Decided, EntailmentConfig, Posed
from give_schemas.episode import Ended

_SURROGATES = re.compile(r"[\ud800-\udfff]")


class EntailmentProgress(Struct, frozen=True):
    decided: Decided | None = None


class Entailment(Automatic[EntailmentConfig, EntailmentProgress]):
    """Completed by any decision. The system is not told whether it was right."""

    config_type = EntailmentConfig
    progress_type = EntailmentProgress
    commands = {"system": (Decide,)}
    events = (Posed, Decided)

    def begin(self, config: EntailmentConfig, seed: int) -> EntailmentProgress:
        return EntailmentProgress()

    def open(self, config: EntailmentConfig, progress: EntailmentProgress) -> Sequence[Event]:
        return [Posed(config.pair.id, config.pair.text, config.pair.hypothesis)]

    def judge(
        self, config: EntailmentConfig, progress: EntailmentProgress, command: Command
    ) -> Sequence[Event]:
        assert isinstance(command, Decide)
        kept = fit(command)
        return [Decided(kept.decision, kept.justification, kept.full_length), Ended("completed")]

    def after(
        self, config: EntailmentConfig, progress: EntailmentProgress, event: Event
    ) -> EntailmentProgress:
        return EntailmentProgress(event) if isinstance(event, Decided) else progress

    def project(self, event: Event, role: Role) -> Event | None:
        return event if isinstance(event, Posed) else None


def fit(answer: Decide) -> Decide:
    """Cut a justification that is too long. Its white space is kept."""
    if answer.justification is None:
        return Decide(answer.decision)
    text = _SURROGATES.sub("\ufffd", answer.justification)
    if len(text) <= MAX_JUSTIFICATION_CHARS:
        return Decide(answer.decision, text, answer.full_length)
    return Decide(
        answer.decision, text[: MAX_JUSTIFICATION_CHARS - 3] + "...", answer.full_length or len(text)
    )
