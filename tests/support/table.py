"""A small task, and a world service's `Host` with its commits kept in memory: no I/O and no real clock."""

from collections import defaultdict

import msgspec
from msgspec import Raw, Struct

from give_core.task import RefusedError, Task
from give_plugins.registry import rules_of
from give_runtime.live.base import Lease, Saved
from give_schemas.base import Command, Event, tag_of
from give_schemas.bus import (
    SHARDS,
    Attach,
    Detach,
    Do,
    Poll,
    Projected,
    Start,
    ToEdge,
    ToWorld,
    Update,
    shard_of,
)
from give_schemas.episode import Limits, Record, Started, SystemRef, Tick
from give_world.host import Host

HOLDERS = {"participant": "p1", "system": "guide/w1"}
encode = msgspec.json.encode


class Config(Struct, frozen=True):
    beat: float | None = None
    stuck: bool = False


class Say(Command, frozen=True, tag="say"):
    text: str
    to: str = "both"


class Said(Event, frozen=True, tag="said"):
    text: str
    to: str


class Beat(Event, frozen=True, tag="beat"):
    pass


class Chatter(Task):
    """Roles say things. The state is the config and the time of the next beat."""

    config_type = Config
    commands = {"participant": (Say,), "system": (Say,)}
    events = (Said, Beat)

    def start(self, config, seed):
        return config, config.beat

    def step(self, state, seat, command, now):
        if isinstance(command, Tick):
            return (state, []) if state[0].stuck else (self.fold(state, Beat(), now), [Beat()])
        if command.text.startswith("rude"):
            raise RefusedError("rude", command.text)
        if command.text == "raise":
            raise ZeroDivisionError("a fault in the rules")
        return state, [Said(object() if command.text == "unencodable" else command.text, command.to)]

    def fold(self, state, event, at):
        return (state[0], at + state[0].beat) if isinstance(event, Beat) else state

    def save(self, state):
        return encode(state[1])

    def restore(self, config, saved):
        return config, msgspec.json.decode(saved)

    def deadline(self, state):
        return state[1]

    def project(self, event, role):
        return event if getattr(event, "to", "system") in ("both", role) else None


def say(text, to="both"):
    return encode(Say(text, to)).decode()


def start(episode, *, seconds=1200, away=120, clock="real", task="chatter", giver_away=None, **config):
    started = Started(
        task=task,
        config=Raw(encode(Config(**config))),
        seed=1,
        platform_version="0",
        limits=Limits(seconds, away),
        clock=clock,
        system=SystemRef("guide", "1", "w1", away_seconds=giver_away),
        participation="p1",
    )
    return Start(episode, Raw(encode(started)))


class Table:
    def __init__(self, wall=1000.0):
        self.wall = wall
        self.started, self.states, self.markers = {}, {}, {}
        self.logs = defaultdict(list)
        self.change_owner(wall)

    def change_owner(self, stopped_at):
        """A new host, which knows only what was committed."""
        self.host = Host()
        for shard in range(SHARDS):
            saved = [Saved(id, self.started[id], s) for id, s in self.states.items() if shard_of(id) == shard]
            self.host.adopt(shard, Lease(f"fence {self.wall}", stopped_at), saved, self.wall)

    def propose(self, *messages):
        messages = msgspec.json.decode(encode(messages), type=list[ToWorld])
        markers = {id: self.markers[id] for id in self.host.unknown_episodes(messages) if id in self.markers}
        return self.host.run(messages, markers, self.wall, scan=True)

    def commit(self, result):
        """Keep a batch, checking that it is fenced and leaves no gap, and return its mail."""
        commit = result.commit
        for data in commit.events.values():
            record = msgspec.json.decode(data, type=Record)
            log = self.logs[record.episode]
            assert shard_of(record.episode) in commit.fences
            assert record.seq == len(log) + 1
            assert not log or (log[-1].type != "ended" and log[-1].at <= record.at)
            log.append(record)
        self.started |= commit.started
        self.states |= commit.states
        self.markers |= commit.ended
        for episode in commit.ended:
            self.states.pop(episode, None)
        return [msgspec.json.decode(data, type=ToEdge) for _, data in result.mail]

    def run(self, *messages, after=0):
        self.wall += after
        return self.commit(self.propose(*messages))

    def shown(self, episode, role, after=0, upto=None):
        rules = rules_of("chatter")
        return [
            Projected(record.seq, record.at, tag_of(shown), Raw(encode(shown)))
            for record in self.logs[episode][after:upto]
            if (shown := rules.shown(rules.event(record), role))
        ]

    def events(self, episode, kind=Event):
        events = map(rules_of("chatter").event, self.logs[episode])
        return [event for event in events if isinstance(event, kind)]


class Game(Table):
    def __init__(self, roles=tuple(HOLDERS), wall=1000.0, **settings):
        super().__init__(wall)
        self.roles = list(roles)
        self.sent = dict.fromkeys(HOLDERS, 0)
        self.run(start("e", **settings), *(Attach("e", role, 2, role, HOLDERS[role]) for role in roles))

    @property
    def outcome(self):
        return self.markers["e"].outcome if "e" in self.markers else None

    def order(self, kind, role, *fields, **named):
        self.sent[role] += 1
        return kind("e", role, 2, role, self.sent[role], 0, *fields, **named)

    def say(self, *texts, after=0, **named):
        """Returns the codes of the participant's refusals so far."""
        mail = self.run(*(self.order(Do, "participant", say(text), **named) for text in texts), after=after)
        (update,) = [each for each in mail if isinstance(each, Update) and each.role == "participant"]
        return [refusal.code for refusal in update.refusals]

    def wait(self, seconds):
        for _ in range(int(seconds)):
            self.run(*(Poll("e", role, 2, role, 0) for role in self.roles), after=1)

    def leave(self, role, *, outage=False):
        self.roles.remove(role)
        self.run(Detach("e", role, 2, role, outage))

    def ends_after(self, seconds):
        self.wait(seconds - 1)
        assert self.outcome is None
        self.wait(1)
        return self.outcome
