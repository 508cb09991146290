"""Moved to `give_core.terminal`."""

from give_core.terminal import inert

__all__ = ["inert"]
