"""Co-writing as a task."""

from collections.abc import Sequence

from msgspec import Struct

from give_core.automatic import Automatic
from give_schemas.base import Command, Event, Role
from give_schemas.cowrite import MAX_DRAFT_CHARS, CowriteConfig, CowriteView, Drafted, Prompted, Write
from give_schemas.episode import Ended
from give_tasks.cowrite.words import ending, plain, plain_words, split_words


class CowriteProgress(Struct, frozen=True, array_like=True):
    accepted: tuple[int, ...]
    drafts: int = 0


class Cowrite(Automatic[CowriteConfig, CowriteProgress]):
    """Completed by an exact match, or when the rounds run out."""

    config_type = CowriteConfig
    progress_type = CowriteProgress
    commands = {"system": (Write,)}
    events = (Prompted, Drafted)

    def begin(self, config: CowriteConfig, seed: int) -> CowriteProgress:
        return CowriteProgress(config.first_accepts)

    def briefing(self, config: CowriteConfig) -> CowriteView:
        before, after = config.story.sentences[: config.gap], config.story.sentences[config.gap + 1 :]
        return CowriteView(before, after, ending(config.missing), config.form, config.rounds)

    def open(self, config: CowriteConfig, progress: CowriteProgress) -> Sequence[Event]:
        return (_prompt(config, split_words(config.missing), progress),)

    def judge(self, config: CowriteConfig, progress: CowriteProgress, command: Command) -> Sequence[Event]:
        assert isinstance(command, Write)
        words = split_words(config.missing)
        drafted = _mark(command.text[:MAX_DRAFT_CHARS], words, progress)
        if drafted.exact or drafted.round >= config.rounds:
            return drafted, Ended("completed")
        return drafted, _prompt(config, words, self.after(config, progress, drafted))

    def after(self, config: CowriteConfig, progress: CowriteProgress, event: Event) -> CowriteProgress:
        if isinstance(event, Drafted):
            return CowriteProgress((*progress.accepted, *event.accepted), event.round)
        return progress

    def project(self, event: Event, role: Role) -> Event | None:
        return event if role == "system" and isinstance(event, Prompted) else None


def _prompt(config: CowriteConfig, words: list[str], progress: CowriteProgress) -> Prompted:
    given = config.keyword_order[: config.first_keywords + progress.drafts]
    slots = tuple(word if slot in progress.accepted else None for slot, word in enumerate(words))
    return Prompted(progress.drafts + 1, slots, tuple(plain(words[slot]) for slot in given))


def _mark(text: str, words: list[str], progress: CowriteProgress) -> Drafted:
    """Compare a draft with the missing sentence, slot by slot from the left."""
    written, wanted = plain_words(text), [plain(word) for word in words]
    right = {slot for slot, (word, gold) in enumerate(zip(written, wanted, strict=False)) if word == gold}
    return Drafted(
        round=progress.drafts + 1,
        text=text,
        accepted=tuple(sorted(right.difference(progress.accepted))),
        changed=tuple(sorted(set(progress.accepted) - right)),
        surplus=len(written) - len(wanted),
        exact=written == wanted,
    )
