"""Keeps other people's text from giving orders to a terminal."""

import re

_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
"""Control codes other than tab and line feed, and the characters that break or reorder a line."""


def inert(text: str) -> str:
    """Make text safe to print in a terminal.

    Each unsafe character is spelt as JSON spells it, so JSON keeps its meaning.
    """
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
