"""The routes for a team's simulated runs."""

import secrets
import time
from collections import Counter
from typing import Any

import msgspec
from litestar import delete, get, post
from litestar.params import FromPath, JSONBody
from sqlalchemy import Row, Select, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from give_console.access import Call, missing
from give_console.challenge.guards import background_of, team_of
from give_console.challenge.teams import require_own
from give_runtime.http.problems import ProblemError
from give_schemas import challenge as api
from give_schemas.errors import UserError
from give_store import challenges as store
from give_store.runs import ALIVE_SECONDS, record_run
from give_store.tables import episodes, runs, team_runs
from give_tasks.hunt.challenge import worlds
from give_tasks.hunt.challenge.simulations import Notes, Order, Simulations

MAX_RUNS_A_DAY = 100
MOST_LISTED = 100
QUALIFYING_SEED = 0
"""Every team meets the same players, and gains nothing by trying until it is lucky."""


def _own(request: Call) -> Select[*tuple[Any, ...]]:
    query = select(team_runs, *runs.c["player", "created_at", "finished_at", "alive_at", "notes"])
    query = query.where(runs.c.id == team_runs.c.run, team_runs.c.team == team_of(request).id)
    return query.order_by(runs.c.created_at.desc())


def _run(row: Row[*tuple[Any, ...]], outcomes: dict[str, int]) -> api.Run:
    notes = msgspec.json.decode(row.notes, type=Notes)
    alive = (row.alive_at or 0) > time.time() - ALIVE_SECONDS
    return api.Run(
        id=row.run,
        kind=row.kind,
        system=row.system,
        version=row.version,
        player=row.player,
        created_at=row.created_at,
        state="finished" if row.finished_at else "running" if alive else "stopped",
        games=row.games,
        outcomes=outcomes,
        passed=row.passed,
        problem="The console was restarted." if row.alive_at and not alive else notes.problem,
        failures=notes.failures,
        unparsed=[api.Tally(each.text, each.count) for each in notes.unparsed],
    )


async def _runs(request: Call, query: Select[*tuple[Any, ...]]) -> list[api.Run]:
    rows = await request.db.rows(query)
    outcomes = {row.run: Counter[str]() for row in rows}
    key = episodes.c.run, episodes.c.outcome
    ended = select(*key, func.count()).where(episodes.c.run.in_(outcomes), episodes.c.complete)
    for run, outcome, count in await request.db.rows(ended.group_by(*key)):
        outcomes[run][outcome] = count
    return [_run(row, dict(outcomes[row.run])) for row in rows]


async def _find(request: Call, run: str) -> api.Run:
    if found := await _runs(request, _own(request).where(team_runs.c.run == run)):
        return found[0]
    raise missing("run")


async def _connected_version(request: Call, system: str) -> str:
    workers = await request.console.context.live.workers()
    versions = sorted({each.version for each in workers if each.system == system and each.capacity})
    if not versions:
        raise UserError(f"no worker for {system} is connected. Start one first.")
    if len(versions) > 1:
        raise UserError(
            f"{system} has workers of several versions ({', '.join(versions)}). Stop all but one's."
        )
    return versions[0]


async def _require_turn(request: Call, connection: AsyncConnection) -> None:
    now = time.time()
    today = (await connection.execute(_own(request).where(runs.c.created_at > now - 86_400))).all()
    if any((row.alive_at or 0) > now - ALIVE_SECONDS for row in today):
        raise ProblemError(409, "busy", "Your team has a run in progress. Wait for it, or stop it.")
    if len(today) >= MAX_RUNS_A_DAY:
        raise ProblemError(429, "too_many_runs", f"A team may start {MAX_RUNS_A_DAY} runs in 24 hours.")


@get("/runs")
async def list_runs(request: Call) -> list[api.Run]:
    """The latest hundred."""
    return await _runs(request, _own(request).limit(MOST_LISTED))


@post("/runs")
async def start_run(request: Call, data: JSONBody[api.NewRun]) -> api.Run:
    team, qualifying = team_of(request), data.kind == "qualifying"
    await require_own(request, data.system)
    challenge = team.challenge
    if challenge.study:
        raise store.too_late(challenge)
    rule = challenge.rules.qualifying if qualifying else data
    chosen = worlds.public(challenge, () if qualifying else data.worlds)
    version = await _connected_version(request, data.system)
    materials = await worlds.materials(request, chosen.values())
    seed = QUALIFYING_SEED if qualifying else secrets.randbits(32)
    asked = {"systems": [data.system], "worlds": list(chosen), "games": rule.games, "clock": "simulated"}
    with background_of(request, Simulations).place() as start:
        async with store.developing(request.db, challenge) as connection:
            await _require_turn(request, connection)
            run = await record_run(connection, challenge.task, rule.player, seed, asked)
            row = {"run": run, "team": team.id, "kind": data.kind, "system": data.system, "version": version}
            await connection.execute(team_runs.insert(), row | {"games": rule.games, "stop": False})
        start(
            Order(run, challenge, data.system, version, rule.player, rule.games, seed, materials, qualifying)
        )
    return await _find(request, run)


@get("/runs/{run:str}")
async def read_run(request: Call, run: FromPath[str]) -> api.Run:
    return await _find(request, run)


@delete("/runs/{run:str}")
async def stop_run(request: Call, run: FromPath[str]) -> None:
    """Stops a run within a few seconds. Its finished games are kept."""
    await _find(request, run)
    async with request.db.write() as connection:
        await connection.execute(team_runs.update().filter_by(run=run).values(stop=True))


ROUTES = [list_runs, start_run, read_run, stop_run]
