"""RabbitMQ accounts, each confined to one system's exchange and its workers' queues."""

import asyncio
import json
import re
import secrets
import shutil
from abc import ABC, abstractmethod
from contextlib import suppress
from urllib.parse import quote

import aio_pika
import httpx
from aio_pika.exceptions import AMQPError
from yarl import URL

from give_runtime.bus.rabbit import declare_system
from give_runtime.logs import describe
from give_runtime.settings import Settings, without_secrets
from give_schemas.errors import UserError
from give_schemas.worker import system_exchange, worker_queue

LIMITS = {"max-connections": 64, "max-channels": 128}
"""Of one account. A worker needs one of each."""
TIMEOUT_SECONDS = 30


def user_name(namespace: str, system: str) -> str:
    return f"{namespace}.system.{system}"


def permissions(namespace: str, system: str) -> dict[str, str]:
    """Binding a queue takes `write` on it, so an account can route nothing to its own queues."""
    queues = f"^{re.escape(worker_queue(namespace, system, ''))}[A-Za-z0-9_-]{{1,48}}$"
    exchange = f"^{re.escape(system_exchange(namespace, system))}$"
    return {"configure": queues, "write": exchange, "read": queues}


class Accounts(ABC):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._url = URL(settings.amqp_url)
        self._vhost = self._url.path[1:] or "/"

    async def create(self, system: str) -> str:
        """Make the system's account, or give it a new password. Returns the address for its workers."""
        namespace = self._settings.namespace
        user, password = user_name(namespace, system), secrets.token_hex(24)
        try:
            async with await aio_pika.connect(self._url, timeout=TIMEOUT_SECONDS) as connection:
                await declare_system(await connection.channel(), namespace, system)
            await self._put(user, password, permissions(namespace, system))
            await self._try(user, password)
        except (AMQPError, OSError) as error:
            address = without_secrets(self._settings.amqp_url)
            raise UserError(f"cannot connect to RabbitMQ at {address}: {describe(error)}") from None
        public = self._settings.public_amqp_url.replace("://", f"://{user}:{password}@", 1)
        return f"{public}/{'' if self._vhost == '/' else quote(self._vhost, safe='')}"

    async def delete(self, system: str) -> None:
        """Remove the account, if there is one, and close its connections."""
        await self._delete(user_name(self._settings.namespace, system))

    async def _try(self, user: str, password: str) -> None:
        url = self._url.with_user(user).with_password(password)
        try:
            await (await aio_pika.connect(url, timeout=TIMEOUT_SECONDS)).close()
        except (AMQPError, OSError) as error:
            if "ACCESS_REFUSED" not in str(error):
                return  # The account may be at its limit of connections.
            await self._delete(user)
            raise UserError(
                "the new account does not work at GIVE_AMQP_URL, so it was made on another broker, and has "
                "been removed. Set GIVE_AMQP_MANAGEMENT_URL to the management API of the platform's broker."
            ) from None

    @abstractmethod
    async def _put(self, user: str, password: str, allowed: dict[str, str]) -> None: ...

    @abstractmethod
    async def _delete(self, user: str) -> None: ...


class ManagementApi(Accounts):
    async def _put(self, user: str, password: str, allowed: dict[str, str]) -> None:
        await self._call("PUT", "users", user, body={"password": password, "tags": ""})
        for limit, value in LIMITS.items():
            await self._call("PUT", "user-limits", user, limit, body={"value": value})
        await self._call("PUT", "permissions", self._vhost, user, body=allowed)

    async def _delete(self, user: str) -> None:
        # Locked first, so that no worker slips back in between the other two steps.
        await self._call("PUT", "users", user, body={"password_hash": "", "tags": ""})
        await self._call("DELETE", "connections", "username", user)
        await self._call("DELETE", "users", user)

    async def _call(self, method: str, *path: str, body: object = None) -> None:
        api = URL(self._settings.amqp_management_url)
        login = api if api.user else self._url
        root = str(api.with_user(None)).rstrip("/").removesuffix("/api")
        try:
            async with httpx.AsyncClient(
                auth=(login.user or "guest", login.password or "guest"),
                timeout=TIMEOUT_SECONDS,
                trust_env=False,
                verify=api.scheme == "https",  # Loading the certificates would hold up the event loop.
            ) as client:
                parts = "/".join(quote(part, safe="") for part in path)
                answer = await client.request(method, f"{root}/api/{parts}", json=body)
        except httpx.HTTPError as error:
            raise UserError(f"cannot reach RabbitMQ's management API at {root}: {describe(error)}") from None
        if answer.status_code in (401, 403):
            raise UserError(
                f"RabbitMQ's management API at {root} refused the user {login.user or 'guest'}: "
                "check the password, and that the user has the tag `administrator`."
            )
        if not answer.is_success and (method, answer.status_code) != ("DELETE", 404):
            raise UserError(
                f"RabbitMQ's management API at {root} answered HTTP {answer.status_code} "
                f"to {method} /api/{path[0]}. Check GIVE_AMQP_MANAGEMENT_URL."
            )


class Rabbitmqctl(Accounts):
    async def _put(self, user: str, password: str, allowed: dict[str, str]) -> None:
        # Other users of the machine can read a command's arguments, but not its input.
        await self._run("change_password" if await self._exists(user) else "add_user", user, typed=password)
        await self._run("set_user_limits", user, json.dumps(LIMITS))
        patterns = (allowed[kind] for kind in ("configure", "write", "read"))
        await self._run("set_permissions", "-p", self._vhost, user, *patterns)

    async def _delete(self, user: str) -> None:
        if await self._exists(user):
            await self._run("clear_password", user)
            await self._run("close_all_user_connections", user, "revoked")
            await self._run("delete_user", user)

    async def _exists(self, user: str) -> bool:
        return any(line.split("\t")[0] == user for line in (await self._run("list_users")).splitlines())

    async def _run(self, *arguments: str, typed: str = "") -> str:
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            "rabbitmqctl", *arguments, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.STDOUT
        )
        try:
            output, _ = await asyncio.wait_for(process.communicate(f"{typed}\n".encode()), TIMEOUT_SECONDS)
        except TimeoutError:
            with suppress(ProcessLookupError):
                process.kill()
            output = b"it did not finish"
        text = output.decode(errors="replace")
        if await process.wait():
            raise UserError(
                f"`rabbitmqctl {arguments[0]}` failed: {' '.join(text.split())[:200]}\n"
                "Run this as a user who may use rabbitmqctl, or set GIVE_AMQP_MANAGEMENT_URL."
            )
        return text


def accounts(settings: Settings) -> Accounts | None:
    """The way to manage the broker's accounts from here, if there is one."""
    if not settings.amqp_url:
        return None
    if settings.amqp_management_url:
        return ManagementApi(settings)
    return Rabbitmqctl(settings) if shutil.which("rabbitmqctl") else None
