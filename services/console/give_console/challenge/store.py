"""Challenges and teams, as they are stored."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Row, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_runtime.db.database import Database
from give_runtime.db.tables import challenges, evaluations, team_systems, teams
from give_runtime.web import ProblemError
from give_schemas.challenge import ChallengeRow, Phase, Ranking, Rules
from give_schemas.study import WorldText

LOCK = "challenges"

Worlds = dict[str, str | WorldText]


class WorldNames(msgspec.Struct):
    public: list[str]
    private: list[str]


@dataclass(frozen=True)
class Challenge:
    id: str
    task: str
    owner: str
    rules: Rules
    public: Worlds
    private: Worlds
    study: str | None
    ranking: Ranking | None

    @property
    def phase(self) -> Phase:
        return "released" if self.ranking else "evaluation" if self.study else "development"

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
        """Of its systems, and of the studies in which it plays them. No account can have this name."""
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
        msgspec.json.decode(row.ranking, type=Ranking) if row.ranking else None,
    )


async def find_challenges(db: Database, *conditions: ColumnElement[bool]) -> list[Challenge]:
    query = _challenges().where(*conditions).order_by(challenges.c.created_at.desc())
    return [_challenge(row) for row in await db.rows(query)]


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
    """If the study is a challenge's evaluation, the name of each admitted system's team."""
    query = select(team_systems.c.system, teams.c.name).where(
        evaluations.c.study == study,
        teams.c.challenge == evaluations.c.challenge,
        team_systems.c.team == teams.c.id,
        team_systems.c.admitted.is_not(None),
    )
    return {row.system: row.name for row in await db.rows(query)}


async def is_in_development(connection: AsyncConnection, challenge: str) -> bool:
    return not await connection.scalar(select(evaluations.c.study).filter_by(challenge=challenge))


def too_late() -> ProblemError:
    return ProblemError(409, "wrong_phase", "The challenge's development phase is over.")


@asynccontextmanager
async def developing(db: Database, challenge: Challenge) -> AsyncIterator[AsyncConnection]:
    """A transaction that the start of the evaluation cannot overtake."""
    async with db.write(lock=LOCK) as connection:
        if not await is_in_development(connection, challenge.id):
            raise too_late()
        yield connection
