"""The simulated players that come with the platform."""

from give_agents.players.careful import Careful
from give_agents.players.noisy import Noisy

__all__ = ["Careful", "Noisy"]
