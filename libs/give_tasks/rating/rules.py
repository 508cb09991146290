"""Rating as a task. Its episodes have no system."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from give_core.answers import AnswerError
from give_core.task import RefusedError, Task
from give_schemas.base import Command, Event, Role, tag_of
from give_schemas.episode import Ended, Record
from give_schemas.rating import Card, Presented, Rate, Rated, RaterView, RatingConfig, Showing
from give_tasks.rating.answers import check_answers
from give_tasks.rating.passages import media_of


class State(NamedTuple):
    config: RatingConfig
    rated: int

    @property
    def card(self) -> Card | None:
        """The item that is due, as its participant sees it."""
        if self.rated == len(self.config.showings):
            return None
        showing = self.config.showings[self.rated]
        following = self.config.showings[self.rated + 1 :][:1]
        preload = sorted(each.name for later in following for each in media_of(later.item))
        return card_of(showing, self.rated + 1, tuple(preload))


def card_of(showing: Showing, number: int, preload: tuple[str, ...] = ()) -> Card:
    item = showing.item
    contents = tuple(item.outputs[side].content for side in showing.order)
    return Card(number, item.context, contents, item.panels, preload)


class Rating(Task[RatingConfig, State]):
    """The participant answers the same questions about one item after another, and cannot go back."""

    config_type = RatingConfig
    commands = {"participant": (Rate,)}
    events = (Rated, Presented)

    def start(self, config: RatingConfig, seed: int) -> State:
        return State(config, 0)

    def step(self, state: State, seat: Role, command: Command, now: float) -> tuple[State, Sequence[Event]]:
        if not isinstance(command, Rate):
            raise RefusedError("unknown_command", f"Rating has no command '{tag_of(command)}'.")
        if state.card is None:
            raise RefusedError("ended", "Every item is rated.")
        if command.number != state.rated + 1:
            raise RefusedError("wrong_item", f"Item {state.rated + 1} is the one to rate now.")
        showing = state.config.showings[state.rated]
        try:
            answers = check_answers(state.config.questions, command.answers, state.card)
        except AnswerError as error:
            raise RefusedError(error.code, f"{error} ({error.item})") from None
        after = State(state.config, command.number)
        rated = Rated(command.number, showing.item.id, showing.purpose, answers)
        return after, (rated, Presented(card) if (card := after.card) else Ended("completed"))

    def fold(self, state: State, event: Event, at: float) -> State:
        return State(state.config, event.number) if isinstance(event, Rated) else state

    def save(self, state: State) -> bytes:
        return msgspec.json.encode(state.rated)

    def restore(self, config: RatingConfig, saved: bytes) -> State:
        return State(config, msgspec.json.decode(saved, type=int))

    def view(self, state: State, role: Role) -> RaterView:
        return RaterView(
            state.config.questions, len(state.config.showings), state.card, state.config.play_to_end
        )

    def project(self, event: Event, role: Role) -> Event | None:
        return event if isinstance(event, Presented) else None


def rated_items(records: Iterable[Record]) -> set[str]:
    """The ids of the items that have an ordinary rating in a log."""
    events = (msgspec.json.decode(each.data, type=Rated) for each in records if each.type == tag_of(Rated))
    return {event.item for event in events if event.purpose == "ordinary"}
