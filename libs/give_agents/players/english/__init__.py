"""A small grammar of English directions and descriptions."""

from give_agents.players.english.clauses import read

__all__ = ["read"]
