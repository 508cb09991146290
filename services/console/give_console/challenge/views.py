"""Challenges and teams as the API shows them."""

import time
from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import select

from give_console.access import Call
from give_schemas import challenge as api
from give_store import challenges as store
from give_store import owners, studies, tables


async def teams(request: Call, found: Sequence[store.Team]) -> list[api.Team]:
    db, ids, workers = request.db, [team.id for team in found], await request.console.context.live.workers()
    members, links, owned = tables.team_members, tables.team_invitations, tables.team_systems
    test_sets = await store.test_sets(db, {team.challenge.id for team in found})
    unlabelled = {id: replace(each, labels={}, notices=()) for id, each in test_sets.items()}
    shown = {
        team.id: api.Team(
            id=team.id,
            name=team.name,
            challenge=team.challenge.row,
            description=team.challenge.rules.description,
            qualifying=team.challenge.rules.qualifying,
            worlds=list(team.challenge.public),
            released_worlds=list(team.challenge.private) if team.challenge.results else [],
            members=[],
            invitations=0,
            systems=[],
            submissions=team.challenge.rules.submissions,
            test_set=unlabelled.get(team.challenge.id),
        )
        for team in found
    }
    named = select(members.c.team, owners.name_of(members.c.account).label("name"))
    for row in await db.rows(named.where(members.c.team.in_(ids)).order_by("name")):
        shown[row.team].members.append(row.name)
    for row in await db.rows(select(links).where(links.c.team.in_(ids), links.c.expires_at > time.time())):
        shown[row.team].invitations += 1
    query = select(*owned.c["system", "team", "admitted"], tables.systems.c.revoked_at).where(
        tables.systems.c.name == owned.c.system
    )
    for row in await db.rows(query.where(owned.c.team.in_(ids)).order_by("system")):
        own = [worker for worker in workers if worker.system == row.system]
        shown[row.team].systems.append(
            api.TeamSystem(
                name=row.system,
                revoked=row.revoked_at is not None,
                workers=len(own),
                capacity=sum(worker.capacity for worker in own),
                versions=sorted({worker.version for worker in own}),
                admitted=row.admitted,
            )
        )
    return list(shown.values())


async def challenge(request: Call, id: str) -> api.Challenge:
    (found,) = await store.find_challenges(request.db, tables.challenges.c.id == id)
    entry = await studies.get(request.db, found.study) if found.study else None
    return api.Challenge(
        id=id,
        title=found.rules.title,
        task=found.task,
        phase=found.phase,
        rules=found.rules,
        public_worlds=list(found.public),
        private_worlds=list(found.private),
        teams=await teams(request, await store.find_teams(request.db, tables.teams.c.challenge == id)),
        study=found.study,
        study_status=entry.status if entry else None,
        test_set=(await store.test_sets(request.db, [id])).get(id),
        rules_version=found.rules_version,
    )
