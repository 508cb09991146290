"""The participant's pages and their HTTP API, which `give_schemas.browser` describes."""

from typing import Any

from litestar import Litestar, Request, Response, get, post
from litestar.response import Redirect

from give_matchmaker.catalogue import Catalogue
from give_matchmaker.journey import Journeys, Place
from give_matchmaker.tokens import Tokens
from give_runtime import pages
from give_runtime.web import ProblemError, make_app, read_body
from give_schemas.browser import MAX_REQUEST_BYTES, Join, Joined, Page, Reply

AnyRequest = Request[Any, Any, Any]


def participant_app(catalogue: Catalogue, journeys: Journeys, tokens: Tokens) -> Litestar:
    async def find(token: str) -> Place | None:
        return await journeys.find(holder) if (holder := tokens.holder(token)) else None

    async def signed_in(request: AnyRequest) -> Place:
        if place := await find(request.headers.get("authorization", "").removeprefix("Bearer ")):
            return place
        raise ProblemError(401, "unauthorised", "Please open the study's link again.")

    @get("/")
    async def home(request: AnyRequest) -> Response[Any]:
        study = await catalogue.latest()
        if study is None:
            return Response("No study is open at the moment.", status_code=404, media_type="text/plain")
        return Redirect(f"s/{study}" + (f"?{request.url.query}" if request.url.query else ""))

    @get("/s/{study:str}")
    async def study_page(request: AnyRequest) -> Response[str]:
        return pages.page("participant", request)

    @post("/api/studies/{study:str}/join", status_code=200)
    async def join(study: str, request: AnyRequest) -> Joined:
        place = await find((await read_body(request, Join)).token or "")
        if place is None or place.course.study.file.id != study:
            if (course := await catalogue.on_offer(study)) is None:
                raise ProblemError(404, "no_such_study", "There is no open study at this address.")
            place = await journeys.begin(course)
        return Joined(tokens.issue(place.id), journeys.page(await journeys.settle(place)))

    @get("/api/page")
    async def current_page(request: AnyRequest) -> Page:
        return journeys.page(await journeys.settle(await signed_in(request)))

    @post("/api/page", status_code=200)
    async def next_page(request: AnyRequest) -> Page:
        place = await journeys.reply(await signed_in(request), await read_body(request, Reply))
        return journeys.page(await journeys.settle(place))

    return make_app([home, study_page, join, current_page, next_page, pages.assets], MAX_REQUEST_BYTES)
