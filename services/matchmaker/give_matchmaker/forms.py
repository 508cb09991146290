"""The questions that one participant gets on a page, in their own order."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import msgspec
from msgspec.structs import replace
from sqlalchemy import select

from give_matchmaker.places import levels_of
from give_matchmaker.position import PastEpisodes, Position, past_episodes
from give_schemas.questionnaire import Answer, ChoiceItem, FormItem, Matrix, Preference, Questionnaire, listed
from give_store.database import Database
from give_store.tables import answers
from give_studies.rules import BoundRule, Known, bind, rules_in

T = TypeVar("T")


@dataclass(frozen=True)
class OwnForm:
    form: Questionnaire
    """Of each item's `show_if`, only the rules about this same page are left, for the browser to follow."""
    known: Known
    """What the page's rules need of earlier pages."""
    past: PastEpisodes

    def for_browser(self) -> Questionnaire:
        """Leave out what would tell a participant how to answer."""
        items = [replace(item, expected=()) for item in self.form.items]
        items = [
            replace(item, rows=tuple(replace(row, expected=()) for row in item.rows))
            if isinstance(item, Matrix)
            else item
            for item in items
        ]
        return replace(self.form, items=tuple(items), show_if=(), screen_out=(), quotas=())


async def form_at(db: Database, place: Position) -> OwnForm | None:
    """Returns None if nothing is to be asked, by `show_if` or since an episode never took place."""
    step, study = place.here, place.procedure.study
    if (form := step.form) is None:
        return None
    past = await past_episodes(db, place)
    if step.kind == "between" and step.index not in past:
        return None
    known = await _known(db, place) if any(rules_in(form)) else {}
    # A preview that has jumped here has no earlier answers, and is shown what depends on them.
    jumped = place.mode == "preview" and not any(home for home, _ in known)

    def holds(rule: BoundRule) -> bool:
        return rule.holds(known) or (jumped and rule.key not in known)

    if not all(map(holds, bind(study, form, form.show_if))):
        return None
    items: dict[str, FormItem] = {}
    for item in form.items:
        rules = bind(study, form, item.show_if)
        here = tuple(each.rule for each in rules if each.key[0] == form.id)
        if (
            all(holds(each) for each in rules if each.key[0] != form.id)
            and all(rule.item.partition(".")[0] in items for rule in here)
            and (len(past) > 1 or not isinstance(item, Preference))
        ):
            items[item.id] = _with_own_order(replace(item, show_if=here), f"{place.id}:{form.id}:{item.id}")
    ordered = (
        _shuffled_items(list(items.values()), f"{place.id}:{form.id}") if form.shuffle else items.values()
    )
    return OwnForm(replace(form, items=tuple(ordered)), known, past) if items else None


async def _known(db: Database, place: Position) -> Known:
    """Read the earlier answers and the factors' levels, without those about other episodes."""
    steps, here = place.procedure.steps, place.here
    levels = await levels_of(db, place.procedure, place.id, here.index if here.kind == "between" else None)
    known: dict[tuple[str, str], Answer] = {("", factor): level for factor, level in levels.items()}
    return known | {
        (row.questionnaire, row.item): msgspec.json.decode(row.value)
        for row in await db.rows(select(answers).filter_by(participation=place.id))
        if not (steps[row.step].kind == here.kind == "between" and steps[row.step].index != here.index)
    }


def _draw(seed: str, name: str) -> bytes:
    return hashlib.sha256(f"{seed}:{name}".encode()).digest()


def _shuffled(entries: Sequence[T], seed: str, name: Callable[[T], str]) -> tuple[T, ...]:
    return tuple(sorted(entries, key=lambda entry: _draw(seed, name(entry))))


def _with_own_order(item: FormItem, seed: str) -> FormItem:
    if isinstance(item, Matrix) and item.shuffle:
        return replace(item, rows=_shuffled(item.rows, seed, lambda row: row.id))
    if isinstance(item, ChoiceItem) and item.shuffle:
        free = len(item.choices) - item.keep_last
        return replace(item, choices=_shuffled(item.choices[:free], seed, str) + item.choices[free:])
    return item


def _shuffled_items(items: Sequence[FormItem], seed: str) -> list[FormItem]:
    """A question that depends on others of the page follows the last of them."""
    keys: dict[str, tuple[bytes, ...]] = {}
    for at, item in enumerate(items):
        above = [keys[rule.item.partition(".")[0]] for rule in listed(item.show_if)]
        keys[item.id] = (*max(above), at.to_bytes(2)) if above else (_draw(seed, item.id),)
    return sorted(items, key=lambda item: keys[item.id])
