"""Letter groups: two conditions share a letter exactly when they were not found to differ."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase


def letter_groups(order: Sequence[str], differing: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Give each condition letters, by Piepho's insert-and-absorb method. The first in `order` gets an a."""
    groups = {frozenset(order)}
    for a, b in differing:
        split = {group for group in groups if a in group and b in group}
        groups -= split
        parts = {group - {name} for group in split for name in (a, b)}
        groups |= {part for part in parts if not any(part < other for other in groups | parts)}
    ranked = sorted(groups, key=lambda group: [name not in group for name in order])
    return {name: "".join(_letter(i) for i, group in enumerate(ranked) if name in group) for name in order}


def _letter(index: int) -> str:
    """a to z, then a2 to z2, and so on."""
    lap, place = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[place] + (str(lap + 1) if lap else "")
