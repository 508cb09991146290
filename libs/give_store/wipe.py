"""Remove a throwaway installation from servers that others use too."""

import aio_pika
from sqlalchemy import select
from sqlalchemy.exc import ProgrammingError

from give_runtime.bus.rabbit import durable_queues, hello_queue, inbox_exchange
from give_runtime.live.partitioned import redis_store
from give_runtime.settings import Settings
from give_schemas.worker import system_exchange
from give_store.database import Database
from give_store.tables import systems


async def wipe(settings: Settings) -> None:
    """Delete everything in the namespace, and nothing else. Stop its services first."""
    db = Database(settings)
    try:
        await wipe_traffic(settings, db)
        await db.wipe()
    finally:
        await db.close()


async def wipe_traffic(settings: Settings, db: Database) -> None:
    """Delete what the namespace has in RabbitMQ and Redis. `db` names the systems."""
    namespace = settings.namespace
    live = redis_store(settings.redis_urls, namespace)
    try:
        try:
            names = [row.name for row in await db.rows(select(systems.c.name))]
        except ProgrammingError:  # The tables were never made.
            names = []
        async with await aio_pika.connect(settings.amqp_url) as connection:
            channel = await connection.channel()
            for queue in durable_queues(namespace, len(settings.redis_urls)):
                await channel.queue_delete(queue)
            await channel.exchange_delete(inbox_exchange(namespace))
            for name in names:
                await channel.queue_delete(hello_queue(namespace, name))
                await channel.exchange_delete(system_exchange(namespace, name))
        await live.wipe()
    finally:
        await live.close()
