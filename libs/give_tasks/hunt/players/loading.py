"""Finds the simulated player that a name stands for."""

from inspect import iscoroutinefunction
from pkgutil import resolve_name

from give.worker import LLM, load_class, system_name
from give_agents import PLAYERS
from give_schemas.errors import UserError
from give_schemas.study import PERSON
from give_tasks.hunt import pixels
from give_tasks.hunt.players.player import Player


def load_player(spec: str) -> tuple[str, type[Player]]:
    """Return a player's name in the log, and its class."""
    if spec == LLM:
        from give_agents.players.llm import LlmPlayer

        return spec, _able(LlmPlayer.configured())
    if spec in PLAYERS:
        return spec, resolve_name(PLAYERS[spec])
    if ":" not in spec:
        choices = ", ".join([*PLAYERS, LLM, "file.py:Class"])
        raise UserError(f"there is no player {spec!r}: choose one of {choices} or module:Class")
    player = load_class(spec, Player, "give.players.Player")  # type: ignore[type-abstract]
    if not iscoroutinefunction(player.decide):
        raise UserError(f"{spec}: `decide` must be written `async def decide(self, view)`")
    name = system_name(spec)
    return f"own-{name}" if name in (*PLAYERS, LLM, PERSON) else name, _able(player)


def _able(player: type[Player]) -> type[Player]:
    if player.frame_size:
        pixels.require()
    return player
