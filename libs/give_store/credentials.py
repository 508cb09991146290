"""What lets a team's workers in: a token for the WebSocket, and an account on the broker."""

from shlex import quote

from msgspec import Struct

from give_runtime.settings import Settings
from give_schemas.errors import UserError
from give_store import systems
from give_store.database import Database


class Credentials(Struct, frozen=True):
    """The secrets among these are not stored, so they can be shown only once."""

    name: str
    task: str
    token: str
    url: str
    """The platform's address. Empty if the operator has not set it."""
    amqp_url: str
    """Empty if only the WebSocket is offered. `note` then says why."""
    namespace: str
    note: str = ""

    def commands(self) -> dict[str, str]:
        """The shell command that starts a worker, by transport."""
        worker = f"give worker FILE.py:CLASS --name {self.name}"
        ways = {
            "websocket": f"GIVE_TOKEN={self.token} {worker} --url {quote(self.url or 'PLATFORM_ADDRESS')}"
        }
        if self.amqp_url:
            ways["queue"] = f"GIVE_AMQP_URL={quote(self.amqp_url)} GIVE_NAMESPACE={self.namespace} {worker}"
        return ways


async def issue(
    db: Database, settings: Settings, name: str, task: str, *, replace: bool = False
) -> Credentials:
    """Admit a system. Its broker account gets a new password; its tokens stay valid unless `replace`."""
    known = await systems.find(db, name)
    if known and known.task == task and known.broker_account and (replace or known.revoked_at):
        await _delete_account(db, settings, name)
    await systems.register(db, name, task, reinstate=True)
    if replace:
        await systems.withdraw_tokens(db, name)
    amqp_url, note = await _create_account(db, settings, name)
    token = await systems.issue_token(db, name)
    return Credentials(name, task, token, settings.public_url, amqp_url, settings.namespace, note)


async def revoke(db: Database, settings: Settings, name: str) -> None:
    """The gateways stop serving the system even if this raises because the broker is out of reach."""
    await systems.revoke(db, name)
    if (known := await systems.find(db, name)) and known.broker_account:
        try:
            await _delete_account(db, settings, name)
        except UserError as error:
            raise UserError(
                f"{name} is revoked and gets no more episodes, but its RabbitMQ account remains: {error}\n"
                "Mend that, and revoke it again."
            ) from None


async def _create_account(db: Database, settings: Settings, name: str) -> tuple[str, str]:
    only = "Only the WebSocket is offered: "
    if not settings.deployed:
        return "", only + "the embedded platform has no broker."
    if not settings.public_amqp_url:
        return "", only + "GIVE_PUBLIC_AMQP_URL, the broker's address for teams, is not set."
    from give_runtime.broker_accounts import accounts

    if (broker := accounts(settings)) is None:
        return "", only + "a broker account needs GIVE_AMQP_MANAGEMENT_URL or rabbitmqctl."
    await systems.note_account(db, name, exists=True)  # First, so that half an account is revoked too.
    return await broker.create(name), ""


async def _delete_account(db: Database, settings: Settings, name: str) -> None:
    from give_runtime.broker_accounts import accounts

    if (broker := accounts(settings)) is None:
        raise UserError(f"removing the account of {name} needs GIVE_AMQP_MANAGEMENT_URL or rabbitmqctl.")
    await broker.delete(name)
    await systems.note_account(db, name, exists=False)
