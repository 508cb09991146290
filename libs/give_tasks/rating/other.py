"""Ratings that no participant gave: those of model judges, and imported ones. They fill no quota."""

import time
from collections.abc import Iterable
from typing import Literal

import msgspec
from sqlalchemy import select

from give_schemas.rating import RatingQuestion
from give_store.database import Database
from give_store.tables import other_ratings
from give_tasks.rating.summary import Judgement

FILE = "file:"
"""Begins the request of an imported rating."""


class OtherRating(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Literal["imported", "model"]
    source: str
    """A judge's name, or the name under which a file was imported."""
    rater: str
    questions: tuple[RatingQuestion, ...]
    judgement: Judgement
    """An answer that could not be read is None."""
    version: str = ""
    """A judge's model and prompt, or a hash of its code."""
    reply: str = ""
    """What a language model wrote."""

    @property
    def label(self) -> str:
        """Name the rater, apart from those of other sources."""
        return self.source if self.source == self.rater else f"{self.source}/{self.rater}"


async def load(db: Database, study: str) -> list[OtherRating]:
    query = select(other_ratings.c.data).filter_by(study=study).order_by("source", "item", "request")
    decoder = msgspec.json.Decoder(OtherRating)
    return [decoder.decode(row.data) for row in await db.rows(query)]


async def store(
    db: Database, study: str, ratings: Iterable[tuple[str, OtherRating]], *, replacing: str | None = None
) -> None:
    """Store ratings, each under its request. With `replacing`, that source's earlier ratings go."""
    rows = [
        {"study": study, "source": each.source, "request": request, "item": each.judgement.content}
        | {"data": msgspec.json.encode(each).decode(), "created_at": time.time()}
        for request, each in ratings
    ]
    async with db.write() as connection:
        if replacing:
            await connection.execute(other_ratings.delete().filter_by(study=study, source=replacing))
        if rows:
            await connection.execute(db.insert(other_ratings).on_conflict_do_nothing(), rows)


async def cached(db: Database, request: str) -> OtherRating | None:
    """Find the same request's rating, in any study."""
    row = await db.row(select(other_ratings.c.data).filter_by(request=request).limit(1))
    return msgspec.json.decode(row.data, type=OtherRating) if row else None


async def requests_of(db: Database, study: str, source: str) -> set[tuple[str, str]]:
    """List a source's stored requests, each with its item."""
    query = select(other_ratings.c.request, other_ratings.c.item).filter_by(study=study, source=source)
    return {(row.request, row.item) for row in await db.rows(query)}
