"""The dialog as a task."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from give_core.task import RefusedError, Task
from give_schemas.base import Command, Event, Role, tag_of
from give_schemas.dialog import DialogView, Finish, Line, Replied, Reply, Said, Say
from give_schemas.episode import Ended, Tick
from give_schemas.study import DialogSettings
from give_tasks.dialog.replies import fit

BY_PARTICIPANT = "finished by the participant"
BY_SYSTEM = "ended by the system"
BY_LIMIT = "reached the most turns"


class DialogProgress(msgspec.Struct, frozen=True):
    lines: tuple[Line, ...] = ()
    asked_at: float = 0.0
    over: bool = False

    @property
    def reply_due(self) -> bool:
        return len(self.lines) % 2 == 0

    @property
    def turns(self) -> int:
        """How many utterances have been answered."""
        return max(0, len(self.lines) - 1) // 2


class State(NamedTuple):
    config: DialogSettings
    progress: DialogProgress


class Dialog(Task[DialogSettings, State]):
    """Completed when the participant finishes, the system ends it, or the turns run out."""

    config_type = DialogSettings
    commands = {"participant": (Say, Finish), "system": (Reply,)}
    events = (Said, Replied)
    view_type = DialogView

    def start(self, config: DialogSettings, seed: int) -> State:
        return State(config, DialogProgress())

    def step(self, state: State, seat: Role, command: Command, now: float) -> tuple[State, Sequence[Event]]:
        if state.progress.over:
            raise RefusedError("ended", "The conversation is over.")
        events: list[Event] = []
        match command:
            case Say():
                events = [_say(state, command)]
            case Reply():
                events = _reply(state, fit(command))
            case Finish():
                if state.progress.turns < state.config.min_turns:
                    raise RefusedError("too_early", "Please chat a little longer before you finish.")
                events = [Ended("completed", BY_PARTICIPANT)]
            case Tick():
                if (due := self.deadline(state)) is not None and now >= due:
                    detail = f"The system did not reply within {state.config.reply_seconds:g} s."
                    events = [Ended("system_failed", detail)]
            case _:
                raise RefusedError("unknown_command", f"A dialog has no command '{tag_of(command)}'.")
        for event in events:
            state = self.fold(state, event, now)
        return state, events

    def fold(self, state: State, event: Event, at: float) -> State:
        progress = state.progress
        match event:
            case Said():
                lines = (*progress.lines, Line("participant", event.text))
                progress = replace(progress, lines=lines, asked_at=at)
            case Replied():
                progress = replace(progress, lines=(*progress.lines, Line("system", event.text)))
            case Ended():
                progress = replace(progress, over=True)
        return State(state.config, progress)

    def save(self, state: State) -> bytes:
        return msgspec.json.encode(state.progress)

    def restore(self, config: DialogSettings, saved: bytes) -> State:
        return State(config, msgspec.json.decode(saved, type=DialogProgress))

    def deadline(self, state: State) -> float | None:
        config, progress = state
        return progress.asked_at + config.reply_seconds if progress.reply_due and not progress.over else None

    def view(self, state: State, role: Role) -> DialogView:
        config, progress = state
        scenario = config.scenario if role == "participant" else None
        limits = config.min_turns, config.max_turns, config.reply_seconds
        return DialogView(*limits, config.speech, progress.lines, scenario.brief if scenario else None)

    def project(self, event: Event, role: Role) -> Event | None:
        if isinstance(event, Replied):
            return Replied(event.turn, event.text) if role == "participant" else None
        return event


def _say(state: State, command: Say) -> Said:
    if state.progress.reply_due:
        raise RefusedError("not_your_turn", "Please wait for the reply.")
    if not (text := command.text.strip()):
        raise RefusedError("blank_utterance", "A message needs some text.")
    spoken = command.spoken or command.confidence is not None
    return Said(state.progress.turns + 1, text, spoken, command.confidence)


def _reply(state: State, reply: Reply) -> list[Event]:
    if not state.progress.reply_due:
        raise RefusedError("not_your_turn", "A system gives one reply to each utterance.")
    turn = len(state.progress.lines) // 2
    replied = Replied(turn, reply.text, reply.last, reply.full_length)
    if reply.last or turn >= state.config.max_turns:
        return [replied, Ended("completed", BY_SYSTEM if reply.last else BY_LIMIT)]
    return [replied]
