"""The routes for recruiting and paying through Prolific's API."""

from litestar import delete, get, post, put
from litestar.params import FromQuery, JSONBody

from give_console.access import Call
from give_schemas.prolific import ProlificDraft, ProlificState, ProlificToken, Quote, Settle, Spend
from give_studies.prolific import listings, tokens


def _group(request: Call, givers: bool) -> listings.Recruiting:
    return listings.Recruiting(request.db, request.entry.id, givers)


@get("/prolific")
async def read_prolific(request: Call, givers: FromQuery[bool] = False) -> ProlificState:
    """Gives the study's state at Prolific, with its submissions."""
    return await listings.state(_group(request, givers))


@put("/prolific/token", status_code=204)
async def store_prolific_token(request: Call, data: JSONBody[ProlificToken]) -> None:
    """Check a token with Prolific and store it, encrypted. No route gives it back."""
    await tokens.store(request.db, request.entry.id, data.token)


@delete("/prolific/token")
async def forget_prolific_token(request: Call) -> None:
    await tokens.forget(request.db, request.entry.id)


@put("/prolific/draft", status_code=204)
async def save_prolific_draft(
    request: Call, data: JSONBody[ProlificDraft], givers: FromQuery[bool] = False
) -> None:
    """Create the draft at Prolific with the study's link and codes, or update it."""
    await listings.save_draft(_group(request, givers), data, request.root)


@post("/prolific/pause", status_code=204)
async def pause_prolific(request: Call, givers: FromQuery[bool] = False) -> None:
    await listings.pause(_group(request, givers))


@post("/prolific/spend", status_code=200)
async def spend_at_prolific(request: Call, data: JSONBody[Spend], givers: FromQuery[bool] = False) -> Quote:
    """Price publishing or a payment list. With the key of that quote, spend the sum."""
    from give_analysis.prolific_payments import spend

    async with request.console.calling.take():
        return await spend(_group(request, givers), data)


@post("/prolific/settle", status_code=204)
async def settle_at_prolific(request: Call, data: JSONBody[Settle], givers: FromQuery[bool] = False) -> None:
    """Record what became of a bonus payment that got no clear answer."""
    from give_analysis.prolific_payments import settle

    async with request.console.calling.take():
        await settle(_group(request, givers), data)


ROUTES = [
    read_prolific,
    store_prolific_token,
    forget_prolific_token,
    save_prolific_draft,
    pause_prolific,
    spend_at_prolific,
    settle_at_prolific,
]
