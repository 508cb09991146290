"""The mistakes in a study's questionnaires and in their rules."""

from collections.abc import Sequence

from give_core.scales import places, scale_fault
from give_schemas.errors import FieldError
from give_schemas.questionnaire import (
    QUESTIONNAIRE_ONLY,
    AnsweredItem,
    ChoiceItem,
    FormItem,
    Likert,
    Matrix,
    MultipleChoice,
    Preference,
    Questionnaire,
    Ranking,
    Rule,
    SingleChoice,
    Slider,
    listed,
)
from give_schemas.study import Study
from give_studies.design import design_of
from give_studies.questions import MAX_CHOICES
from give_studies.rules import locate, rules_in

FieldPath = tuple[str | int, ...]


def check_questionnaires(study: Study) -> None:
    """Raise `FieldError` for the first mistake."""
    ids: set[str] = set()
    homes: dict[str, str] = {}
    for field in ("before", "between", "after"):
        for index, form in enumerate(getattr(study, field)):
            if form.id in ids:
                raise FieldError((field, index), f"'{form.id}' is there twice")
            ids.add(form.id)
            for place, item in enumerate(form.items):
                trail = (field, index, "items", place)
                # A system gets the answers by item id alone, so one would hide another.
                if field == "before" and (home := homes.setdefault(item.id, form.id)) != form.id:
                    raise FieldError((field, index), f"the item id '{item.id}' is already used in '{home}'")
                if isinstance(item, Preference) and (field != "after" or study.episodes_each < 2):
                    raise FieldError(trail, "an A/B item belongs in `after`, once two systems have been met")
                _check_item(item, trail)
            _check_page(form, (field, index))
            for path, rule in rules_in(form):
                try:
                    _check_rule(study, form, field, path, rule)
                except ValueError as error:
                    raise FieldError((field, index, *path), str(error)) from None
    for path, asked in design_of(study.file.task).episode_questions(study.file):
        for name in QUESTIONNAIRE_ONLY:
            if getattr(asked, name, None):
                raise FieldError((*path, name), "this works only in a questionnaire")


def _check_page(form: Questionnaire, trail: FieldPath) -> None:
    if form.quiz and not any(item.expected for item in form.questions):
        raise FieldError((*trail, "quiz"), "give a question its right answers, as `expected`")
    if form.quotas and trail[0] != "before":
        raise FieldError((*trail, "quotas"), "quotas belong in `before`, where nobody has done the task yet")
    for at, quota in enumerate(form.quotas):
        if not listed(quota.when):
            raise FieldError((*trail, "quotas", at, "when"), "say whom the quota counts")


def _check_item(item: FormItem, trail: FieldPath) -> None:
    if isinstance(item, Matrix):
        if item.expected:
            raise FieldError((*trail, "expected"), "put this on one of the matrix's rows")
        for at, scale in enumerate(item.scales()):
            if fault := scale_fault(scale):
                raise FieldError((*trail, fault[0]), fault[1])
            _check_expected(scale, (*trail, "rows", at, "expected"))
        return
    if fault := scale_fault(item):
        raise FieldError((*trail, fault[0]), fault[1])
    _check_expected(item, (*trail, "expected"))
    if isinstance(item, Ranking) and len(item.choices) > MAX_CHOICES:
        raise FieldError((*trail, "choices"), f"a ranking has at most {MAX_CHOICES} choices")
    if isinstance(item, ChoiceItem) and item.keep_last and not item.shuffle:
        raise FieldError((*trail, "keep_last"), "this has no effect without `shuffle: true`")
    if isinstance(item, ChoiceItem) and len(item.choices) - item.keep_last < 2:
        raise FieldError((*trail, "keep_last"), "this leaves nothing to shuffle")


def _check_expected(item: AnsweredItem, trail: FieldPath) -> None:
    if item.expected and not isinstance(item, Likert | SingleChoice | MultipleChoice):
        raise FieldError(trail, "only a Likert or a choice item can be an attention check")
    try:
        _require_offered(item, item.expected)
    except ValueError as error:
        raise FieldError(trail, str(error)) from None


def _require_offered(item: AnsweredItem, answers: Sequence[str]) -> None:
    for answer in answers:
        refusal = f"'{answer}' is not among the answers that the item offers"
        if isinstance(item, Likert):
            try:
                places(item, answer)
            except ValueError as advice:
                raise ValueError(f"{refusal}: {advice}") from None
        elif not isinstance(item, ChoiceItem) or answer not in item.choices:
            raise ValueError(refusal)


def _check_rule(study: Study, form: Questionnaire, moment: str, path: FieldPath, rule: Rule) -> None:
    """Raise `ValueError` for a rule that cannot be tested where it stands, or that can never hold."""
    bounds = [bound for bound in (rule.at_least, rule.at_most) if bound is not None]
    if bool(rule.item) == bool(rule.factor):
        raise ValueError("a rule names either an `item` or a `factor`")
    if not (rule.any_of or rule.none_of or bounds):
        raise ValueError("say which answers the rule is about: `any_of`, `none_of`, `at_least` or `at_most`")
    if rule.any_of and set(rule.any_of) <= set(rule.none_of):
        raise ValueError("`none_of` rules out all of `any_of`, so this never holds")
    if rule.factor:
        return _check_factor(study, moment, rule)
    home, item = locate(study, form, rule.item)
    if home is form and path[0] == "show_if":
        raise ValueError("a page can depend only on the answers of earlier pages")
    if home is form and path[0] == "items":
        above = [each.id for each in form.items[: int(path[1])]]
        if item.id.partition(".")[0] not in above:
            raise ValueError(f"a question can depend only on those above it, and '{item.id}' is not")
    if moment == "after" and home in study.between and study.episodes_each > 1:
        raise ValueError(f"'{rule.item}' is answered after each episode, so it has no single answer here")
    if not isinstance(item, Likert | Slider | ChoiceItem):
        raise ValueError("a rule can test only a scale, a slider, a choice or a ranking")
    if isinstance(item, Slider) and (rule.any_of or rule.none_of):
        raise ValueError("test a slider with `at_least` or `at_most`")
    if isinstance(item, ChoiceItem) and bounds:
        raise ValueError("test a choice with `any_of` or `none_of`")
    _require_offered(item, (*rule.any_of, *rule.none_of))
    if isinstance(item, Likert | Slider):
        low, high = (item.min, item.max) if isinstance(item, Slider) else (1, len(item.labels))
        if bounds != sorted(bounds) or not all(low <= bound <= high for bound in bounds):
            raise ValueError(f"give a range within the item's answers, which run from {low:g} to {high:g}")
    return None


def _check_factor(study: Study, moment: str, rule: Rule) -> None:
    factors = {each.name: each for each in study.file.design.factors}
    if (factor := factors.get(rule.factor)) is None:
        raise ValueError(f"`design.factors` has no factor '{rule.factor}'")
    if moment == "before":
        raise ValueError("nobody has a factor's level before their first episode")
    if moment == "after" and factor.vary == "within":
        raise ValueError(f"'{factor.name}' varies within people, so test it in `between`")
    if rule.at_least is not None or rule.at_most is not None:
        raise ValueError("test a factor with `any_of` or `none_of`")
    for level in (*rule.any_of, *rule.none_of):
        if level not in factor.level_names:
            raise ValueError(f"'{level}' is not a level of '{factor.name}' ({', '.join(factor.level_names)})")
