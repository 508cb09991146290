"""What a stored run of an automatic task says about itself."""

import msgspec
from msgspec import Struct


class RunSettings(Struct):
    systems: list[str] = []
    input: str | None = None
    items: int | None = None


def settings_of(stored: str) -> RunSettings:
    return msgspec.json.decode(stored, type=RunSettings)


def input_of(task: str, stored: str) -> str:
    return settings_of(stored).input or (
        "the built-in lessons" if task == "language" else "the built-in sample"
    )
