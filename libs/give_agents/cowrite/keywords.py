"""The floor of the co-writing task: a system that knows no language."""

from give import CowriteSystem, Gap


class Keywords(CowriteSystem):
    """Puts each keyword in the first free slot where it has not been refused, and `UNK` in the others."""

    async def write(self, gap: Gap) -> str:
        free = gap.open
        placed = {}
        for keyword in gap.unplaced:
            slot = next((slot for slot in free if keyword not in gap.ruled_out(slot)), None)
            if slot is not None:
                placed[slot] = keyword
                free = tuple(other for other in free if other != slot)
        return gap.fill(placed.get(slot, "UNK") for slot in gap.open)
