"""Checks a participant's answers to a page, and decides whether they go on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from give_core.answers import AnswerError
from give_core.answers import check as check_answers
from give_core.scales import places
from give_matchmaker.forms import OwnForm
from give_matchmaker.position import Position, letter
from give_runtime.http.problems import ProblemError
from give_schemas.questionnaire import (
    Answer,
    AnsweredItem,
    AnswerQuota,
    ChoiceItem,
    Likert,
    MultipleChoice,
    Questionnaire,
    listed,
)
from give_schemas.study import Exit
from give_studies.rules import bind, in_words


@dataclass
class Marked:
    """A page's answers, and what follows from them."""

    given: dict[str, Answer] = field(default_factory=dict)
    """For every question that was asked, in the order shown, with None for those left out."""
    shown: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The choices that were shuffled, in the order shown."""
    mistakes: dict[str, int] = field(default_factory=dict)
    """For each question of a quiz, in how many attempts it was wrong."""
    failed: int = 0
    """Attention checks."""
    retry: Sequence[str] = ()
    """The wrong answers of a quiz that may be tried again."""
    exit: Exit | None = None
    reason: str | None = None
    """For `screened_out`, in the researcher's terms."""
    quotas: Sequence[AnswerQuota] = ()
    """Those that this person falls under."""


def mark(place: Position, own: OwnForm, sent: Mapping[str, Answer]) -> Marked:
    """Raises `ProblemError` for an answer that is missing or unfit. Those to hidden questions are dropped."""
    study, form, known = place.procedure.study, own.form, dict(own.known)
    letters, marked = [letter(index) for index in own.past], Marked()
    questions = form.questions
    try:
        check_answers((), dict.fromkeys(sent.keys() - {item.id for item in questions}), letters)
        for item in questions:
            if all(rule.holds(known) for rule in bind(study, form, item.show_if)):
                marked.given |= check_answers([item], {item.id: sent.get(item.id)}, letters)
                known[form.id, item.id] = marked.given[item.id]
                if isinstance(item, ChoiceItem) and item.shuffle:
                    marked.shown[item.id] = item.choices
    except AnswerError as error:
        raise ProblemError(422, error.code, str(error), error.item) from None

    stored = place.here.form or form
    wrong = wrong_answers(form, marked.given)
    marked.failed = len(wrong)
    if quiz := form.quiz:
        tested = [item.id for item in questions if item.expected and item.id in marked.given]
        marked.mistakes = {id: sum(id in each for each in (*place.attempts, wrong)) for id in tested}
        marked.failed *= quiz.on_failure != "screened_out"
    for rule in listed(stored.screen_out):
        if bind(study, stored, rule)[0].holds(known):
            marked.exit, marked.reason = "screened_out", f"{form.id}: {in_words(rule)}"
            return marked
    if quiz and wrong and len(place.attempts) < quiz.retries:
        marked.retry = wrong
    elif quiz and wrong and quiz.on_failure != "continue":
        marked.exit, marked.reason = quiz.on_failure, f"{form.id}: failed the quiz"
    else:
        marked.quotas = [
            quota for quota in stored.quotas if all(r.holds(known) for r in bind(study, stored, quota.when))
        ]
    return marked


def wrong_answers(form: Questionnaire, answers: Mapping[str, Answer]) -> list[str]:
    """Name the questions that were asked, have `expected` answers, and did not get one."""
    asked = (item for item in form.questions if item.expected and item.id in answers)
    return [item.id for item in asked if not _passes(item, answers[item.id])]


def _passes(item: AnsweredItem, answer: Answer) -> bool:
    match item, answer:
        case Likert() as scale, int() as number:
            return any(number in places(scale, text) for text in item.expected)
        case MultipleChoice(), list() as chosen:
            return set(chosen) == set(item.expected)
    return answer in item.expected
