"""The episodes of the shards that one replica owns. It turns a batch of messages into one commit."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from give_plugins.spec import TaskError
from give_runtime.live.base import Commit, Lease, Marker, Saved, event_key
from give_runtime.logs import log
from give_schemas.base import FORMAT_VERSION, Role
from give_schemas.bus import (
    Attach,
    Cancel,
    Denied,
    EndLost,
    Invite,
    Over,
    Start,
    ToEdge,
    ToWorld,
    shard_of,
)
from give_schemas.episode import Ended, Record, Started
from give_world import metrics, seating
from give_world.episode import Episode
from give_world.saved import Position, SeatHolders

STALL_SECONDS = 2.0
"""A longer break in running the episodes is logged as an outage."""


_encode = msgspec.json.Encoder().encode


@dataclass
class Result:
    commit: Commit = field(default_factory=Commit)
    mail: list[tuple[str, bytes]] = field(default_factory=list)
    """To be sent once `commit` is durable."""
    awaited: set[str] = field(default_factory=set)
    """The inboxes that wait for their mail. The others have only acknowledgements and what the clock did."""
    kinds: dict[str, metrics.Kind] = field(default_factory=dict)
    """Of the episodes that ended."""
    answered: list[tuple[str, float]] = field(default_factory=list)
    """Each system that answered an action, and the action's time."""

    def send(self, inbox: str, message: ToEdge) -> None:
        self.mail.append((inbox, _encode(message)))
        self.awaited.add(inbox)

    def measure(self, wall: float) -> None:
        """Call this once `commit` is durable, so that what must be done again counts once."""
        metrics.EVENTS.inc(len(self.commit.events))
        for id, marker in self.commit.ended.items():
            metrics.ENDED.labels(*self.kinds.get(id, metrics.UNKNOWN), marker.outcome).inc()
        histograms = {name: metrics.INSTRUCTION.labels(name) for name in dict(self.answered)}
        for system, acted in self.answered:
            histograms[system].observe(max(0, wall - acted))


