"""The participant's pages and their HTTP API, which `give_schemas.browser` describes."""

import time
from collections.abc import Callable
from typing import Any

from litestar import Litestar, Request, Response, get, post
from litestar.params import FromPath
from litestar.response import Redirect
from litestar.types import ControllerRouterHandler

from give_matchmaker import translation
from give_matchmaker.admission import HangUp
from give_matchmaker.catalogue import Catalogue
from give_matchmaker.givers import arrival
from give_matchmaker.joins import JoinLimit
from give_matchmaker.participations import Participations
from give_matchmaker.position import Position
from give_matchmaker.presenter import Presenter
from give_matchmaker.reception import Reception
from give_runtime.addresses import visitor_address
from give_runtime.http import pages
from give_runtime.http.problems import ProblemError, make_app, read_body
from give_runtime.http.task_pages import task_pages
from give_runtime.tokens import Tokens
from give_schemas.browser import MAX_REQUEST_BYTES, Join, Joined, Page, Reply, Withdraw
from give_schemas.giver import Admitted
from give_service.media import media_route
from give_store.database import Database
from give_store.erasure import WITHDRAWAL_SECRET, erase
from give_studies import givers, recruitment

AnyRequest = Request[Any, Any, Any]


async def participant_app(
    db: Database,
    catalogue: Catalogue,
    flow: Participations,
    tokens: Tokens,
    *,
    proxies: int = 0,
    joins_per_hour: int = 0,
) -> Litestar:
    withdrawals = Tokens(await db.secret(WITHDRAWAL_SECRET))
    giver_tokens = Tokens(await db.secret(givers.TOKEN_SECRET))
    presenter = Presenter(db, withdrawals, await db.secret(recruitment.SECRET))
    reception = Reception(db, catalogue, flow)
    joins = JoinLimit(joins_per_hour)

    def join_counter(request: AnyRequest) -> Callable[[], None]:
        peer = request.client.host if request.client else ""
        forwarded = ",".join(request.headers.getall("x-forwarded-for", []))
        return lambda: joins.count(visitor_address(peer, forwarded, proxies), time.monotonic())

    async def show(place: Position, hang_up: HangUp | None = None) -> Page:
        return await presenter.page(await flow.settle(place, hang_up))

    async def signed_in(request: AnyRequest) -> Position:
        holder = tokens.holder(request.headers.get("authorization", "").removeprefix("Bearer "))
        return await flow.require(holder or "")

    @get("/")
    async def home(request: AnyRequest) -> Response[Any]:
        study = await catalogue.latest()
        if study is None:
            return Response("No study is open at the moment.", status_code=404, media_type="text/plain")
        return Redirect(f"s/{study}" + (f"?{request.url.query}" if request.url.query else ""))

    async def translated(name: str, request: AnyRequest) -> Response[Any]:
        study = request.path_params.get("study") or request.query_params.get("study")
        return translation.study_page(name, await catalogue.for_page(study), request)

    @get(["/s/{study:str}", "/withdraw"])
    async def study_page(request: AnyRequest) -> Response[Any]:
        return await translated("participant", request)

    @post("/api/studies/{study:str}/join", status_code=200)
    async def join(study: FromPath[str], request: AnyRequest) -> Joined:
        asked = await read_body(request, Join)
        holder = tokens.holder(asked.token or "")
        place = await reception.receive(study, holder, asked.parameters, join_counter(request))
        return Joined(tokens.issue(place.id), await show(place))

    @get("/g/{study:str}")
    async def giver_page(request: AnyRequest) -> Response[Any]:
        return await translated("giver", request)

    @post("/api/studies/{study:str}/givers", status_code=200)
    async def join_as_giver(study: FromPath[str], request: AnyRequest) -> Admitted:
        asked = await read_body(request, Join)
        holder = giver_tokens.holder(asked.token or "")
        id = await arrival.receive(db, catalogue, study, holder, asked.parameters, join_counter(request))
        return Admitted(giver_tokens.issue(id))

    @get("/api/page")
    async def current_page(request: AnyRequest) -> Page:
        """With `?patient`, a crowd's requests are held for longer, and one that hangs up leaves the line."""

        async def hang_up() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass

        patient = b"patient" in request.scope["query_string"].split(b"&")
        return await show(await signed_in(request), hang_up if patient else None)

    @post("/api/page", status_code=200)
    async def next_page(request: AnyRequest) -> Page:
        return await show(await flow.reply(await signed_in(request), await read_body(request, Reply)))

    @post("/api/withdraw", status_code=200)
    async def withdraw(request: AnyRequest) -> dict[str, bool]:
        if (holder := withdrawals.holder((await read_body(request, Withdraw)).key)) is None:
            raise ProblemError(403, "bad_link", "This link is not whole. Please check it and try again.")
        await erase(db, holder, "withdrawn")
        return {"erased": True}

    handlers: list[ControllerRouterHandler] = [
        home,
        study_page,
        join,
        giver_page,
        join_as_giver,
        current_page,
        next_page,
        withdraw,
        pages.assets,
        media_route(lambda _: db),
        task_pages,
    ]
    return make_app(handlers, MAX_REQUEST_BYTES)
