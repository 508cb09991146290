"""The `landmark` baseline.

`routes` finds the way, `references` and `choice` decide what to say, `wording` puts it into English, and
`system` watches the player and decides when to speak.
"""

from give_agents.landmark.system import Landmark

__all__ = ["Landmark"]
