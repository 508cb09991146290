"""The baselines of the language task."""

from give_agents.language.associative import Associative
from give_agents.language.chance import RandomWord, Silent

__all__ = ["Associative", "RandomWord", "Silent"]
