"""A rating study's items: from its file into the database, and from there into episodes."""

import asyncio
import hashlib
from collections.abc import Sequence
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from give_schemas.console import ItemsInUse, Upload
from give_schemas.errors import FieldError, UserError
from give_schemas.questionnaire import Preference
from give_schemas.rating import RatingItem
from give_schemas.study import ItemColumns, RatingSettings, Study, StudyFile
from give_store.database import Database
from give_studies.design import ItemPool
from give_tasks.rating.identity import by_fingerprint
from give_tasks.rating.items import (
    check_items,
    encode_items,
    load_items,
    read_file,
    read_path,
    sample_items,
    store_items,
)
from give_tasks.rating.items.loading import ItemFile
from give_tasks.rating.rules import rated_items
from give_tasks.rating.sequence import make_config

__all__ = ["Pool", "check_stored", "gather", "pool", "rated_items", "upload"]

STORED = "upload:"


def gather(file: StudyFile, settings: RatingSettings, folder: Path | None) -> Study:
    """Make a study that names its items by digest, and holds what there is to store."""
    if settings.columns and (settings.items == "sample" or settings.items.startswith(STORED)):
        raise FieldError(("rating", "columns"), "these have no effect, since `items` names no file")
    if settings.items.startswith(STORED):
        return Study(file=file, materials=())
    try:
        if settings.items == "sample":
            found = ItemFile(sample_items(settings.questions), {}, [])
        elif folder is None:
            raise UserError("upload a file of items, or use `sample`")
        else:
            found = read_path(folder / settings.items, settings.columns, settings.questions)
    except UserError as error:
        raise FieldError(("rating", "items"), str(error)) from None
    check_items(found.items, settings)
    _check_enough(found.items, settings, file.design.episodes_each or 1)
    digest, text = encode_items(found.items)
    stored = replace(
        settings, items=STORED + digest, items_name=Path(settings.items).name[:255], columns=None
    )
    return Study(
        file=replace(file, rating=stored),
        materials=(),
        uploads={digest: text},
        media=found.media,
        warnings=tuple(found.warnings),
    )


def _sampled(items: dict[str, RatingItem], size: int | None) -> dict[str, RatingItem]:
    """Keep the items of `size` inputs, by the order of a hash, which an edit of other items leaves alone."""
    if size is None:
        return items
    lots = {id: hashlib.sha256((item.group or id).encode()).digest() for id, item in items.items()}
    drawn = set(sorted(set(lots.values()))[:size])
    return {id: item for id, item in items.items() if lots[id] in drawn}


def _check_enough(items: Sequence[RatingItem], settings: RatingSettings, episodes: int) -> None:
    count, needed = len(_sampled(by_fingerprint(items), settings.sample_size)), episodes * settings.items_each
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


class _Reading(msgspec.Struct):
    """The settings that say how a file is read."""

    columns: ItemColumns | None = None
    comparing: bool = False


async def upload(db: Database, content: bytes, filename: str, settings: str) -> Upload:
    try:
        how = msgspec.json.decode(settings or "{}", type=_Reading)
    except msgspec.DecodeError as error:
        raise UserError(f"the columns cannot be read: {error}") from None
    questions = [Preference(id="ab", text="-")] * how.comparing
    items, media, warnings = await asyncio.to_thread(read_file, content, filename, how.columns, questions)
    digest = await store_items(db, items, media)
    return Upload(STORED + digest, len(items), sum(bool(item.gold) for item in items), warnings=warnings)


class Pool(ItemPool):
    def __init__(self, settings: RatingSettings, items: Sequence[RatingItem]) -> None:
        self._settings = settings
        self.items_each, self.ratings_per_item = settings.items_each, settings.ratings_per_item
        self._count, self._first = len(items), list(items[:3])
        self.items = by_fingerprint(items)
        """All but the gold items, by fingerprint, whether or not people rate them."""
        self._gold = [item for item in items if item.gold]
        self.ids: Sequence[str] = tuple(_sampled(self.items, settings.sample_size))
        """The fingerprints of the items that need ratings, which gold items do not."""

    def name(self, id: str) -> str:
        """The id that an item has in its file."""
        return self.items[id].id

    def overview(self) -> ItemsInUse:
        return ItemsInUse(self._settings.items, self._count, len(self._gold), self._first)

    def config(self, chosen: Sequence[str], seed: int) -> bytes:
        """An episode's config: the chosen items, with gold items and repeats among them."""
        random = Random(seed)
        gold = random.sample(self._gold, min(len(self._gold), self._settings.gold_each))
        return msgspec.json.encode(
            make_config(self._settings, [self.items[id] for id in chosen], gold, random)
        )


async def pool(db: Database, settings: RatingSettings) -> Pool:
    return Pool(settings, await load_items(db, settings.items))
