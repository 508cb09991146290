"""The co-writing baseline that searches with a trigram model."""

import hashlib
import os
from functools import cache
from pathlib import Path

from give import CowriteSystem, Gap, UserError
from give_agents.cowrite.search import search
from give_agents.cowrite.trigrams import Trigrams

TRAINING_VARIABLE = "GIVE_NGRAM_TEXT"
MAX_TRAINING_CHARS = 100_000_000
"""It names a UTF-8 file with one sentence a line, which is then learnt in place of the built-in stories."""
BUILT_IN_TRAINING = Path(__file__).with_name("training.txt")


class Ngram(CowriteSystem):
    """Writes the likeliest sentence with the accepted words and the keywords, and repeats no mistake."""

    @classmethod
    def prepare(cls) -> None:
        cls.version = f"{cls.version}+{_train(_training_file())[1]}"

    async def write(self, gap: Gap) -> str:
        model, _ = _train(_training_file())
        words = search(model, gap)
        sentence = gap.fill(words[slot] for slot in gap.open)
        return sentence[0].upper() + sentence[1:] if sentence[0].isascii() else sentence


def built_in_stories() -> list[tuple[str, ...]]:
    return [tuple(story.splitlines()) for story in BUILT_IN_TRAINING.read_text("utf-8").split("\n\n")]


def _training_file() -> Path:
    return Path(os.environ.get(TRAINING_VARIABLE) or BUILT_IN_TRAINING)


@cache
def _train(path: Path) -> tuple[Trigrams, str]:
    """The model, and a hash of what it has learnt."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_TRAINING_CHARS + 1)
    except (OSError, UnicodeDecodeError) as error:
        raise UserError(f"{TRAINING_VARIABLE}: {path} cannot be read as UTF-8 text: {error}") from None
    if "\0" in text:
        raise UserError(f"{TRAINING_VARIABLE}: {path} is not UTF-8 text")
    if len(text) > MAX_TRAINING_CHARS:
        raise UserError(f"{TRAINING_VARIABLE}: {path} has more than {MAX_TRAINING_CHARS:,} characters")
    sentences = [line for line in text.split("\n") if Gap.words(line)]
    if not sentences:
        raise UserError(f"{TRAINING_VARIABLE}: {path} has no sentences")
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    return Trigrams(map(Gap.words, sentences)), digest
