"""Checks that no seat learns what the rules mean to keep from it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from give._contract.checks import ContractError
from give._contract.playing import Script, as_json, as_text
from give._contract.values import fields
from give_core.engine import Emitted, Engine
from give_plugins.registry import rules_of
from give_schemas.base import Role, tag_of
from give_schemas.episode import Ended
from give_schemas.errors import UserError

Hidden = Mapping[Role, Collection[str]]


def check_shares(script: Script, hidden: Hidden) -> None:
    """A seat's views must give away no more than its events, and neither may hold what is `hidden`."""
    episode = script.begin()
    engine = episode.engine

    def check(seat: Role, place: str, value: object) -> None:
        if str(script.seed) in as_text(value):
            raise ContractError(f"the {seat}'s {place} holds the seed, from which every secret follows")
        if leaked := set(hidden.get(seat, ())).intersection(_names(place, value)):
            raise ContractError(f"the {seat} was told the hidden {min(leaked)}: {as_text(value):.300}")

    views = {seat: _view(engine, seat) for seat in engine.occupants}
    for seat, view in views.items():
        check(seat, "view", view)
    for engine.now, actor, command in script.steps:
        emitted = episode.step(actor, command)
        for each in emitted:
            for seat, told in each.shown.items():
                if type(told) not in engine.rules.own_events and not isinstance(told, Ended):
                    raise ContractError(f"`project` gave {told!r:.200}, whose class is not among `events`")
                check(seat, tag_of(told), told)
        for seat, before in views.items():
            if engine.outcome is None and (after := _view(engine, seat)) != before:
                views[seat] = after
                check(seat, "view", after)
                _check_change(seat, seat == actor, emitted, before, after)


def _view(engine: Engine, seat: Role) -> Any:
    text = as_text(engine.view(seat))
    try:
        msgspec.json.decode(text, type=engine.task.view_type)
    except msgspec.ValidationError as error:
        raise ContractError(f"the {seat}'s view is not a `view_type`: {error}") from None
    return msgspec.json.decode(text)


def _check_change(seat: Role, acted: bool, emitted: list[Emitted], before: Any, after: Any) -> None:
    """A seat gets a new view by reloading its page, so a view must not hold what `project` left out."""
    told = [each.shown[seat] for each in emitted if seat in each.shown]
    if not told and not acted:
        raise ContractError(f"the {seat} was told of no event, but its view became {as_text(after):.300}")
    known = [*fields(before), *fields(as_json(told))]
    viewed = list(fields(after))
    for event, shown in map(msgspec.structs.astuple, emitted):
        if seat in shown or not acted:  # It need not be told of what it has done itself.
            for pair in as_json(event).items():
                if pair[0] != "type" and pair[1] is not None and pair not in known and pair in viewed:
                    name = f"{tag_of(event)}.{pair[0]}"
                    raise ContractError(f"`project` keeps {name} from the {seat}, but its view holds it")


def _names(place: str, value: object) -> Iterator[str]:
    """Yield every way in which `hidden` can name a part of a view or an event."""
    yield f"{place}.*"
    for name, each in fields(as_json(value)):
        if name and each is not None:
            yield from (name, f"{place}.{name}")


def check_names(scripts: Sequence[Script], hidden: Hidden) -> None:
    """Raise `UserError` for a name in `hidden` that never occurs, since its check could not have failed."""
    task = scripts[0].task
    if unknown := hidden.keys() - rules_of(task).seats.keys():
        raise UserError(f"`hidden` names the seat {min(unknown)!r}, which the task {task} does not have")
    if any(isinstance(names, str) for names in hidden.values()):
        raise UserError("`hidden` takes a list of names for each seat")
    unseen = {name for names in hidden.values() for name in names}
    for script in scripts:
        episode = script.begin()
        engine = episode.engine
        unseen.difference_update(_names("config", msgspec.json.decode(episode.log[0].data)["config"]))
        for engine.now, seat, command in script.steps:
            if not unseen:
                return
            for each in engine.occupants:
                unseen.difference_update(_names("view", engine.view(each)))
            # A secret of the state or the config may be kept from every view.
            for place in "state", "view":
                unseen.difference_update(_names(place, msgspec.json.decode(engine.task.save(engine.state))))
            for one in episode.step(seat, command):
                unseen.difference_update(_names(tag_of(one.event), one.event))
    if unseen:
        raise UserError(f"`hidden` names {min(unseen)!r}, which was in no config, state, view or event")
