"""A task's named seats."""

import hashlib
from typing import Literal, NamedTuple

from give_schemas.base import Role


class Seat(NamedTuple):
    """A named place in a task, which a person, a system or a simulated player can hold."""

    name: Role
    default: Literal["person", "system"] = "person"
    """Who holds it when a study does not say."""
    label: str = ""
    """What the other seats' pages call its holder, such as `guide`. By default the name."""


CLOCK: Role = ""
"""What `step` is given as the seat of a `Tick`, which no seat sends."""


def seat_seed(seed: int, seat: Role) -> int:
    """Derive the seed of a seat's own random choices. It does not give away the seed of the rules."""
    return int.from_bytes(hashlib.sha256(f"{seed}:{seat}".encode()).digest()[:6])
