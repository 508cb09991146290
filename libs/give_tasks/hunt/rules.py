"""The treasure hunt as a task."""

from collections.abc import Mapping, Sequence

import msgspec

from give_core.task import RefusedError, Task
from give_schemas import hunt
from give_schemas.base import Command, Event, Role, tag_of
from give_schemas.episode import Ended, Tick
from give_schemas.questionnaire import Answer
from give_tasks.hunt import tutorial
from give_tasks.hunt.actions import act
from give_tasks.hunt.body import shows_on_grid
from give_tasks.hunt.mechanics import mechanics
from give_tasks.hunt.pointing import for_player, pointers
from give_tasks.hunt.state import HuntProgress, State
from give_tasks.hunt.talking import say
from give_tasks.hunt.visibility import visible_objects

__all__ = ["Hunt", "State"]

_ACTIONS = (hunt.Move, hunt.Turn, hunt.Walk, hunt.Press, hunt.Take)
_DEEDS = (
    hunt.Moved,
    hunt.Turned,
    hunt.Walked,
    hunt.Pressed,
    hunt.Taken,
    hunt.AlarmSounded,
    hunt.HelpRequested,
    hunt.Said,
)
_FOR_SYSTEM = frozenset((*_DEEDS, hunt.Status, hunt.PointerRefused))
_FOR_PLAYER = frozenset((*_DEEDS, hunt.Instructed, hunt.LessonAdvanced))
_decode_progress = msgspec.json.Decoder(HuntProgress).decode


class Hunt(Task[hunt.HuntConfig, State]):
    """The player wins by taking the trophy, and loses by sounding the alarm."""

    config_type = hunt.HuntConfig
    commands = {
        "participant": (*_ACTIONS, hunt.AskForHelp, hunt.Say, hunt.Display),
        "system": (hunt.Instruct,),
    }
    events = (*_DEEDS, hunt.Instructed, hunt.PointerRefused, hunt.Displayed, hunt.Status, hunt.LessonAdvanced)

    def for_participant(self, config: hunt.HuntConfig, answers: Mapping[str, Answer]) -> hunt.HuntConfig:
        return msgspec.structs.replace(config, player_answers=dict(answers))

    def start(self, config: hunt.HuntConfig, seed: int) -> State:
        return _state(config, HuntProgress(config.world.start))

    def step(self, state: State, seat: Role, command: Command, now: float) -> tuple[State, Sequence[Event]]:
        if state.progress.over:
            raise RefusedError("ended", "The game is over.")
        events: list[Event]
        if type(command) is Tick:
            is_due = not state.progress.lesson and now >= state.progress.status_due
            return _respond(state, [], now) if is_due else (state, ())
        if type(command) is hunt.Instruct:
            events = _instruct(state, command)
        elif type(command) is hunt.Display:
            if not 1 <= command.number <= state.progress.instruction_count:
                raise RefusedError("unknown_instruction", "No instruction has that number.")
            return state, [hunt.Displayed(command.number)]
        elif isinstance(command, _ACTIONS):
            return _respond(state, act(state, command, now), now)
        elif isinstance(command, hunt.AskForHelp):
            events = [hunt.HelpRequested()]
            return _respond(state, events, now) if state.config.tutorial else (state, events)
        elif isinstance(command, hunt.Say):
            allowed = state.config.options.talk and not state.config.tutorial
            events = [say(command, allowed=allowed, rested_at=state.progress.rested_at, now=now)]
        else:
            raise RefusedError("unknown_command", f"The hunt has no command '{tag_of(command)}'.")
        return state.after(events, now), events

    def fold(self, state: State, event: Event, at: float) -> State:
        return state.after((event,), at)

    def save(self, state: State) -> bytes:
        return msgspec.json.encode(state.progress)

    def restore(self, config: hunt.HuntConfig, saved: bytes) -> State:
        return _state(config, _decode_progress(saved))

    def deadline(self, state: State) -> float | None:
        """Ask for a tick every whole second.

        The tutorial has no system to tell, and wants one for its welcome.
        """
        progress = state.progress
        return None if progress.over or progress.lesson else progress.status_due

    def view(self, state: State, role: Role) -> hunt.PlayerView | hunt.SystemView:
        config, now = state.config, state.progress
        if role == "system":
            return hunt.SystemView(
                config.world, now.situation, now.code_progress, config.player_answers, config.options
            )
        lesson = (now.lesson or tutorial.FIRST_LESSON) if config.tutorial else None
        return hunt.PlayerView(config.world.scene, now.situation, now.instructions, lesson, config.options)

    def project(self, event: Event, role: Role) -> Event | None:
        if role == "system":
            return event if type(event) in _FOR_SYSTEM else None
        if type(event) not in _FOR_PLAYER:
            return None
        if type(event) is hunt.Instructed:
            return for_player(event)
        return hunt.Pressed(event.button, event.situation) if type(event) is hunt.Pressed else event


def _state(config: hunt.HuntConfig, progress: HuntProgress) -> State:
    # Games share one copy of their world, so that caches find it by identity and not by comparing it.
    shared = mechanics(config.world)
    return State(msgspec.structs.replace(config, world=shared.world), shared, progress)


def _respond(state: State, deeds: list[Event], now: float) -> tuple[State, list[Event]]:
    """Follow what the player did, if anything, with a status and the outcome, or with the tutor's words."""
    state = state.after(deeds, now) if deeds else state
    if state.config.tutorial:
        response = tutorial.respond(state, deeds)
    elif deeds and type(last := deeds[-1]) is hunt.Walked and not shows_on_grid(last):
        # Working out what is in view costs far more than the walk, so a small move waits for the next tick.
        return state, deeds
    else:
        situation = state.progress.situation
        response = [hunt.Status(situation.pose, visible_objects(state.mechanics.layout.scene, situation))]
        if situation.trophy_taken:
            response.append(Ended("won"))
        elif deeds and type(alarm := deeds[-1]) is hunt.AlarmSounded:
            kind = "button" if alarm.source in state.mechanics.layout.buttons else "tile"
            response.append(Ended("lost", f"alarm {kind} {alarm.source}"))
    return state.after(response, now), deeds + response


def _instruct(state: State, command: hunt.Instruct) -> list[Event]:
    layout, target = state.mechanics.layout, command.refers_to
    if state.config.tutorial:
        raise RefusedError("tutorial", "The tutorial gives its own instructions.")
    if not command.text.strip():
        raise RefusedError("blank_instruction", "An instruction needs some text.")
    if target is not None and target not in layout.places and target not in layout.rooms:
        raise RefusedError("unknown_object", f"refers_to is {target!r}, but no object or room has that id.")
    number = state.progress.instruction_count + 1
    if command.arrow is None and command.highlight is None:
        return [hunt.Instructed(number, command.text, target)]
    arrow, highlight, refused = pointers(command, number, layout, state.config.options)
    return [hunt.Instructed(number, command.text, target, arrow, highlight), *refused]
