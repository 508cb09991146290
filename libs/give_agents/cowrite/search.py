"""A beam search for the likeliest sentence that fits a gap."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest
from math import log
from typing import NamedTuple

from give import Gap
from give_agents.cowrite.trigrams import END, START, Trigrams

BEAM = 4
"""Drafts kept for each number of keywords left, so that those which put off a rare word do not crowd out."""
STORY_WEIGHT = 0.15
"""The share of the probability that goes to the words of the story's other sentences."""
STORY_WORDS = 6
REFUSED = -50.0
"""For a word in a slot where the writer has refused it. It is only ever chosen if nothing else fits."""


class _Draft(NamedTuple):
    score: float
    words: tuple[str, ...]
    keywords: tuple[str, ...]
    """Those that it has yet to place."""


def search(model: Trigrams, gap: Gap) -> tuple[str, ...]:
    """A word for every slot. It keeps the accepted words and uses every keyword."""
    return _Search(model, gap).best()


class _Search:
    def __init__(self, model: Trigrams, gap: Gap) -> None:
        self.model, self.gap = model, gap
        self.fixed = [word and Gap.words(word)[0] for word in gap.slots]
        story = Counter(Gap.words(" ".join((*gap.before, *gap.after))))
        self.boost = {word: STORY_WEIGHT * count / story.total() for word, count in story.items()}
        self.topical = [word for word, _ in story.most_common(STORY_WORDS)]

    def best(self) -> tuple[str, ...]:
        drafts = [_Draft(0, (START, START), self.gap.unplaced)]
        for slot in range(len(self.fixed)):
            banks: defaultdict[int, list[_Draft]] = defaultdict(list)
            for draft in self._extend(drafts, slot):
                banks[len(draft.keywords)].append(draft)
            drafts = [draft for bank in banks.values() for draft in nlargest(BEAM, bank)]
        return max(drafts, key=lambda draft: draft.score + self._score(draft, END)).words[2:]

    def _extend(self, drafts: list[_Draft], slot: int) -> Iterator[_Draft]:
        if word := self.fixed[slot]:
            for draft in drafts:
                yield _Draft(draft.score + self._score(draft, word), (*draft.words, word), draft.keywords)
            return
        refused, room = self.gap.ruled_out(slot), self.fixed[slot:].count(None)
        following = self.fixed[slot + 1] if slot + 1 < len(self.fixed) else END
        likely = (*self.topical, *(self.model.before(following) if following else ()))
        for draft in drafts:
            left = draft.keywords
            free = (*self.model.after(*draft.words[-2:]), *likely) if len(left) < room else ()
            for word in dict.fromkeys((*left, *free)):
                score = draft.score + self._score(draft, word) + REFUSED * (word in refused)
                rest = left
                if word in left:
                    # Every draft must pay for this word some time, so its rarity is no reason to wait.
                    score -= log(self.model.alone(word))
                    rest = left[: left.index(word)] + left[left.index(word) + 1 :]
                yield _Draft(score, (*draft.words, word), rest)

    def _score(self, draft: _Draft, word: str) -> float:
        probability = self.model.probability(draft.words[-2], draft.words[-1], word)
        return log((1 - STORY_WEIGHT) * probability + self.boost.get(word, 0))
