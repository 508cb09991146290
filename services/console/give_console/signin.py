"""The routes for signing in, passwords and tokens."""

from litestar import Response, delete, get, post, put
from litestar.datastructures import Cookie
from litestar.params import FromPath, JSONBody

from give_console.access import COOKIE, Call, missing
from give_console.attempts import WINDOW_SECONDS, visitor_address
from give_runtime.http.problems import ProblemError
from give_schemas import console as api
from give_store import accounts

MARK_COOKIE = "give_browser"
MARK_SECONDS = 365 * 86_400


def _cookie(request: Call, name: str, value: str, seconds: int) -> Cookie:
    """Make a cookie.

    With no `Path`, a browser keeps it to the API's own folder, wherever a proxy has put that.
    """
    headers = request.headers
    secure = headers.get("x-forwarded-proto") == "https" or headers.get("origin", "").startswith("https:")
    return Cookie(
        key=name, value=value, path="", max_age=seconds, secure=secure, httponly=True, samesite="strict"
    )


async def welcome(request: Call, name: str) -> Response[api.Account]:
    account = await existing(request, name)
    secret = await accounts.start_session(request.db, account.name)
    mark = request.console.attempts.mark(name, await accounts.password_of(request.db, name))
    cookies = [
        _cookie(request, COOKIE, secret, accounts.SESSION_SECONDS),
        _cookie(request, MARK_COOKIE, mark, MARK_SECONDS),
    ]
    return Response(account, cookies=cookies)


async def existing(request: Call, name: str) -> api.Account:
    if account := await accounts.find(request.db, name):
        return account
    raise missing("account")


async def is_right(request: Call, name: str, password: str) -> bool:
    console, stored = request.console, await accounts.password_of(request.db, name)
    address = visitor_address(
        request.client.host if request.client else "",
        ",".join(request.headers.getall("x-forwarded-for", [])),
        console.context.settings.proxies,
    )
    allowances = console.attempts.allowances(name, stored, address, request.cookies.get(MARK_COOKIE, ""))
    if not await console.attempts.take(allowances):
        wait = WINDOW_SECONDS // 60
        raise ProblemError(
            429, "too_many_attempts", f"Too many wrong passwords. Try again in {wait} minutes."
        )
    if right := await console.passwords.matches(password, stored):
        await console.attempts.give_back(allowances)
    return right


def expired() -> ProblemError:
    return ProblemError(410, "link_expired", "This link has been used, or has expired. Ask for a new one.")


@post("/session", status_code=200)
async def sign_in(request: Call, data: JSONBody[api.SignIn]) -> Response[api.Account]:
    if not await is_right(request, data.name.strip(), data.password):
        raise ProblemError(401, "wrong_password", "The name or the password is wrong.")
    return await welcome(request, data.name.strip())


@post("/link", status_code=200)
async def inspect_link(request: Call, data: JSONBody[api.LinkKey]) -> api.LinkDetails:
    good, name = await accounts.read_link(request.db, data.key)
    if not good:
        raise expired()
    return api.LinkDetails(name)


@post("/redeem", status_code=200)
async def redeem_link(request: Call, data: JSONBody[api.Redeem]) -> Response[api.Account]:
    """Set the password of the link's account, and sign in."""
    good, _ = await accounts.read_link(request.db, data.key)
    if good:
        password = await request.console.passwords.hash(data.password)
        if name := await accounts.redeem(request.db, data.key, password, data.name):
            return await welcome(request, name)
    raise expired()


@get("/session")
async def current_account(request: Call) -> api.Account:
    return request.account


@delete("/session")
async def sign_out(request: Call) -> Response[None]:
    await accounts.end_session(request.db, request.cookies.get(COOKIE, ""))
    return Response(None, cookies=[_cookie(request, COOKIE, "", 0)])


@put("/password")
async def change_password(request: Call, data: JSONBody[api.NewPassword]) -> Response[api.Account]:
    """Ends the account's other sessions. Its API tokens stay."""
    name = request.account.name
    password = await request.console.passwords.hash(data.password)
    if not await is_right(request, name, data.current):
        raise ProblemError(403, "wrong_password", "The current password is wrong.")
    await accounts.set_password(request.db, name, password)
    return await welcome(request, name)


@get("/tokens")
async def list_tokens(request: Call) -> list[api.Token]:
    return await accounts.tokens(request.db, request.account.name)


@post("/tokens")
async def create_token(request: Call, data: JSONBody[api.NewToken]) -> api.IssuedToken:
    return await accounts.issue_token(request.db, request.account.name, data.label)


@delete("/tokens/{token:str}")
async def revoke_token(request: Call, token: FromPath[str]) -> None:
    if not await accounts.revoke_token(request.db, request.account.name, token):
        raise missing("token")


OPEN = [sign_in, inspect_link, redeem_link]
PERSONAL = [current_account, sign_out, change_password, list_tokens, create_token, revoke_token]
