"""The order in which one participant sees their items."""

from collections.abc import Sequence
from random import Random

from give_schemas.rating import OpinionScore, Purpose, RatingConfig, RatingItem, Showing
from give_schemas.study import RatingSettings


def make_config(
    settings: RatingSettings, items: Sequence[RatingItem], gold: Sequence[RatingItem], random: Random
) -> RatingConfig:
    """Shuffle the items and their sides, and show up to `repeats_each` of them again.

    The earliest items are the ones repeated. At least half of the other items, and never none, come
    between the two showings; an item for which that cannot be is not repeated.
    """

    def show(item: RatingItem, purpose: Purpose) -> Showing:
        sides = len(item.outputs)
        return Showing(item, tuple(random.sample(range(sides), sides)), purpose)

    showings = [show(item, "ordinary") for item in items] + [show(item, "gold") for item in gold]
    random.shuffle(showings)
    gap = max(1, len(showings) // 2)
    for first in [each for each in showings if each.purpose == "ordinary"][: settings.repeats_each]:
        earliest = showings.index(first) + gap + 1
        if earliest <= len(showings):
            showings.insert(random.randint(earliest, len(showings)), show(first.item, "repeat"))
    has_mos = any(isinstance(question, OpinionScore) for question in settings.questions)
    play_to_end = has_mos if settings.play_to_end is None else settings.play_to_end
    return RatingConfig(settings.items, settings.questions, tuple(showings), play_to_end)
