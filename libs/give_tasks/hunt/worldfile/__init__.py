"""Worlds as text. The format is described in docs/reference/worlds.md."""

from give_tasks.hunt.worldfile.lines import WorldFileError
from give_tasks.hunt.worldfile.reader import MAX_CHARS, parse
from give_tasks.hunt.worldfile.writer import format

__all__ = ["MAX_CHARS", "WorldFileError", "format", "parse"]
