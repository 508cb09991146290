"""The administrators' routes: inviting, changing and removing accounts, and passing on their work."""

from litestar import delete, get, post, put
from litestar.params import FromPath, JSONBody

from give_console.access import Call, missing
from give_console.signin import existing
from give_runtime.http.problems import ProblemError
from give_schemas import console as api
from give_schemas.errors import FieldError
from give_schemas.ownership import Transfer, Work
from give_store import accounts, challenge_removal, challenges, ownership


async def _another(request: Call, name: str) -> api.Account:
    account = await existing(request, name)
    if account.id == request.account.id:
        raise ProblemError(409, "own_account", "Only another administrator can change your account.")
    return account


@get("/accounts")
async def list_accounts(request: Call) -> list[api.Account]:
    return await accounts.everyone(request.db)


@post("/accounts")
async def invite(request: Call, data: JSONBody[api.NewAccount]) -> api.OneTimeLink:
    return await accounts.invite(request.db, data.name, request.root, admin=data.admin)


@post("/accounts/{name:str}/link")
async def reset_password(request: Call, name: FromPath[str]) -> api.OneTimeLink:
    account = await existing(request, name)
    if account.state == "disabled":
        raise ProblemError(409, "disabled", "This account is disabled. Enable it first.")
    return await accounts.issue_link(request.db, account.name, request.root)


@put("/accounts/{name:str}")
async def change_account(
    request: Call, name: FromPath[str], data: JSONBody[api.AccountChange]
) -> api.Account:
    account = await _another(request, name)
    if data.researcher is False and (account.researcher or data.admin):
        raise FieldError(("researcher",), "a researcher or an administrator cannot be a team account")
    await accounts.change(
        request.db, account.name, admin=data.admin, disabled=data.disabled, promote=bool(data.researcher)
    )
    return await existing(request, name)


@delete("/accounts/{name:str}")
async def remove_account(request: Call, name: FromPath[str]) -> None:
    """Deletes an account.

    Refused while the account owns work. An invitation that is still unused goes with it.
    """
    await ownership.remove_account(request.db, await _another(request, name))


@get("/accounts/{name:str}/work")
async def list_work(request: Call, name: FromPath[str]) -> Work:
    return await ownership.work_of(request.db, await existing(request, name))


@post("/accounts/{name:str}/transfer", status_code=200)
async def transfer_work(request: Call, name: FromPath[str], data: JSONBody[Transfer]) -> Work:
    """Gives the account's studies, challenges and systems to another researcher."""
    return await ownership.transfer(request.db, await existing(request, name), data.to)


@delete("/accounts/{name:str}/challenges/{id:str}")
async def remove_challenge_of(request: Call, name: FromPath[str], id: FromPath[str]) -> None:
    owner = await existing(request, name)
    if not (found := await challenges.find_challenge(request.db, id, owner.id)):
        raise missing("challenge")
    await challenge_removal.remove_challenge(request.db, request.console.context.settings, found)


ROUTES = [
    list_accounts,
    invite,
    reset_password,
    change_account,
    remove_account,
    list_work,
    transfer_work,
    remove_challenge_of,
]
