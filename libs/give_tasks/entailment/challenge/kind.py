"""Plugs an entailment challenge into the console."""

from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from give_console.access import Call
from give_console.challenge_kind import ChallengeKind
from give_schemas.challenge import NewEvaluation, Rules
from give_schemas.errors import FieldError
from give_schemas.submissions import Leaderboard
from give_store.challenges import Challenge, WorldNames
from give_store.context import Context
from give_store.database import Database
from give_tasks.entailment.challenge import hosting, justifications, submitting
from give_tasks.entailment.challenge.outbox import Outbox


class EntailmentChallenge(ChallengeKind):
    organiser_routes = hosting.ROUTES
    team_routes = submitting.ROUTES

    def background(self, context: Context) -> Outbox:
        return Outbox(context)

    async def check_rules(self, request: Call, rules: Rules) -> WorldNames:
        if not rules.submissions:
            raise FieldError(("submissions",), "an entailment challenge needs a deadline")
        if rules.public_worlds or rules.private_worlds:
            raise FieldError(("task",), "an entailment challenge has no worlds")
        return WorldNames()

    async def check_change(self, connection: AsyncConnection, challenge: Challenge, rules: Rules) -> None:
        assert rules.submissions
        await hosting.check_rules(connection, challenge.id, rules.submissions)

    async def make_study(self, request: Call, challenge: Challenge, data: NewEvaluation) -> None:
        await justifications.make_study(request, challenge, data)

    async def compute_results(self, db: Database, challenge: Challenge, by: str) -> Leaderboard:
        from give_tasks.entailment.challenge import leaderboard

        return await leaderboard.make(db, challenge.id)

    async def final_results(self, request: Call, challenge: Challenge) -> Leaderboard:
        hosting.require_closed(challenge)
        return await hosting.leaderboard(request, challenge)

    async def check_release(self, connection: AsyncConnection, challenge: Challenge, results: Struct) -> None:
        assert isinstance(results, Leaderboard)
        await hosting.check_unchanged(connection, challenge.id, {each.tag for each in results.entries})
