"""The routes of a hunt's challenge for its worlds, trial games and ranking."""

import hmac
from urllib.parse import quote

import msgspec
from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from sqlalchemy import select

from give_console.access import Call, missing
from give_console.challenge import evaluation
from give_console.challenge.guards import challenge_of, embargoed, team_of
from give_console.challenge.teams import require_own
from give_runtime.http.problems import ProblemError
from give_schemas import challenge as api
from give_schemas.study import StudyFile
from give_store import challenges as store
from give_store import studies, tables
from give_tasks.hunt.challenge import worlds
from give_tasks.hunt.worlds import builtin_text


@get("/worlds/{world:str}", media_type="text/plain")
async def download_world(request: Call, world: FromPath[str]) -> Response[bytes]:
    challenge = team_of(request).challenge
    entry = (challenge.public | (challenge.private if challenge.results else {})).get(world)
    if entry is None:
        raise missing("world")
    text = builtin_text(entry) if isinstance(entry, str) else entry.text
    disposition = f"attachment; filename*=UTF-8''{quote(world, safe='')}.world"
    return Response(text.encode(), headers={"content-disposition": disposition})


@post("/systems/{name:str}/play", status_code=200)
async def play_system(request: Call, name: FromPath[str], data: JSONBody[api.Play]) -> api.PlayLink:
    """The link is the preview of a draft study that has only this system and this world."""
    db, team = request.db, team_of(request)
    await require_own(request, name)
    if team.challenge.study:
        raise store.too_late(team.challenge)
    chosen = worlds.public(team.challenge, [data.world])
    digest = hmac.digest((await db.secret("team play")).encode(), f"{name}:{data.world}".encode(), "sha256")
    file = StudyFile(
        id=f"play-{digest.hex()[:20]}",
        title=f"{name} in {data.world}",
        systems=(name,),
        worlds=tuple(chosen.values()),
        tutorial=False,
        before=(),
        after=(),
    )
    await studies.save(db, await evaluation.resolve(request, file), team.owner)
    key = await studies.link_key(db, file.id, "preview")
    return api.PlayLink(f"{request.root and request.root + '/'}s/{file.id}?preview={key}")


@get("/ranking")
async def read_ranking(request: Call) -> api.Ranking:
    if results := team_of(request).challenge.results:
        return msgspec.json.decode(results, type=api.Ranking)
    raise embargoed()


async def ranking(request: Call, challenge: store.Challenge) -> api.Ranking:
    """Return the ranking, which exists once the study is closed and its games have ended."""
    if not challenge.results:
        entry = await studies.get(request.db, challenge.study) if challenge.study else None
        if not (entry and entry.status == "closed"):
            raise store.PhaseError("Close the evaluation's study first.")
        running = select(tables.episodes.c.id).filter_by(study=entry.id).where(tables.unfinished)
        if await request.db.row(running.limit(1)):
            raise ProblemError(409, "still_playing", "Some of the study's games have not ended yet.")
    return await evaluation.results(request, challenge, api.Ranking)


@get("/ranking")
async def preview_ranking(request: Call) -> api.Ranking:
    return await ranking(request, challenge_of(request))


OF_TEAM = [download_world, play_system, read_ranking]
