"""A secret number passes from the source through the middle to the sink. Each hears only the seat before."""

from random import Random

from msgspec import Struct

from give.tasks import Command, Ended, Event, RefusedError, Seat, SeatSystem, Task, TaskSpec

SEATS = ("source", "middle", "sink")


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    largest: int = 999


class Pass(Command, frozen=True, tag="pass"):
    number: int


class Passed(Event, frozen=True, tag="passed"):
    to: str | None
    number: int


class State(Struct, frozen=True):
    numbers: tuple[int, ...]
    """The secret, and then what each seat has passed on."""


class View(Struct, frozen=True):
    heard: int | None
    done: bool


class Relay(Task[Settings, State]):
    config_type, state_type, view_type = Settings, State, View
    commands = dict.fromkeys(SEATS, (Pass,))
    events = (Passed,)

    def start(self, config, seed):
        return State((Random(seed).randint(1, config.largest),))

    def step(self, state, seat, command, now):
        turn = len(state.numbers) - 1
        if seat != SEATS[turn]:
            raise RefusedError("not_your_turn", "It is not your turn.")
        if seat != "sink":
            return self.fold_all(state, [Passed(SEATS[turn + 1], command.number)], now)
        ended = Ended("won" if command.number == state.numbers[0] else "lost")
        return self.fold_all(state, [Passed(None, command.number), ended], now)

    def fold(self, state, event, at):
        return State((*state.numbers, event.number)) if isinstance(event, Passed) else state

    def view(self, state, seat):
        heard = state.numbers[SEATS.index(seat) :]
        return View(heard[0] if heard else None, len(heard) > 1)

    def project(self, event, seat):
        return event if event.to == seat else None


class Faithful(SeatSystem):
    """Passes on what it hears."""

    task = "relay"

    async def connection_established(self):
        if self.view.heard is not None and not self.view.done:
            self.send(Pass(self.view.heard))

    async def handle_event(self, event):
        self.send(Pass(event.number))


SPEC = TaskSpec(
    name="relay",
    seats=[Seat(name) for name in SEATS],
    rules=Relay,
    baselines={"faithful": "relay_task:Faithful"},
    players={"passer": "relay_task:Faithful"},
)
