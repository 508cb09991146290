"""The source of random ids and seeds. It is the system's own, except inside `repeatable`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from random import Random, SystemRandom

_SYSTEM = SystemRandom()
_source = ContextVar[Random]("chance", default=_SYSTEM)


def random_bits(count: int) -> int:
    return _source.get().getrandbits(count)


@contextmanager
def repeatable(seed: int) -> Iterator[None]:
    """Draw from a seed, in this asyncio task and in those that it starts. It is for rehearsals alone."""
    token = _source.set(Random(f"chance {seed}"))
    try:
        yield
    finally:
        _source.reset(token)
