import asyncio

from give_runtime.bus.mail import MAX_LIST_BYTES, Inbox, Outbox, encode
from give_store.context import open_context
from tests.integration.contracts.helpers import deployed, eventually, into, running, take


async def test_a_message_reaches_its_own_inbox_alone(context):
    inboxes = {"a": asyncio.Queue(), "b": asyncio.Queue()}
    for name, queue in inboxes.items():
        await context.bus.listen(name, queue.put_nowait)
    for name in ("nobody", "a", "b", "a"):
        await context.bus.send(name, b"\x00\xff" + name.encode())
    assert await take(inboxes["a"], 2) == [b"\x00\xffa"] * 2
    assert await take(inboxes["b"]) == [b"\x00\xffb"]


async def test_mail_travels_in_bounded_lists_and_a_bad_message_spoils_none(context):
    lists = []
    inbox = Inbox(context.bus, "test", str, lists.append)
    outbox = Outbox(context.bus.send, context.bus.rest_seconds)
    texts = [f"{number:01000}" for number in range(1200)]

    async def listening():
        return inbox.healthy

    async def arrived():
        return sum(map(len, lists)) >= len(texts)

    async with running(inbox.run()):
        await eventually(listening)
        for message in [*texts[:7], {"not": "text"}, *texts[7:]]:
            outbox.put(inbox.name, encode(message))
        await eventually(arrived)
    await outbox.close()
    assert sorted(text for each in lists for text in each) == texts
    assert len(lists) == 3
    assert max(map(len, lists)) <= MAX_LIST_BYTES // 1000 + 1


async def test_log_messages_wait_for_the_logger(context):
    stored, buried = asyncio.Queue(), asyncio.Queue()
    bodies = [b"[%d]" % number for number in range(40)]
    for body in bodies:
        await context.bus.log(body)
    async with running(context.bus.consume_log(into(stored), into(buried))):
        assert sorted(await take(stored, len(bodies))) == sorted(bodies)
    assert buried.empty()


async def test_rabbitmq_redelivers_what_a_logger_died_holding(servers, namespace):
    held, stored = asyncio.Queue(), asyncio.Queue()

    async def hang(bodies):
        held.put_nowait(bodies)
        await asyncio.Future()

    async with (
        open_context(deployed(servers, namespace)) as first,
        running(first.bus.consume_log(hang, hang)),
    ):
        await first.bus.log(b"[1]")
        await take(held)
    async with (
        open_context(deployed(servers, namespace)) as second,
        running(second.bus.consume_log(into(stored), hang)),
    ):
        assert await take(stored) == [b"[1]"]
