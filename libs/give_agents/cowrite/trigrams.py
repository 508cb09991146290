"""A trigram language model with interpolated Kneser-Ney smoothing."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from sys import intern

START, END = "<s>", "</s>"
DISCOUNT = 0.8
SUGGESTIONS = 8


class Followers:
    """How often each word came after one context."""

    __slots__ = ("commonest", "counts", "spare", "total")

    def __init__(self, counts: dict[str, int]) -> None:
        self.counts = counts
        self.total = sum(counts.values())
        self.spare = DISCOUNT * len(counts)
        likeliest = sorted(counts, key=counts.__getitem__, reverse=True)
        self.commonest = tuple(word for word in likeliest[: SUGGESTIONS + 1] if word not in (START, END))

    def probability(self, word: str, otherwise: float) -> float:
        count = self.counts.get(word)
        return ((count - DISCOUNT if count else 0) + self.spare * otherwise) / self.total


class Trigrams:
    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        triples: defaultdict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        for sentence in sentences:
            words = [START, START, *map(intern, sentence), END]
            for first, second, third in zip(words, words[1:], words[2:], strict=False):
                counts = triples[first, second]
                counts[third] = counts.get(third, 0) + 1
        # The shorter contexts count in how many ways a word was reached, and not how often.
        pairs: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for (_, second), counts in triples.items():
            pairs[second].update(counts.keys())
        leaders: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for second, counts in pairs.items():
            for third, count in counts.items():
                leaders[third][second] = count
        self._after_two = {context: Followers(counts) for context, counts in triples.items()}
        self._after_one = {context: Followers(counts) for context, counts in pairs.items()}
        self._before = {word: Followers(counts).commonest for word, counts in leaders.items()}
        self._anywhere = Followers({word: len(counts) for word, counts in leaders.items()})
        self._unknown = 1 / (len(leaders) + 1)

    def alone(self, word: str) -> float:
        """The probability of a word out of context. That of an unknown one is small, but never 0."""
        return self._anywhere.probability(word, self._unknown)

    def probability(self, first: str, second: str, word: str) -> float:
        probability = self.alone(word)
        if followers := self._after_one.get(second):
            probability = followers.probability(word, probability)
            if followers := self._after_two.get((first, second)):
                probability = followers.probability(word, probability)
        return probability

    def after(self, first: str, second: str) -> tuple[str, ...]:
        """Words that are likely to come next."""
        two, one = self._after_two.get((first, second)), self._after_one.get(second, self._anywhere)
        return (*two.commonest, *one.commonest) if two else one.commonest

    def before(self, word: str) -> tuple[str, ...]:
        """Words that are likely to lead to this one."""
        return self._before.get(word, ())
