"""Challenges and teams, as they are stored."""

import hashlib
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Row, Select, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_runtime.http.problems import ProblemError
from give_schemas.challenge import ChallengeRow, Phase, Rules
from give_schemas.study import WorldText
from give_store.database import Database
from give_store.tables import challenges, evaluations, team_systems, teams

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
    """The id of the organiser's account."""
    rules: Rules
    public: Worlds
    private: Worlds
    study: str | None
    results: str | None
    """Once released: the JSON of a hunt's `Ranking`, or of an entailment challenge's `Leaderboard`."""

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


async def current(connection: AsyncConnection, challenge: str) -> Challenge:
    """As it is now, for a transaction that holds the `LOCK`."""
    if row := (await connection.execute(_challenges().where(challenges.c.id == challenge))).first():
        return _challenge(row)
    raise ProblemError(404, "not_found", "The challenge has been removed.")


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


def too_late(task: str = "hunt") -> ProblemError:
    if task == "hunt":
        return ProblemError(409, "wrong_phase", "The challenge's development phase is over.")
    return ProblemError(409, "wrong_phase", "The challenge is fixed, by its release or its rating study.")


def embargoed() -> ProblemError:
    return ProblemError(403, "embargoed", "The organiser has not released the results.")


@asynccontextmanager
async def developing(db: Database, challenge: Challenge) -> AsyncIterator[AsyncConnection]:
    """A transaction that neither the making of the challenge's study nor the release can overtake."""
    async with db.write(lock=LOCK) as connection:
        now = await current(connection, challenge.id)
        if now.study or now.results:
            raise too_late(challenge.task)
        yield connection
