"""What an item's texts and media are, whatever their form."""

from give_schemas.rating import Markdown, Media, Passage, RatingItem


def text_of(passage: Passage) -> str:
    """Return a passage's words. Media have none."""
    if isinstance(passage, tuple):
        return "\n".join(f"{turn.speaker}: {turn.text}" for turn in passage)
    return passage.text if isinstance(passage, Markdown) else "" if isinstance(passage, Media) else passage


def media_of(item: RatingItem) -> list[Media]:
    passages = (each.content for each in (*item.panels, *item.outputs))  # type: ignore[attr-defined]
    return [each for each in passages if isinstance(each, Media)]
