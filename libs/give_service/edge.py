"""A service's way to the world service: it starts episodes, and attaches roles to them."""

import asyncio
import time
from collections.abc import Callable, Mapping

import msgspec

from give_plugins.registry import rules_of
from give_runtime.bus.mail import Inbox, Outbox, encode
from give_runtime.bus.pace import CROWD_SECONDS, Pace, for_crowd
from give_runtime.live.base import event_key
from give_runtime.logs import tolerating
from give_runtime.loops import Background, repeat, together
from give_schemas.base import Role, tag_of
from give_schemas.bus import SHARDS, Attach, Invite, Projected, Start, ToEdge, ToWorld, shard_of
from give_schemas.episode import Record, Started
from give_service.link import Link, Listener
from give_service.placement import placed_id
from give_store.context import Context
from give_store.episodes import read_log

TICK_SECONDS = 0.25
CATCH_UP_EVENTS = 2_000
DEAF_TICKS = 4
"""Counted in ticks, so that a process that was only held up for a while does not give up on its bus."""
REFUSAL_DELAY_SECONDS = 2.0


class Edge:
    def __init__(
        self,
        context: Context,
        service: str,
        invited: Callable[[Invite], None] | None = None,
        *,
        crowd: bool = False,
    ) -> None:
        """`crowd` says that its commands come from many people, each at their own time."""
        rest = context.bus.rest_seconds
        self.inbox = Inbox[ToEdge](context.bus, service, ToEdge, self._receive)
        self._context = context
        self._invited = invited
        self._outbox = Outbox(context.bus.send, Pace(CROWD_SECONDS, for_crowd) if crowd and rest else rest)
        self._owners: Mapping[int, str] = {}
        self._loads: Mapping[str, float] = {}
        self._links: dict[tuple[str, int], Link] = {}
        self._catching_up: set[Link] = set()
        self._background = Background()
        self._epoch = self._deaf_ticks = 0

    @property
    def cut_off(self) -> bool:
        """Whether the bus has been silent for so long that clients are better off at another replica."""
        return self._deaf_ticks >= DEAF_TICKS and not self.inbox.healthy

    @property
    def batching_seconds(self) -> float:
        """How long a command now waits for its batch, on average."""
        return self._outbox.pace.seconds / 2

    async def welcoming(self) -> bool:
        """Whether to take a new client. It is kept waiting before a no, so that a proxy tries elsewhere."""
        deadline = time.monotonic() + REFUSAL_DELAY_SECONDS
        while self.cut_off and time.monotonic() < deadline:  # noqa: ASYNC110 - it depends on a clock
            await asyncio.sleep(TICK_SECONDS)
        return not self.cut_off

    def trouble(self) -> str | None:
        if not self.inbox.healthy:
            return "the bus is not answering"
        # With one of several partitions down, new episodes go to the others.
        needed = SHARDS // len(self._context.live.partitions)
        return None if len(self._owners) >= needed else "no world service is running"

    async def run(self) -> None:
        try:
            await together(
                self.inbox.run(),
                repeat("find the world service", 2 * TICK_SECONDS, self._find_owners),
                repeat("find the world replicas' loads", 1, self._find_loads),
                repeat("resend commands", TICK_SECONDS, self._tick),
            )
        finally:
            await self._background.close()
            await self._outbox.close()

    async def _find_loads(self) -> None:
        self._loads = await self._context.live.loads()

    def new_episode(self) -> str:
        """Make the id of an episode, which decides on which world replica it will run."""
        busy = self._context.settings.world_busy_percent / 100
        owners = {
            shard: owner for shard, owner in self._owners.items() if self._context.live.reachable(shard)
        }
        return placed_id(self.inbox.name, owners, self._loads, busy)

    def send(self, message: ToWorld) -> None:
        if owner := self._owners.get(shard_of(message.episode)):
            self._outbox.put(owner, encode(message))

    def start(self, episode: str, started: Started, gateway: str | Mapping[Role, str] = "") -> None:
        """Start an episode, once `record_episodes` has been committed.

        `gateway` is where its workers were last seen: all of them, or each by its seat. It only saves time.
        """
        one, each = (gateway, {}) if isinstance(gateway, str) else ("", dict(gateway))
        self.send(Start(episode, msgspec.Raw(encode(started)), one, each))

    def attach(
        self, episode: str, role: Role, holder: str, listener: Listener, after: int | None = None
    ) -> Link:
        """Take the role over from whichever connection had it. The newer wins, by the machines' clocks."""
        self._epoch = max(self._epoch + 2, time.time_ns() // 1_000)
        attach = Attach(episode, role, self._epoch, self.inbox.name, holder)
        link = Link(attach, listener, self.send, time.monotonic(), after)
        self._links[episode, attach.epoch] = link
        return link

    def _receive(self, messages: list[ToEdge]) -> None:
        for message in messages:
            if type(message) is Invite:
                if self._invited:
                    self._invited(message)
            elif link := self._links.get((message.episode, message.epoch)):
                link.receive(message)
                if link.missing and link not in self._catching_up:
                    self._catching_up.add(link)
                    self._background.spawn(self._catch_up(link))

    async def _find_owners(self) -> None:
        self._owners = await self._context.live.owners()

    async def _tick(self) -> None:
        now = time.monotonic()
        self._deaf_ticks = 0 if self.inbox.healthy else self._deaf_ticks + 1
        for key, link in list(self._links.items()):
            if link.finished:
                del self._links[key]
            else:
                link.tick(now)

    async def _catch_up(self, link: Link) -> None:
        while missing := link.missing:
            after, upto = missing[0], min(missing[1], missing[0] + CATCH_UP_EVENTS)
            with tolerating("catch up on an episode"):
                link.caught_up(await self._shown(link, after, upto), upto)
                continue
            await asyncio.sleep(0.5)
        self._catching_up.discard(link)

    async def _shown(self, link: Link, after: int, upto: int) -> list[Projected]:
        (first,) = await self.read(link.episode, 0, 1)
        started = msgspec.json.decode(first.data, type=Started)
        rules, occupant = rules_of(started.task), started.occupants[link.role]
        return [
            Projected(record.seq, record.at, tag_of(shown), msgspec.Raw(encode(shown)))
            for record in await self.read(link.episode, after, upto)
            if (event := rules.event(record)) and (shown := rules.shown(event, link.role, occupant))
        ]

    async def read(self, episode: str, after: int, upto: int) -> list[Record]:
        """Events from wherever they are. They reach the database before they leave the live store."""
        wanted = range(after + 1, upto + 1)
        pending = await self._context.live.pending([event_key(episode, seq) for seq in wanted])
        found = {
            record.seq: record for record in (msgspec.json.decode(data, type=Record) for data in pending)
        }
        if len(found) < len(wanted):
            found |= {r.seq: r for r in await read_log(self._context.db, episode, after=after, upto=upto)}
        return [found[seq] for seq in wanted]
