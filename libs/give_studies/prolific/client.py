"""The calls to Prolific's API. None is ever repeated here, since paying a bonus is not idempotent."""

import os
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Annotated, Any, Generic, Literal, TypeVar

import httpx
import msgspec
from msgspec import Meta, Struct

from give_schemas.errors import UserError

VARIABLE = "GIVE_PROLIFIC_URL"
TIMEOUT_SECONDS = 60.0
PAGE_SIZE = 200
_ADDRESS = re.compile(r"(https://[A-Za-z0-9.-]+|http://(127\.0\.0\.1|localhost))(:[0-9]{1,5})?")

Id = Annotated[str, Meta(pattern="^[A-Za-z0-9_-]+$")]


class RefusedError(UserError):
    """The request certainly had no effect. `status` is None if it was never sent."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class NoAnswerError(UserError):
    """The request may or may not have had its effect."""


class Resource(Struct, kw_only=True):
    id: Id


class Code(Struct):
    code: str | None = None


class Named(Resource):
    internal_name: str | None = None


class Listing(Resource):
    """A study at Prolific. Sums are in hundredths."""

    status: str
    reward: float
    total_available_places: float
    estimated_completion_time: float
    total_cost: float | None = None
    currency_code: str | None = None
    external_study_url: str | None = None
    completion_codes: list[Code] = []


class Submission(Resource):
    participant_id: str
    status: str
    study_code: str | None = None
    bonus_payments: list[float] | None = None

    def __post_init__(self) -> None:
        self.status = self.status.replace("_", " ")

    @property
    def bonus_cents(self) -> int:
        return round(sum(self.bonus_payments or ()))


class BulkBonus(Resource):
    total_amount: float
    """With fees and VAT, in hundredths."""
    amount: float | None = None


T = TypeVar("T")
R = TypeVar("R", bound=Resource)


class Page(Struct, Generic[R]):
    results: list[R]


def money(cents: float) -> str:
    return f"{round(cents) / 100:.2f}"


def enabled() -> bool:
    return bool(os.environ.get(VARIABLE, "").strip())


def address() -> str:
    """Read the API's address. It has no default, so nothing reaches Prolific unless the operator says so."""
    if not enabled():
        raise UserError(f"Prolific's API is off. Set {VARIABLE}=https://api.prolific.com to use it.")
    url = os.environ[VARIABLE].strip().rstrip("/").removesuffix("/api/v1")
    if not _ADDRESS.fullmatch(url):
        raise UserError(f"{VARIABLE} is not an address of the form https://api.prolific.com")
    return url


class Client:
    def __init__(self, http: httpx.AsyncClient, token: str) -> None:
        self._http, self._token = http, token

    async def check_token(self) -> None:
        await self._read(Resource, "GET", "users/me/")

    async def drafts(self) -> list[Named]:
        return await self._all(Page[Named], "studies/?published=0&")

    async def listing(self, id: str) -> Listing:
        return await self._read(Listing, "GET", f"studies/{id}/")

    async def save_draft(self, id: str | None, fields: Mapping[str, object]) -> str:
        method, path = ("PATCH", f"studies/{id}/") if id else ("POST", "studies/")
        return (await self._read(Resource, method, path, fields)).id

    async def transition(self, id: str, action: Literal["PUBLISH", "START", "PAUSE"]) -> None:
        await self._send("POST", f"studies/{id}/transition/", {"action": action})

    async def submissions(self, id: str) -> list[Submission]:
        return await self._all(Page[Submission], f"studies/{id}/submissions/?")

    async def approve(self, submissions: list[str]) -> None:
        await self._send("POST", "submissions/bulk-approve/", {"submission_ids": submissions})

    async def set_up_bonuses(self, id: str, cents: Mapping[str, int]) -> BulkBonus:
        """Have Prolific price bonuses, given by submission. This pays nothing."""
        lines = "\n".join(f"{submission},{money(amount)}" for submission, amount in cents.items())
        body = {"study_id": id, "csv_bonuses": lines}
        return await self._read(BulkBonus, "POST", "submissions/bonus-payments/", body)

    async def pay_bonuses(self, bulk: str) -> None:
        """Pay bonuses that were set up. Prolific pays again each time that this is called."""
        await self._send("POST", f"bulk-bonus-payments/{bulk}/pay/")

    async def _all(self, page: type[Page[R]], path: str) -> list[R]:
        """Read pages until one has nothing new, whatever size the server gives them."""
        found: dict[str, R] = {}
        while True:
            before = len(found)
            more = await self._read(page, "GET", f"{path}limit={PAGE_SIZE}&offset={before}")
            found |= {each.id: each for each in more.results}
            if len(found) == before:
                return list(found.values())

    async def _read(self, kind: type[T], method: str, path: str, body: Any = None) -> T:
        try:
            return msgspec.json.decode(await self._send(method, path, body), type=kind)
        except msgspec.DecodeError as error:
            raise NoAnswerError(f"Prolific's answer to {method} {path} cannot be read: {error}") from None

    async def _send(self, method: str, path: str, body: Any = None) -> bytes:
        try:
            response = await self._http.request(method, path, json=body)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise RefusedError(f"Prolific cannot be reached ({type(error).__name__}).") from None
        except httpx.HTTPError as error:
            raise NoAnswerError(f"Prolific did not answer ({type(error).__name__}).") from None
        if response.is_success:
            return response.content
        status, said = response.status_code, " ".join(response.text.replace(self._token, "…").split())[:500]
        if status == 401:
            raise RefusedError("Prolific does not accept the token. Store a new one.", status)
        if response.is_client_error and status not in (408, 409):
            raise RefusedError(f"Prolific refused with status {status}: {said}", status)
        raise NoAnswerError(f"Prolific answered with status {status}: {said}")


@asynccontextmanager
async def connect(token: str) -> AsyncIterator[Client]:
    url, headers = address(), {"Authorization": f"Token {token}"}
    async with httpx.AsyncClient(
        base_url=f"{url}/api/v1/",
        headers=headers,
        timeout=TIMEOUT_SECONDS,
        trust_env=url.startswith("https:"),  # A proxy would see the token of a plain request.
    ) as http:
        yield Client(http, token)
