"""The simulated writer's random choices, all made before the first round."""

from random import Random

from give_schemas.cowrite import CowriteConfig, Story
from give_tasks.cowrite.words import split_words

ROUNDS = 10


def plan_rounds(story: Story, seed: int, rounds: int = ROUNDS, gap: int | None = None) -> CowriteConfig:
    """The first round has no keyword, and each later one has one more, whether or not it is yet accepted."""
    gap, slots, _ = _draw(story, seed, gap)
    return CowriteConfig(story, gap, tuple(slots), rounds)


def plan_single_step(
    story: Story, seed: int, accepts: int | None = None, keywords: int | None = None, gap: int | None = None
) -> CowriteConfig:
    """One round, with at least one slot open. The keywords are words of open slots.

    A number that is not given is drawn evenly from those that are possible, and one that is too large is cut.
    """
    gap, slots, random = _draw(story, seed, gap)
    most = len(slots) - 1
    accepts = random.randint(0, most) if accepts is None else min(accepts, most)
    filled, left = slots[:accepts], slots[accepts:]
    keywords = random.randint(0, len(left)) if keywords is None else min(keywords, len(left))
    return CowriteConfig(story, gap, tuple(left[:keywords]), 1, "single", keywords, tuple(sorted(filled)))


def _draw(story: Story, seed: int, gap: int | None) -> tuple[int, list[int], Random]:
    """The missing sentence, unless it is given, and its slots in a random order."""
    random = Random(seed)
    gap = random.randrange(len(story.sentences)) if gap is None else range(len(story.sentences))[gap]
    slots = list(range(len(split_words(story.sentences[gap]))))
    random.shuffle(slots)
    return gap, slots, random
