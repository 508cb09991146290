"""The transport that consumes a RabbitMQ queue."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import aio_pika
from aio_pika.exceptions import (
    AMQPError,
    AuthenticationError,
    ChannelInvalidStateError,
    ProbableAuthenticationError,
)
from aiormq import spec
from aiormq.abc import DeliveredMessage
from yarl import URL

from give._worker.link import Connection, Encoding, check_certificate, from_msgpack, to_msgpack, trust
from give_schemas.errors import UserError
from give_schemas.worker import system_exchange, worker_queue

MAX_QUEUE_BYTES = 64 << 20
BROKER_HEARTBEAT_SECONDS = 5


class QueueLink:
    def __init__(
        self, url: str, namespace: str, encoding: Encoding = "json", ca_file: Path | None = None
    ) -> None:
        try:
            parts = urlsplit(url.strip())
            valid = parts.scheme in ("amqp", "amqps") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise UserError("RabbitMQ's address must look like amqp://user:password@host:5672/")
        self.address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._url = URL(url.strip())
        if "heartbeat" not in self._url.query:
            self._url = self._url.update_query(heartbeat=BROKER_HEARTBEAT_SECONDS)
        self._namespace = namespace
        self._encoding = encoding
        self._tls = trust(ca_file, encrypted=parts.scheme == "amqps")
        self._has_connected = False

    @asynccontextmanager
    async def connect(self, system: str, worker: str) -> AsyncIterator[Connection]:
        exchange = system_exchange(self._namespace, system)
        properties = spec.Basic.Properties(content_type=f"application/{self._encoding}")

        async def send(route: str, data: bytes) -> None:
            body = data if self._encoding == "json" else to_msgpack(data)
            await raw.basic_publish(body, exchange=exchange, routing_key=route, properties=properties)

        async def listen(receive: Callable[[bytes], None]) -> None:
            ended: asyncio.Future[BaseException | None] = asyncio.get_running_loop().create_future()

            def end(_: object, error: BaseException | None) -> None:
                if not ended.done():
                    ended.set_result(error)

            async def deliver(message: DeliveredMessage) -> None:
                # Each delivery is a task, so they stay in order only because this never awaits.
                is_json = message.header.properties.content_type == "application/json"
                try:
                    receive(message.body if is_json else from_msgpack(message.body))
                except Exception as error:
                    if not ended.done():
                        ended.set_exception(error)

            channel.close_callbacks.add(end)
            await raw.basic_consume(queue.name, deliver, no_ack=True)
            raise ConnectionError(str(await ended or "the channel was closed"))

        try:
            connection = await aio_pika.connect(self._url, timeout=10, ssl_context=self._tls)
            try:
                channel = await connection.channel(publisher_confirms=False)
                raw = await channel.get_underlay_channel()  # Its wrappers would cost a tenth of the CPU.
                queue = await channel.declare_queue(
                    worker_queue(self._namespace, system, worker),
                    exclusive=True,
                    arguments={"x-max-length-bytes": MAX_QUEUE_BYTES},
                    timeout=10,
                )
                self._has_connected = True
                yield Connection(send, listen)
            finally:
                with suppress(AMQPError, ChannelInvalidStateError, OSError):
                    await asyncio.wait_for(connection.close(), 2)
        except StopAsyncIteration:  # As from a proxy whose broker is down.
            raise ConnectionError("the connection closed before the broker said anything") from None
        except asyncio.CancelledError:
            if (task := asyncio.current_task()) and task.cancelling():
                raise
            # aiormq cancels whatever is waiting on a connection that closes.
            raise ConnectionError("the connection was closed") from None
        except (AuthenticationError, ProbableAuthenticationError) as error:
            if "ACCESS_REFUSED" in str(error):
                raise UserError(
                    f"RabbitMQ at {self.address} refused the user name or password: wrong, or revoked"
                ) from None
            raise ConnectionError(str(error)) from error
        except (AMQPError, ChannelInvalidStateError, ssl.SSLError) as error:
            if not self._has_connected:
                check_certificate(error, self.address)
                if "ACCESS_REFUSED" in str(error):
                    raise UserError(
                        f"this RabbitMQ account is not for the system {system} in the namespace "
                        f"{self._namespace}: check --name and GIVE_NAMESPACE"
                    ) from None
            if "Connection.OpenOk" in str(error):
                raise ConnectionError(
                    "the virtual host is missing or down, or the account may open no more connections to it"
                ) from error
            raise ConnectionError(str(error)) from error
