"""A rating study's items: from its file into the database, and from there into episodes."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from random import Random

import msgspec

from give_files.text import read_text
from give_schemas.console import ItemsInUse, Upload
from give_schemas.errors import FieldError, UserError
from give_schemas.rating import RatingItem
from give_schemas.study import RatingSettings
from give_store.database import Database
from give_studies.design import ItemPool
from give_tasks.rating.identity import by_fingerprint
from give_tasks.rating.items import (
    MAX_BYTES,
    check_items,
    encode_items,
    load_items,
    read_items,
    sample_items,
    store_items,
)
from give_tasks.rating.rules import rated_items
from give_tasks.rating.sequence import make_config

__all__ = ["Pool", "check_stored", "gather", "pool", "rated_items", "upload"]

STORED = "upload:"


def gather(
    settings: RatingSettings, folder: Path | None, episodes: int = 1
) -> tuple[RatingSettings, dict[str, str]]:
    """The settings with the items named by digest, and what there is to store under it."""
    if settings.items.startswith(STORED):
        return settings, {}
    try:
        if settings.items == "sample":
            items = sample_items(settings.questions)
        elif folder is None:
            raise UserError("upload a file of items, or use `sample`")
        else:
            path = folder / settings.items
            items = read_items(read_text(path, MAX_BYTES).encode(), str(path))
    except UserError as error:
        raise FieldError(("rating", "items"), str(error)) from None
    check_items(items, settings)
    _check_enough(items, settings, episodes)
    digest, text = encode_items(items)
    name = Path(settings.items).name[:255]
    return msgspec.structs.replace(settings, items=STORED + digest, items_name=name), {digest: text}


def _check_enough(items: Sequence[RatingItem], settings: RatingSettings, episodes: int) -> None:
    count, needed = len(by_fingerprint(items)), episodes * settings.items_each
    if episodes > 1 and count < needed:
        raise FieldError(
            ("design", "episodes_each"),
            f"{episodes} episodes of {settings.items_each} items need {needed} items, and there are {count}",
        )


async def check_stored(db: Database, settings: RatingSettings, episodes: int = 1) -> None:
    try:
        items = await load_items(db, settings.items)
    except UserError as error:
        raise FieldError(("rating", "items"), str(error)) from None
    await asyncio.to_thread(check_items, items, settings)
    await asyncio.to_thread(_check_enough, items, settings, episodes)


async def upload(db: Database, content: bytes, filename: str) -> Upload:
    items = await asyncio.to_thread(read_items, content, filename)
    return Upload(STORED + await store_items(db, items), len(items), sum(bool(item.gold) for item in items))


class Pool(ItemPool):
    def __init__(self, settings: RatingSettings, items: Sequence[RatingItem]) -> None:
        self._settings = settings
        self.items_each, self.ratings_per_item = settings.items_each, settings.ratings_per_item
        self._count, self._first = len(items), list(items[:3])
        self._items = by_fingerprint(items)
        self._gold = [item for item in items if item.gold]
        self.ids: Sequence[str] = tuple(self._items)
        """The fingerprints of the items that need ratings, which gold items do not."""

    def name(self, id: str) -> str:
        """The id that an item has in its file."""
        return self._items[id].id

    def overview(self) -> ItemsInUse:
        return ItemsInUse(self._settings.items, self._count, len(self._gold), self._first)

    def config(self, chosen: Sequence[str], seed: int) -> bytes:
        """An episode's config: the chosen items, with gold items and repeats among them."""
        random = Random(seed)
        gold = random.sample(self._gold, min(len(self._gold), self._settings.gold_each))
        return msgspec.json.encode(
            make_config(self._settings, [self._items[id] for id in chosen], gold, random)
        )


async def pool(db: Database, settings: RatingSettings) -> Pool:
    return Pool(settings, await load_items(db, settings.items))
