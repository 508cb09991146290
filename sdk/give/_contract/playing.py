"""Plays the episodes on which the contract is checked, and plays them again."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

import msgspec

from give._contract.values import random_value
from give._logged import Config, LoggedEpisode, Step
from give_core.engine import Engine
from give_core.seats import CLOCK
from give_core.task import RefusedError
from give_schemas.base import Command, Event, Role
from give_schemas.episode import Ended, Tick

Policy = Callable[[Engine, Role, Random], Command | None]

MAX_TURNS = 1_000
"""A policy is asked this often in one episode. Then the seats stay idle."""
TURN_SECONDS = 0.5
"""The longest time from one turn to the next."""

_encode = msgspec.json.Encoder(order="deterministic").encode


def as_text(value: object) -> str:
    """Encode as JSON, with sets and dicts in order."""
    return _encode(value).decode()


def as_json(value: object) -> Any:
    """Convert to what a page would get."""
    return msgspec.json.decode(_encode(value))


@dataclass
class Script:
    """An episode's beginning, and the commands and ticks that the rules took."""

    task: str
    config: Config
    seed: int
    seconds: float
    players: str
    steps: list[Step] = field(default_factory=list)
    events: list[str] = field(default_factory=list)
    """As lines of a `transcript`."""
    finished: bool = False

    def begin(self) -> LoggedEpisode:
        return LoggedEpisode(self.task, self.config, self.seed, self.seconds, {})

    def keep(self, events: Iterable[Event]) -> None:
        for event in events:
            self.events.append(f"event {as_text(event)}")
            self.finished |= isinstance(event, Ended) and event.outcome in ("won", "lost", "completed")


def play(script: Script, policy: Policy) -> None:
    """Fill a script by letting a policy act in every seat, until the episode has ended."""
    episode, random = script.begin(), Random(script.seed)
    engine, script.steps = episode.engine, episode.steps

    def pass_time(until: float) -> None:
        while engine.outcome is None and (due := engine.deadline()) <= until:
            engine.now = max(engine.now, due)
            script.keep(each.event for each in episode.step(CLOCK, Tick()))
        engine.now = until

    for _ in range(MAX_TURNS):
        pass_time(engine.now + random.uniform(0, TURN_SECONDS))
        if engine.outcome:
            return
        seat = random.choice(list(engine.occupants))
        if (command := policy(engine.copy(), seat, random)) is not None:
            try:
                with suppress(RefusedError):
                    emitted = episode.step(seat, engine.read(seat, as_text(command)))
                    script.keep(each.event for each in emitted)
            except Exception as error:
                error.add_note(f"The {seat} had sent {as_text(command):.300}.")
                raise
    pass_time(script.seconds)


def random_policy(engine: Engine, seat: Role, random: Random) -> Command | None:
    """Make up one of the seat's commands, partly from the values in its view."""
    if not (kinds := engine.task.commands.get(seat)):
        return None
    kind = random.choice(kinds)
    try:
        return msgspec.convert(random_value(kind, as_json(engine.view(seat)), random), kind)
    except msgspec.ValidationError:
        return None


def transcript(script: Script) -> list[str]:
    """Play a script again, and list every event, what each seat is told of it, and the views in between."""
    return list(_lines(script))


def _lines(script: Script) -> Iterator[str]:
    episode = script.begin()
    engine = episode.engine
    for engine.now, seat, command in script.steps:
        if engine.outcome is None:
            yield from (f"the {each}'s view {as_text(engine.view(each))}" for each in engine.occupants)
        try:
            emitted = episode.step(seat, command)
        except RefusedError as error:
            yield f"event refused: {error}"
            return
        for one in emitted:
            yield f"event {as_text(one.event)}"
            yield from (f"the {each}'s copy {as_text(told)}" for each, told in one.shown.items())
