"""`seq2seq`: a pretrained encoder-decoder fills the open slots."""

import re
from functools import cache

from give import CowriteSystem, Gap
from give_agents.pretrained.infilling import Infiller
from give_agents.pretrained.loading import in_turn, load

CONTEXT_WORDS = 120
"""On each side of the gap. T5 was trained on 512 pieces."""


@cache
def _infiller() -> Infiller:
    return Infiller(load("GIVE_SEQ2SEQ_MODEL", "google-t5/t5-small", "AutoModelForSeq2SeqLM"))


class Seq2seq(CowriteSystem):
    """Keeps the accepted words and the number of slots, and uses every keyword."""

    @classmethod
    def prepare(cls) -> None:
        cls.version = f"{_infiller().model.identity}+{cls.version}"

    async def write(self, gap: Gap) -> str:
        before = " ".join(" ".join(gap.before).split()[-CONTEXT_WORDS:])
        after = " ".join([gap.ending, *" ".join(gap.after).split()[:CONTEXT_WORDS]])
        slots = [word or set(gap.ruled_out(slot)) for slot, word in enumerate(gap.slots)]
        keywords = [_as_in(gap, word) for word in gap.unplaced]
        return gap.fill(await in_turn(lambda: _infiller().fill(before, slots, after, keywords)))


def _as_in(gap: Gap, keyword: str) -> str:
    """Keywords come in lower case, and the model knows a name only by its capital."""
    if keyword.partition("'")[0] == "i":
        return keyword.capitalize()
    found = re.findall(rf"\b{re.escape(keyword)}\b", " ".join((*gap.before, *gap.after)), re.IGNORECASE)
    return keyword if keyword in found or not found else str(found[0])
