"""Where a participant is, and what they are asked there."""

import time
from dataclasses import dataclass

import msgspec
from sqlalchemy import bindparam, select

from give_matchmaker.catalogue import Procedure, Step
from give_runtime.live.base import LiveStore, event_key
from give_schemas.base import Outcome, Role
from give_schemas.browser import PARTICIPANT, Lobby, OwnOutcome
from give_schemas.episode import Ended, Record
from give_schemas.study import Exit, Mode
from give_store.database import Database
from give_store.episodes import own_outcome
from give_store.tables import episode_seats, episodes, events, kept_outcomes, steps

PastEpisodes = dict[int, str | None]
"""A participant's episodes, by their turn. None stands for one that a preview has passed over."""

_SEAT = select(episode_seats.c.seat).filter_by(episode=bindparam("episode"), participation=bindparam("who"))


@dataclass(frozen=True)
class Position:
    id: str
    procedure: Procedure
    mode: Mode
    step: int
    step_at: float
    episode: str | None = None
    last_outcome: OwnOutcome | None = None
    exit: Exit | None = None
    paused: bool = False
    """The study was paused when they last waited."""
    lobby: Lobby | None = None
    """Set if they lacked partners when they last waited."""
    attempts: tuple[tuple[str, ...], ...] = ()
    """For each failed attempt at this step's quiz, the items that were wrong."""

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


async def own_outcome_of(
    live: LiveStore, db: Database, episode: str, participation: str
) -> OwnOutcome | None:
    """Say how an episode ended for one of its participants, or None while it runs."""
    outcome = await outcome_of(live, db, episode)
    if outcome not in ("abandoned", "cancelled") or (ended := await _ending(live, db, episode)) is None:
        return outcome
    return own_outcome(ended, await seat_of(db, episode, participation))


async def _ending(live: LiveStore, db: Database, episode: str) -> Ended | None:
    """Read the last event. It reaches the database before it leaves the live store."""
    marker = (await live.markers([episode])).get(episode)
    for data in await live.pending([event_key(episode, marker.seq)]) if marker else ():
        return msgspec.json.decode(msgspec.json.decode(data, type=Record).data, type=Ended)
    row = await db.row(select(events.c.data).filter_by(episode=episode, type="ended"))
    return msgspec.json.decode(row.data, type=Ended) if row else None


async def seat_of(db: Database, episode: str, participation: str) -> Role:
    row = await db.row(_SEAT, episode=episode, who=participation)
    return str(row.seat) if row else PARTICIPANT


async def erased_outcome(db: Database, place: Position) -> OwnOutcome | None:
    """Return the outcome of an episode that was erased with another of its people, or None if it was not.

    It is about the current episode, or else any earlier one. One cut short is the other's failure.
    """
    query = select(kept_outcomes).filter_by(person=place.id)
    if (row := await db.row(query.filter_by(game=place.episode) if place.episode else query)) is None:
        return None
    return row.outcome or ("system_failed" if place.procedure.study.file.givers else "partner_left")


async def past_episodes(db: Database, place: Position) -> PastEpisodes:
    if place.here.kind not in ("episode", "between", "after"):
        return {}
    query = select(steps).filter_by(participation=place.id, page="episode").order_by("step")
    return {
        place.procedure.steps[row.step].index: row.episode
        for row in await db.rows(query)
        if row.episode or place.mode == "preview"
    }