class Host:
    def __init__(self) -> None:
        self.leases: dict[int, Lease] = {}
        self.episodes: dict[str, Episode] = {}
        self._due: dict[str, float] = {}
        self._touched: dict[Episode, bool] = {}
        self._unrestorable: dict[str, tuple[EndLost, str]] = {}

    def keep_only(self, leases: Mapping[int, Lease]) -> None:
        """Forget the shards whose leases have changed or gone."""
        kept = {shard: lease for shard, lease in self.leases.items() if leases.get(shard) == lease}
        if kept != self.leases:
            self.leases = kept
            self.episodes = {id: each for id, each in self.episodes.items() if shard_of(id) in kept}
            self._unrestorable = {id: last for id, last in self._unrestorable.items() if shard_of(id) in kept}
            self._due = {id: due for id, due in self._due.items() if id in self.episodes}
            self._touched = {each: save for each, save in self._touched.items() if each.id in self.episodes}

    def adopt(self, shard: int, lease: Lease, saved: Iterable[Saved], wall: float) -> None:
        self.leases[shard] = lease
        for id, started, state in saved:
            try:
                episode = self.episodes[id] = Episode(id, started, state, wall)
            except (Exception, SystemExit) as error:
                log.exception("cannot restore an episode", episode=id)
                detail = f"The episode's saved state could not be read: {_blame(started, error)}"
                with suppress(ValueError):
                    last = msgspec.json.decode(state, type=Position)
                    self._unrestorable[id] = EndLost(id, last.seq, last.at, _holders(started)), detail
                continue
            self._touched[episode] = False
            if wall - max(lease.stopped_at, episode.progress.wall) > STALL_SECONDS:
                episode.stall(lease.stopped_at, wall)

    def stall(self, since: float, wall: float) -> None:
        for episode in self.episodes.values():
            episode.stall(since, wall)
            self._touched.setdefault(episode, False)

    def unknown_episodes(self, messages: Iterable[ToWorld]) -> list[str]:
        """The episodes whose markers `run` needs."""
        unknown = {message.episode for message in messages if message.episode not in self.episodes}
        return [id for id in unknown if shard_of(id) in self.leases]

    def invitations(self) -> list[Invite]:
        """List the workers that have a seat and are not connected to it."""
        return [invite for episode in self.episodes.values() for invite in _invitations(episode)]

    def run(
        self, messages: Iterable[ToWorld], markers: Mapping[str, Marker], wall: float, *, scan: bool
    ) -> Result:
        """Apply the messages. With `scan`, also look for episodes whose deadlines have come."""
        result = Result()
        while self._unrestorable:
            _end_lost(*self._unrestorable.popitem()[1], wall, result)
        for message in messages:
            if episode := self.episodes.get(message.episode):
                self._receive(episode, message, wall, result)
            elif shard_of(message.episode) in self.leases:
                marker = markers.get(message.episode) or result.commit.ended.get(message.episode)
                self._receive_unknown(message, marker, wall, result)
        if scan:
            for id in [id for id, due in self._due.items() if due <= wall]:
                self._touched.setdefault(self.episodes[id], False)
        for episode, changed in self._touched.items():
            self._settle(episode, changed, wall, result)
        self._touched = {}
        commit = result.commit
        commit.fences = {
            shard: self.leases[shard].fence for shard in {*map(shard_of, (*commit.states, *commit.ended))}
        }
        return result

    def _receive(self, episode: Episode, message: ToWorld, wall: float, result: Result) -> None:
        if episode.outcome or type(message) is Start or type(message) is EndLost:
            return
        changed = True
        try:
            if type(message) is Cancel:
                _cancel(episode, message, wall)
            elif type(message) is Attach:
                seating.attach(episode, message, wall, result.send)
            else:
                changed = seating.receive(episode, message, wall, result.send)
        except (Exception, SystemExit) as error:
            _crash(episode, error, wall)
        self._touched[episode] = changed or self._touched.get(episode, False)

    def _receive_unknown(self, message: ToWorld, marker: Marker | None, wall: float, result: Result) -> None:
        id = message.episode
        if isinstance(message, Start | EndLost):
            if marker is None and isinstance(message, Start):
                self._start(message, wall, result)
            elif marker is None and isinstance(message, EndLost):
                _end_lost(message, "The episode's live state was lost.", wall, result)
        elif marker is None or isinstance(message, Cancel):
            pass  # Its `Start` may be on the way, and the edge will ask again.
        elif isinstance(message, Attach) and marker.holders.get(message.role) != message.holder:
            result.send(message.inbox, Denied(id, message.role, message.epoch, "unauthorised"))
        else:
            result.send(message.inbox, Over(id, message.role, message.epoch, marker.seq))

    def _start(self, message: Start, wall: float, result: Result) -> None:
        id, started = message.episode, bytes(message.started)
        try:
            episode = self.episodes[id] = Episode(id, started, None, wall)
        except (Exception, SystemExit) as error:
            log.exception("cannot start an episode", episode=id)
            first = Record(id, 1, "started", 0, wall, message.started, FORMAT_VERSION)
            result.commit.events[event_key(id, 1)] = _encode(first)
            detail = f"The episode could not start: {_blame(started, error)}"
            _end_lost(EndLost(id, 1, 0, _holders(started)), detail, wall, result)
            return
        result.commit.started[id] = started
        self._touched[episode] = True
        system = episode.started.system
        log.info("episode started", episode=id, task=episode.started.task, system=system and system.name)
        for invite in _invitations(episode):
            if gateway := message.gateways.get(invite.seat, message.gateway):
                result.send(gateway, invite)

    def _settle(self, episode: Episode, changed: bool, wall: float, result: Result) -> None:
        id, commit = episode.id, result.commit
        for role, (_, events) in episode.pending.items():
            if events or episode.seats[role].refusals:
                result.awaited.add(episode.seats[role].inbox)
        try:
            if episode.outcome is None:
                self._due[id] = episode.advance(wall)
            if episode.outcome is None and (changed or episode.records):
                commit.states[id] = episode.save()
        except (Exception, SystemExit) as error:
            _crash(episode, error, wall)
        for record in episode.records:
            commit.events[event_key(id, record.seq)] = _encode(record)
        episode.records.clear()
        while episode.answered:
            result.answered.append((episode.kind.system, episode.answered.pop()))
        for inbox, update in seating.updates(episode):
            result.mail.append((inbox, _encode(update)))
            if episode.simulated:  # Its clock stands until the seat has answered.
                result.awaited.add(inbox)
        if episode.outcome and (marker := episode.marker()):
            commit.ended[id] = marker
            del self.episodes[id]
            self._due.pop(id, None)
            result.kinds[id] = episode.kind
            log.info("episode ended", episode=id, outcome=marker.outcome)


def _invitations(episode: Episode) -> Iterator[Invite]:
    for role, occupant in episode.occupants.items():
        if (system := occupant.system) and occupant.kind != "person" and not episode.seats[role].connected:
            yield Invite(episode.id, system.name, system.worker, role)


def _cancel(episode: Episode, message: Cancel, wall: float) -> None:
    if message.outcome == "system_failed" and message.seat and message.seat in episode.seats:
        episode.fail(message.seat, message.detail, wall)
    else:
        episode.end(message.outcome, message.detail, wall, message.seat)


def _crash(episode: Episode, error: BaseException, wall: float) -> None:
    """End the episode whose rules have raised. No other episode is affected."""
    task = episode.started.task
    log.exception("the rules failed", episode=episode.id, task=task)
    if episode.outcome is None:
        episode.end("platform_failed", f"The rules failed in the task {task}: {error!r:.2000}", wall)


def _blame(started: bytes, error: BaseException) -> str:
    """Describe an error in making an episode, with the name of its task if that can be read."""
    if isinstance(error, TaskError):
        return str(error).encode(errors="replace").decode()
    with suppress(ValueError):
        return f"{error!r:.2000} in the task {msgspec.json.decode(started, type=Started).task}"
    return f"{error!r:.2000}"


def _holders(started: bytes) -> dict[Role, str]:
    try:
        return msgspec.json.decode(started, type=SeatHolders).holders()
    except ValueError:
        return {}


def _end_lost(last: EndLost, detail: str, wall: float, result: Result) -> None:
    id, seq, at = last.episode, last.seq + 1, last.at
    data = msgspec.Raw(_encode(Ended("platform_failed", detail)))
    result.commit.events[event_key(id, seq)] = _encode(
        Record(id, seq, "ended", at, wall, data, FORMAT_VERSION)
    )
    result.commit.ended[id] = Marker(seq, "platform_failed", last.holders)
    log.warning("episode ended", episode=id, outcome="platform_failed", detail=detail)
