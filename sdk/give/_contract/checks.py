"""Checks that an episode can be replayed, resumed and summarised."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from give._contract.playing import Script, as_text
from give_core.engine import Engine
from give_core.summary import Summariser
from give_core.task import RefusedError, Task
from give_core.timeline import Timeline
from give_plugins.registry import task_spec
from give_schemas.episode import Connected, Started, Tick
from give_schemas.errors import UserError


class ContractError(AssertionError):
    """A task's rules do something that the platform cannot work with."""


@contextmanager
def clause(rule: str, script: Script) -> Iterator[None]:
    """Name the task, the rule and the episode in any failure of the block."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        found = isinstance(error, ContractError)
        cause = " ".join([str(error) if found else repr(error), *getattr(error, "__notes__", ())])
        episode = f"seed {script.seed}, {script.players}"
        text = f"the task {script.task} breaks the rule that {rule} ({episode}): {cause}"
        raise ContractError(text) from (None if found else error)


def check_replay(script: Script) -> None:
    """At every step, the stored events and the saved state must each lead to where play is."""
    episode = script.begin()
    engine, rules, task = episode.engine, episode.engine.rules, episode.engine.task
    started = msgspec.json.decode(episode.log[0].data, type=Started)
    folded = Engine.start(rules, started).state
    for engine.now, seat, command in script.steps:
        before, saved, logged = engine.state, task.save(engine.state), len(episode.log)
        at = f"at {engine.now:g} s, {as_text(command):.200}"
        msgspec.json.decode(saved)  # The world service stores it inside JSON.
        resumed = Engine.start(rules, started, saved)
        resumed.now = engine.now
        if any(as_text(resumed.view(each)) != as_text(engine.view(each)) for each in engine.occupants):
            raise ContractError(f"before the command {at}, `save` and `restore` changed a view")
        events = as_text([each.event for each in episode.step(seat, command)])
        if task.save(before) != saved:
            raise ContractError(f"{at} changed the state that `step` was given. Return a new one")
        try:
            again = resumed.tick() if isinstance(command, Tick) else resumed.apply(seat, command)
        except RefusedError:
            again = None
        if again is None or as_text([each.event for each in again]) != events:
            raise ContractError(f"{at} had another result after `save` and `restore`")
        folded = task.fold(folded, Connected(next(iter(engine.occupants))), engine.now)
        for record in episode.log[logged:]:
            if event := rules.event(record):
                folded = task.fold(folded, event, record.at)
        timed_out = engine.now >= engine.seconds  # That ending is the engine's, and no `step` has folded it.
        if not timed_out and not _same(task, folded, engine.state):
            raise ContractError(
                f"{at} led to the state {task.save(engine.state).decode():.300}, "
                f"but `fold` of its events leads to {task.save(folded).decode():.300}"
            )


def _same(task: Task[Any, Any], one: object, other: object) -> bool:
    return task.save(one) == task.save(other) or one == other


def check_summary(script: Script) -> None:
    """The task's summariser must take the whole episode, and one that a seat has left at once."""
    summariser = task_spec(script.task).make("summariser", Summariser)
    whole, cut = script.begin(), script.begin()
    for whole.engine.now, seat, command in script.steps:
        whole.step(seat, command)
    cut.add(cut.engine.end("abandoned", seat=next(iter(cut.engine.occupants))))
    for episode in whole, cut:
        as_text(summariser.summarise(Timeline(episode.log, episode.engine.rules)))
