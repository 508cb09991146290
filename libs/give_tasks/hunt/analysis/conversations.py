"""A game as training data, from the guide's side and from the player's."""

from collections.abc import Callable, Iterator

from give_analysis.export.conversations import Log, Turn
from give_schemas import hunt
from give_schemas.base import Event
from give_schemas.episode import Record
from give_tasks.hunt.analysis.in_words import deed_in_words, in_view, joined, world_in
from give_tasks.hunt.analysis.summary import first_shown
from give_tasks.hunt.llm.guide import PROMPT, briefing
from give_tasks.hunt.pixels import as_png, render
from give_tasks.hunt.rules import State

PLAYER_PROMPT = (
    "You play a game in a house of square tiles, and follow a guide's instructions. Never step on a "
    "glowing alarm tile. Reply with your moves, separated by commas."
)


def states(log: Log) -> Iterator[tuple[Record, Event, State]]:
    """Yield each event with the state after it."""
    task = log.rules.task
    state = task.start(log.config, log.started.seed)
    for record, event in log.events:
        yield record, event, (state := task.fold(state, event, record.at))


def giving(log: Log) -> Iterator[Turn]:
    """Brief the guide as the system `llm` is briefed."""
    yield Turn("system", PROMPT)
    deeds: list[str] = []
    for _, event, state in states(log):
        deeds.append(deed_in_words(state, event))
        if isinstance(event, hunt.Instructed):
            quiet = "The game has just begun." if event.number == 1 else "The player has been standing still."
            news = f"The player did this: {joined(deeds)}." if any(deeds) else quiet
            yield Turn("user", briefing(world_in(state), log.config.options, [news]), _frame(state))
            yield Turn("assistant", event.text)
            deeds = []


def following(log: Log) -> Iterator[Turn]:
    """Show the player each instruction and the view. The answer is all that it did until the next."""
    yield Turn("system", PLAYER_PROMPT)
    shown = first_shown(log.events, simulated=log.started.player != "person")
    deeds: list[str] | None = None
    for record, event, state in states(log):
        if instruction := shown.get(record.seq):
            if deeds is not None:
                yield Turn("assistant", joined(deeds) or "wait")
            sight = [f"- {name}, {place}" for name, place in in_view(state)] or ["- only walls and floor"]
            text = "\n".join(["You see:", *sight, f"Instruction: {instruction.text}"])
            yield Turn("user", text, _frame(state, instruction))
            deeds = []
        elif deeds is not None:
            deeds.append(deed_in_words(state, event))
    yield Turn("assistant", joined(deeds or ()))


def _frame(state: State, pointers: hunt.Instructed | None = None) -> Callable[[], bytes]:
    return lambda: as_png(render(state.config.world.scene, state.situation, pointers=pointers))
