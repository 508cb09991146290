"""Plugs a hunt's challenge into the console."""

from msgspec.structs import replace
from sqlalchemy import select

from give_console.access import Call
from give_console.challenge import evaluation, games, teams
from give_console.challenge_kind import ChallengeKind
from give_runtime.http.problems import ProblemError
from give_schemas.challenge import NewEvaluation, Ranking, Rules
from give_schemas.errors import FieldError, UserError
from give_schemas.study import Assignment
from give_store import challenges as store
from give_store import studies, tables
from give_store.context import Context
from give_store.database import Database
from give_studies import studyfile
from give_tasks.hunt.challenge import routes, runs, worlds
from give_tasks.hunt.challenge.simulations import Simulations

MAX_ENTRANTS = 100


class HuntChallenge(ChallengeKind):
    organiser_routes = (routes.preview_ranking,)
    team_routes = (*teams.SYSTEM_ROUTES, *routes.OF_TEAM, *runs.ROUTES, *games.ROUTES)

    def background(self, context: Context) -> Simulations:
        return Simulations(context)

    async def check_rules(self, request: Call, rules: Rules) -> store.WorldNames:
        if rules.submissions:
            raise FieldError(("submissions",), "a hunt takes no submissions")
        return await worlds.check(request, rules)

    async def make_study(self, request: Call, challenge: store.Challenge, data: NewEvaluation) -> None:
        db = request.db
        async with store.developing(db, challenge) as connection:
            admitted = await store.admitted(connection, challenge.id)
        live = await db.rows(select(tables.systems.c.name).filter_by(revoked_at=None))
        entered = sorted(admitted.keys() & {row.name for row in live})
        if not entered:
            raise UserError("no system has passed a qualifying run yet.")
        if len(entered) > MAX_ENTRANTS:
            raise UserError(f"a study may have {MAX_ENTRANTS} systems. Revoke some of the admitted ones.")
        if not challenge.private:
            raise UserError("add a private world first.")
        file = replace(
            studyfile.templates()[challenge.task],
            id=data.study,
            title=challenge.rules.title,
            systems=tuple(entered),
            worlds=challenge.rules.private_worlds,
            assignment=Assignment(),
        )
        async with evaluation.recording(request, challenge, file) as connection:
            await store.require_changeable(connection, challenge)
            if await store.admitted(connection, challenge.id) != admitted:
                raise ProblemError(409, "stale", "A system has just qualified. Please try again.")
            for system, version in admitted.items():
                await studies.pin(db, connection, file.id, system, version)

    async def compute_results(self, db: Database, challenge: store.Challenge, by: str) -> Ranking:
        from give_analysis.report.build import study_report
        from give_console.challenge.ranking import rank

        if not challenge.study:
            raise UserError("the evaluation's study has been deleted.")
        report = await study_report(db, challenge.study, by=by)
        return rank(report, await store.entrants(db, challenge.study))

    async def final_results(self, request: Call, challenge: store.Challenge) -> Ranking:
        return await routes.ranking(request, challenge)
