"""`give account`"""

from pathlib import Path

from cyclopts import App

from give_cli.local import link_root, with_database
from give_cli.output import JsonFlag, print_json, tell
from give_cli.running import DataFolder
from give_cli.runs.options import Switch
from give_runtime.settings import DEFAULT_DATA, Settings
from give_schemas.console import Account, OneTimeLink
from give_schemas.errors import UserError
from give_schemas.study import LLM_KEY_PREFIX
from give_store import accounts, challenge_removal, challenges, ownership
from give_store.database import Database

app = App(name="account", help="Manage the console's accounts.")


def _existing(name: str, data: Path) -> Account:
    if account := with_database(data, lambda db: accounts.find(db, name)):
        return account
    raise UserError(f"there is no account named {name!r}. `give account list` shows them.")


@app.command
def add(
    name: str, /, *, admin: Switch = False, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False
) -> None:
    """Make an account, and print the one-time link at which its holder chooses a password.

    Parameters
    ----------
    name
        A short name or an email address.
    admin
        An administrator manages accounts, and studies with no owner. The first account always is one.
    """
    root = link_root(data)
    made = with_database(data, lambda db: accounts.invite(db, name, root, admin=admin), create=True)
    _print_link(name.lower(), made, root, json)


@app.command
def link(name: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Print a one-time link that sets a new password. It admits a disabled account again."""
    account, root = _existing(name, data), link_root(data)
    with_database(data, lambda db: accounts.change(db, account.name, admin=account.admin, disabled=False))
    made = with_database(data, lambda db: accounts.issue_link(db, account.name, root))
    _print_link(account.name, made, root, json)


def _print_link(name: str, made: OneTimeLink, root: str, json: bool) -> None:
    if json:
        print_json({"name": name, "url": made.url, "expires_at": made.expires_at})
        return
    tell(f"This link for {name} works once, within {accounts.LINK_SECONDS // 86_400} days:")
    print(made.url)
    if not root:
        tell("Put the platform's address in front of it, or set GIVE_PUBLIC_URL.")


@app.command
def disable(name: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Shut an account out, and end its sessions, tokens and links. Its studies go on."""
    account = _existing(name, data)
    with_database(data, lambda db: accounts.change(db, account.name, admin=account.admin, disabled=True))
    if json:
        print_json({"name": account.name, "state": "disabled"})
    else:
        print(f"{account.name} is disabled.")


@app.command
def work(name: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Show the studies, challenges and systems that an account owns."""
    account = _existing(name, data)
    owned = with_database(data, lambda db: ownership.work_of(db, account))
    if json:
        print_json({"name": account.name, "work": owned})
    else:
        print(f"{account.name} owns {ownership.describe(owned) or 'nothing'}.")


@app.command
def transfer(name: str, to: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Give an account's studies, challenges and systems to another researcher.

    Parameters
    ----------
    name
        The account that owns them now.
    to
        Their new owner.
    """
    account = _existing(name, data)
    moved = with_database(data, lambda db: ownership.transfer(db, account, to))
    if json:
        print_json({"name": account.name, "to": to.lower(), "work": moved})
    elif text := ownership.describe(moved):
        print(f"{to.lower()} now owns {text}.")
    else:
        print(f"{account.name} owns nothing.")
    for key in moved.keys:
        variable = f"GIVE_LLM_ACCOUNTS_{key.removeprefix(LLM_KEY_PREFIX)}"
        tell(f"The systems that use {key} work only if {variable} lists their new owner.")


@app.command
def remove(name: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Delete an account that owns nothing, or withdraw its invitation. Its name is free again."""
    account = _existing(name, data)
    with_database(data, lambda db: ownership.remove_account(db, account))
    if json:
        print_json({"name": account.name, "removed": True})
    else:
        print(f"{account.name} is removed.")


@app.command
def remove_challenge(id: str, /, *, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Delete a challenge with its teams and submissions, and revoke its systems. Its study stays."""

    async def delete(db: Database) -> None:
        if not (found := await challenges.find_challenge(db, id)):
            raise UserError(
                f"there is no challenge named {id!r}. `give account work NAME` shows an account's."
            )
        await challenge_removal.remove_challenge(db, Settings.from_environment(data), found)

    with_database(data, delete)
    if json:
        print_json({"challenge": id, "removed": True})
    else:
        print(f"The challenge {id} is removed.")


@app.command(name="list")
def list_accounts(*, data: DataFolder = DEFAULT_DATA, json: JsonFlag = False) -> None:
    """Show the accounts."""
    found = with_database(data, accounts.everyone)
    if json:
        print_json({"accounts": found})
        return
    for account in found:
        role = "administrator" if account.admin else "researcher" if account.researcher else "team"
        print(f"{account.name:32} {role:14} {account.state}")
    if not found:
        print("There are no accounts yet. `give account add NAME` makes one.")
