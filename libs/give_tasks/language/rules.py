"""The language lesson as a task."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from give_core.automatic import Automatic
from give_schemas.base import MAX_TEXT_CHARS, Command, Event, Role
from give_schemas.episode import Ended
from give_schemas.language import (
    FULL_POINTS,
    FollowedUp,
    LanguageConfig,
    LanguageView,
    Planned,
    Presented,
    Respond,
    Responded,
    Rewarded,
    Scheduled,
)
from give_tasks.language.curriculum import lesson_of
from give_tasks.language.demo import DEMO
from give_tasks.language.lesson import Lesson
from give_tasks.language.marking import mark, words_of
from give_tasks.language.pictures import for_system, present


class LanguageProgress(Struct, frozen=True, omit_defaults=True):
    """All but the seed is about the current step."""

    seed: int
    step: int = 0
    answers: int = 0
    points: int = 0
    found: tuple[str, ...] = ()


class LanguageLesson(Automatic[LanguageConfig, LanguageProgress]):
    """Completed when the last step has been answered."""

    config_type = LanguageConfig
    progress_type = LanguageProgress
    commands = {"system": (Respond,)}
    events = (Planned, Presented, Responded, FollowedUp, Rewarded)

    def begin(self, config: LanguageConfig, seed: int) -> LanguageProgress:
        return LanguageProgress(seed)

    def briefing(self, config: LanguageConfig) -> LanguageView:
        return LanguageView(config.form, len(DEMO) if config.lesson == "demo" else config.steps)

    def open(self, config: LanguageConfig, progress: LanguageProgress) -> Sequence[Event]:
        lesson = lesson_of(config, progress.seed)
        questions = tuple(
            Scheduled(number, step.stage, step.question.unseen)
            for number, step in enumerate(lesson, 1)
            if step.question
        )
        return [Planned(len(lesson), questions), _following(config, lesson, 0)]

    def judge(self, config: LanguageConfig, progress: LanguageProgress, command: Command) -> Sequence[Event]:
        assert isinstance(command, Respond)
        lesson, number, text = lesson_of(config, progress.seed), progress.step, command.text[:MAX_TEXT_CHARS]
        question = lesson[number - 1].question
        if question is None:
            return [Responded(number, text), _following(config, lesson, number)]
        left = [word.text for word in question.wanted if word.text not in progress.found]
        points, found = mark(question, text, progress.found)
        responded = Responded(number, text, " ".join(left), points, found)
        more = len(found) < len(left) and progress.answers + 1 < len(question.wanted)
        if question.follow_up and more and words_of(text):
            return [responded, FollowedUp(number, (question.follow_up,))]
        rewarded = Rewarded(number, progress.points + points, FULL_POINTS)
        return [responded, rewarded, _following(config, lesson, number)]

    def after(self, config: LanguageConfig, progress: LanguageProgress, event: Event) -> LanguageProgress:
        match event:
            case Presented():
                return LanguageProgress(progress.seed, event.step)
            case Responded():
                points, found = progress.points + event.points, progress.found + event.found
                return replace(progress, answers=progress.answers + 1, points=points, found=found)
        return progress

    def project(self, event: Event, role: Role) -> Event | None:
        if isinstance(event, Presented):
            return Presented(event.step, for_system(event.picture), event.phrases)
        return event if isinstance(event, FollowedUp | Rewarded) else None


def _following(config: LanguageConfig, lesson: Lesson, done: int) -> Event:
    if done == len(lesson):
        return Ended("completed")
    step = lesson[done]
    picture = present(step.scene, described=config.form == "simplified", drawn=config.draw)
    unseen = step.question is not None and step.question.unseen
    return Presented(done + 1, picture, step.phrases, step.stage, unseen)
