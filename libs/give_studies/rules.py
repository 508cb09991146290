"""A questionnaire's rules: which answer each one tests, and whether it holds."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from give_core.scales import places
from give_schemas.questionnaire import (
    Answer,
    AnsweredItem,
    Likert,
    Questionnaire,
    Ranking,
    Rule,
    Rules,
    listed,
)
from give_schemas.study import Study

Known = Mapping[tuple[str, str], Answer]
"""One person's answers, by questionnaire and item. The level of a factor is under `("", FACTOR)`."""


def locate(study: Study, form: Questionnaire, name: str) -> tuple[Questionnaire, AnsweredItem]:
    """Find the question that a rule of `form` names, on that page or an earlier one. Raises `ValueError`."""
    forms = [*study.before, *study.between, *study.after]
    earlier = forms[: [each.id for each in forms].index(form.id)]
    for among in ([form], earlier):
        found = [
            (each, item)
            for each in among
            for item in each.questions
            if name in (item.id, f"{each.id}.{item.id}")
        ]
        if len(found) > 1:
            full = " or ".join(f"{each.id}.{item.id}" for each, item in found)
            raise ValueError(f"several pages have the question '{name}': write {full}")
        if found:
            return found[0]
    names = ", ".join([f"{each.id}.{item.id}" for each in (*earlier, form) for item in each.questions][:20])
    raise ValueError(f"neither this page nor an earlier one has a question '{name}' ({names})")


def by_answer(rule: Rule, item: AnsweredItem) -> Rule:
    """Restate a rule as answers are sent: by the item's own id, and with places for a scale's labels."""
    if not isinstance(item, Likert):
        return replace(rule, item=item.id)

    def numbers(labels: Sequence[str]) -> tuple[str, ...]:
        return tuple(str(place) for label in labels for place in sorted(places(item, label)))

    return replace(rule, item=item.id, any_of=numbers(rule.any_of), none_of=numbers(rule.none_of))


class BoundRule:
    """A rule, bound to the answer that it tests. `web/src/questionnaire/rules.ts` is its twin."""

    def __init__(self, study: Study, form: Questionnaire, rule: Rule) -> None:
        self.rule, self.key, self._first_only = rule, ("", rule.factor), False
        if not rule.factor:
            home, item = locate(study, form, rule.item)
            self.rule, self.key = by_answer(rule, item), (home.id, item.id)
            self._first_only = isinstance(item, Ranking)

    def holds(self, known: Known) -> bool:
        rule, answer = self.rule, known.get(self.key)
        if answer is None:
            return False
        if isinstance(answer, int | float) and (
            (rule.at_least is not None and answer < rule.at_least)
            or (rule.at_most is not None and answer > rule.at_most)
        ):
            return False
        given = set(answer[: 1 if self._first_only else None] if isinstance(answer, list) else [str(answer)])
        return given.isdisjoint(rule.none_of) and not (rule.any_of and given.isdisjoint(rule.any_of))


def bind(study: Study, form: Questionnaire, rules: Rules) -> list[BoundRule]:
    return [BoundRule(study, form, rule) for rule in listed(rules)]


def rules_in(form: Questionnaire) -> Iterator[tuple[tuple[str | int, ...], Rule]]:
    """List a page's rules, each with the path to it."""
    found: list[tuple[tuple[str | int, ...], Rules]] = [(("show_if",), form.show_if)]
    found += [(("items", at, "show_if"), item.show_if) for at, item in enumerate(form.items)]
    found += [(("screen_out",), form.screen_out)]
    found += [(("quotas", at, "when"), quota.when) for at, quota in enumerate(form.quotas)]
    for trail, rules in found:
        for at, rule in enumerate(listed(rules)):
            yield (trail if isinstance(rules, Rule) else (*trail, at)), rule


def in_words(rules: Rules) -> str:
    """Describe rules to a researcher, such as "age is at least 18"."""

    def parts(rule: Rule) -> Iterator[str]:
        name = rule.factor or rule.item
        if rule.any_of:
            yield f"{name} is {' or '.join(rule.any_of)}"
        if rule.none_of:
            yield f"{name} is not {' or '.join(rule.none_of)}"
        for words, bound in (("at least", rule.at_least), ("at most", rule.at_most)):
            if bound is not None:
                yield f"{name} is {words} {bound:g}"

    return " and ".join(part for rule in listed(rules) for part in parts(rule))
