"""Challenges and teams, as they are stored."""

import hashlib
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Row, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_schemas.challenge import ChallengeRow, Phase, Rules
from give_schemas.errors import UserError
from give_schemas.study import WorldText
from give_schemas.submissions import TestSet
from give_store import tables
from give_store.database import Database
from give_store.tables import challenges, evaluations, team_systems, teams

LOCK = "challenges"

Worlds = dict[str, str | WorldText]


class PhaseError(UserError):
    """The challenge is not in a phase that allows the change."""


class RemovedError(UserError):
    """The challenge was removed while a request worked on it."""


class WorldNames(msgspec.Struct):
    public: list[str] = []
    private: list[str] = []


@dataclass(frozen=True)
class Challenge:
    id: str
    task: str
    owner: str
    """The id of the organiser's account."""
    rules: Rules
    public: Worlds
    private: Worlds
    study: str | None
    results: str | None
    """Once released: the results as JSON, such as a `Ranking` or a `Leaderboard`."""

    @property
    def phase(self) -> Phase:
        if self.results:
            return "released"
        if self.rules.submissions:
            return "closed" if self.study or time.time() > self.rules.submissions.deadline else "open"
        return "evaluation" if self.study else "development"

    @property
    def rules_version(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.rules)).hexdigest()[:16]

    @property
    def row(self) -> ChallengeRow:
        return ChallengeRow(self.id, self.rules.title, self.task, self.phase)


@dataclass(frozen=True)
class Team:
    id: str
    name: str
    challenge: Challenge

    @property
    def owner(self) -> str:
        """Of its systems, and of the studies in which it plays them. No account can have this id."""
        return f"team:{self.id}"


def _challenges() -> Select[*tuple[Any, ...]]:
    return select(challenges, evaluations.c.study).outerjoin_from(
        challenges, evaluations, evaluations.c.challenge == challenges.c.id
    )


def _challenge(row: Row[*tuple[Any, ...]]) -> Challenge:
    rules = msgspec.json.decode(row.rules, type=Rules)
    names = msgspec.json.decode(row.worlds, type=WorldNames)
    return Challenge(
        row.id,
        row.task,
        row.owner,
        rules,
        dict(zip(names.public, rules.public_worlds, strict=True)),
        dict(zip(names.private, rules.private_worlds, strict=True)),
        row.study,
        row.ranking,
    )


async def find_challenges(db: Database, *conditions: ColumnElement[bool]) -> list[Challenge]:
    query = _challenges().where(*conditions).order_by(challenges.c.created_at.desc())
    return [_challenge(row) for row in await db.rows(query)]


async def find_challenge(db: Database, id: str, owner: str | None = None) -> Challenge | None:
    """Find a challenge by its id. With `owner`, find it only if that account organises it."""
    found = await find_challenges(db, challenges.c.id == id)
    return found[0] if found and owner in (None, found[0].owner) else None


async def current(connection: AsyncConnection, challenge: str) -> Challenge:
    """Read a challenge again, in a transaction that holds the `LOCK`."""
    if row := (await connection.execute(_challenges().where(challenges.c.id == challenge))).first():
        return _challenge(row)
    raise RemovedError("The challenge has been removed.")


async def find_teams(db: Database, *conditions: ColumnElement[bool]) -> list[Team]:
    rows = await db.rows(select(teams).where(*conditions).order_by("name"))
    found = await find_challenges(db, challenges.c.id.in_({row.challenge for row in rows}))
    by_id = {each.id: each for each in found}
    return [Team(row.id, row.name, by_id[row.challenge]) for row in rows]


async def admitted(connection: AsyncConnection, challenge: str) -> dict[str, str]:
    """The qualified version of each system that has one."""
    query = select(team_systems).join(teams, teams.c.id == team_systems.c.team)
    query = query.where(teams.c.challenge == challenge, team_systems.c.admitted.is_not(None))
    return {row.system: row.admitted for row in await connection.execute(query.order_by("system"))}


async def entrants(db: Database, study: str) -> dict[str, str]:
    """Name each admitted system's team, if the study is a challenge's evaluation."""
    query = select(team_systems.c.system, teams.c.name).where(
        evaluations.c.study == study,
        teams.c.challenge == evaluations.c.challenge,
        team_systems.c.team == teams.c.id,
        team_systems.c.admitted.is_not(None),
    )
    return {row.system: row.name for row in await db.rows(query)}


async def is_in_development(connection: AsyncConnection, challenge: str) -> bool:
    return not await connection.scalar(select(evaluations.c.study).filter_by(challenge=challenge))


def too_late(challenge: Challenge) -> PhaseError:
    """Make the error for a change to a challenge that can no longer be changed."""
    if challenge.rules.submissions:
        return PhaseError("The challenge is fixed, by its release or its rating study.")
    return PhaseError("The challenge's development phase is over.")


async def test_sets(db: Database, challenges: Iterable[str]) -> dict[str, TestSet]:
    column = tables.test_sets.c
    rows = await db.rows(select(column.challenge, column.summary).where(column.challenge.in_(challenges)))
    return {row.challenge: msgspec.json.decode(row.summary, type=TestSet) for row in rows}


async def require_changeable(connection: AsyncConnection, challenge: Challenge) -> None:
    """Raise `PhaseError` if the challenge has its study or its results by now. Needs the `LOCK`."""
    now = await current(connection, challenge.id)
    if now.study or now.results:
        raise too_late(challenge)


@asynccontextmanager
async def developing(db: Database, challenge: Challenge) -> AsyncIterator[AsyncConnection]:
    """Open a transaction that neither the making of the challenge's study nor the release can overtake."""
    async with db.write(lock=LOCK) as connection:
        await require_changeable(connection, challenge)
        yield connection
