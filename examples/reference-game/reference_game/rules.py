"""The rules. Every picture is the target once in each repetition, so that short names can form."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from give.tasks import Command, Ended, Event, RefusedError, Task

Picture = str
"""Five rows of five squares, such as `..#../.###./#...#/.#.#./#####`."""
MAX_MESSAGES = 40
"""For each seat in one round."""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    pictures: Annotated[int, Meta(ge=2, le=12)] = 4
    repetitions: Annotated[int, Meta(ge=1, le=10)] = 3


class Say(Command, frozen=True, tag="say"):
    text: Annotated[str, Meta(max_length=300)]


class Pick(Command, frozen=True, tag="pick"):
    picture: Picture


class Said(Event, frozen=True, tag="said"):
    round: int
    seat: str
    text: str


class Picked(Event, frozen=True, tag="picked"):
    round: int
    picture: Picture
    target: Picture


class RoundBegan(Event, frozen=True, tag="round_began"):
    """The first round has no such event: it is in the view."""

    round: int
    target: Picture | None = None
    """Only the director is told."""


class View(Struct, frozen=True):
    pictures: tuple[Picture, ...]
    """In this seat's own order, so that a position describes nothing."""
    round: int
    rounds: int
    target: Picture | None
    chat: tuple[Said, ...]


class State(Struct, frozen=True):
    orders: dict[str, tuple[Picture, ...]]
    targets: tuple[Picture, ...]
    round: int = 1
    chat: tuple[Said, ...] = ()
    """Of this round."""

    @property
    def target(self) -> Picture:
        return self.targets[self.round - 1]


def row_counts(picture: Picture) -> tuple[int, ...]:
    """Count the filled squares of each row, from the top."""
    return tuple(row.count("#") for row in picture.split("/"))


def _draw(count: int, random: Random) -> list[Picture]:
    """Draw symmetric pictures that have no empty row, and that differ in their rows' counts."""
    found: dict[tuple[int, ...], Picture] = {}
    while len(found) < count:
        halves = ["".join(random.choices(".#", k=3)) for _ in range(5)]
        picture = "/".join(half + half[1::-1] for half in halves)
        if all(row_counts(picture)):
            found[row_counts(picture)] = picture
    return list(found.values())


class ReferenceGame(Task[Settings, State]):
    config_type = Settings
    state_type = State
    view_type = View
    commands = {"director": (Say,), "matcher": (Say, Pick)}
    events = (Said, Picked, RoundBegan)

    def start(self, config: Settings, seed: int) -> State:
        random = Random(seed)
        pictures = _draw(config.pictures, random)

        def shuffled() -> tuple[Picture, ...]:
            return tuple(random.sample(pictures, len(pictures)))

        targets = tuple(picture for _ in range(config.repetitions) for picture in shuffled())
        return State({seat: shuffled() for seat in self.commands}, targets)

    def step(self, state: State, seat: str, command: Command, now: float) -> tuple[State, Sequence[Event]]:
        events: list[Event] = []
        if isinstance(command, Say):
            if not command.text.strip():
                raise RefusedError("blank", "A message needs some text.")
            if sum(said.seat == seat for said in state.chat) >= MAX_MESSAGES:
                raise RefusedError("too_many", "You have sent all the messages that one round allows.")
            events = [Said(state.round, seat, command.text.strip())]
        elif isinstance(command, Pick):
            if command.picture not in state.targets:
                raise RefusedError("unknown_picture", "There is no such picture.")
            if not any(said.seat == "director" for said in state.chat):
                raise RefusedError("too_early", "Please wait for your partner's description.")
            rest = state.targets[state.round :]
            after = RoundBegan(state.round + 1, rest[0]) if rest else Ended("completed")
            events = [Picked(state.round, command.picture, state.target), after]
        return self.fold_all(state, events, now)

    def fold(self, state: State, event: Event, at: float) -> State:
        if isinstance(event, Said):
            return replace(state, chat=(*state.chat, event))
        return replace(state, round=event.round, chat=()) if isinstance(event, RoundBegan) else state

    def view(self, state: State, seat: str) -> View:
        target = state.target if seat == "director" else None
        return View(state.orders[seat], state.round, len(state.targets), target, state.chat)

    def project(self, event: Event, seat: str) -> Event:
        hidden = isinstance(event, RoundBegan) and seat != "director"
        return replace(event, target=None) if hidden else event
