"""Spaces of text."""

import string
from random import Random
from typing import Any

import msgspec
import numpy as np
from gymnasium.spaces import Text

from give._contract.values import random_value
from give_schemas.base import Command


class AnyText(Text):
    """Every string up to a length. Gymnasium's own `Text` holds only the characters that it samples from."""

    def __init__(self, max_length: int) -> None:
        super().__init__(max_length, min_length=0, charset=string.ascii_letters + string.digits + " .,")

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length


class TypedText(str):
    """A string with the `dtype` of its space, which PettingZoo asks of every observation."""

    dtype = np.dtype(str)


class Commands(AnyText):
    """One of a seat's commands as JSON, or the empty string to pass. A sample has the form of a command."""

    def __init__(self, kinds: tuple[type[Command], ...], max_length: int) -> None:
        super().__init__(max_length)
        self._kinds = kinds

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        random = Random(int(self.np_random.integers(2**63)))
        if not self._kinds:
            return ""
        return msgspec.json.encode(random_value(random.choice(self._kinds), None, random)).decode()
