"""Where a participant is, and what they are asked there."""

import hashlib
import time
from dataclasses import dataclass

from msgspec.structs import replace
from sqlalchemy import select

from give_matchmaker.catalogue import Procedure, Step
from give_runtime.live.base import LiveStore
from give_schemas.base import Outcome
from give_schemas.questionnaire import Preference, Questionnaire
from give_schemas.study import Exit, Mode
from give_store.database import Database
from give_store.tables import episodes, kept_outcomes, steps

PastEpisodes = dict[int, str | None]
"""A participant's episodes, by their turn. None stands for one that a preview has passed over."""


@dataclass(frozen=True)
class Position:
    id: str
    procedure: Procedure
    mode: Mode
    step: int
    step_at: float
    episode: str | None = None
    last_outcome: Outcome | None = None
    exit: Exit | None = None
    paused: bool = False
    """The study was paused when they last waited."""

    @property
    def here(self) -> Step:
        return self.procedure.steps[self.step]

    @property
    def seconds_left(self) -> float:
        """Of the wait for an episode."""
        return max(0, self.step_at + self.procedure.study.file.limits.waiting_seconds - time.time())


def letter(turn: int) -> str:
    """A to Z, then AA, as a spreadsheet's columns."""
    return (letter(turn // 26 - 1) if turn >= 26 else "") + chr(ord("A") + turn % 26)


async def outcome_of(live: LiveStore, db: Database, episode: str) -> Outcome | None:
    """None while it runs."""
    if marker := (await live.markers([episode])).get(episode):
        return marker.outcome
    row = await db.row(select(episodes.c.outcome).filter_by(id=episode))
    return row.outcome if row else "platform_failed"


async def erased_game(db: Database, place: Position) -> Outcome | None:
    """The outcome of a game that was erased with its human giver. One cut short is the giver's failure."""
    if not place.procedure.study.file.givers:
        return None
    row = await db.row(select(kept_outcomes).filter_by(person=place.id))
    return (row.outcome or "system_failed") if row else None


async def past_episodes(db: Database, place: Position) -> PastEpisodes:
    if place.here.kind not in ("episode", "between", "after"):
        return {}
    query = select(steps).filter_by(participation=place.id, page="episode").order_by("step")
    return {
        place.procedure.steps[row.step].index: row.episode
        for row in await db.rows(query)
        if row.episode or place.mode == "preview"
    }


def form_for(participation: str, step: Step, past: PastEpisodes) -> Questionnaire | None:
    """A step's questions in this person's order, but for those about episodes that never took place."""
    if (form := step.form) is None or (step.kind == "between" and step.index not in past):
        return None
    items = [item for item in form.items if len(past) > 1 or not isinstance(item, Preference)]
    if form.shuffle:
        items.sort(key=lambda item: hashlib.sha256(f"{participation}:{form.id}:{item.id}".encode()).digest())
    return replace(form, items=tuple(items)) if items else None
