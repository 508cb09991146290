"""`Link` and `Host`, joined by a channel that loses, repeats and reorders."""

import random

import msgspec
import pytest

from give_schemas.bus import Attach, Attached, Do, Over, Update
from give_schemas.episode import Ended
from give_service.link import WINDOW, Link
from give_world.saved import SavedEpisode
from tests.support.table import HOLDERS, Said, Table, say, start

EPISODE = "e1"


class Channel:
    def __init__(self, rng, faults):
        self.rng, self.faults, self.flying = rng, faults, []

    def put(self, message):
        if self.rng.random() >= self.faults:
            self.flying += [message] * (2 if self.rng.random() < self.faults else 1)

    def take(self):
        if self.rng.random() < self.faults:
            self.rng.shuffle(self.flying)
        count = self.rng.randint(0, len(self.flying)) if self.faults else len(self.flying)
        taken, self.flying = self.flying[:count], self.flying[count:]
        return taken


class Client:
    """Keys its commands, and on reattaching resumes and repeats those not acknowledged, as a worker does."""

    def __init__(self, role, table, send):
        self.role, self.table, self.send = role, table, send
        self.texts, self.events, self.refusals, self.closings = [], [], [], []
        self.acked = self.epoch = 0
        self.first = self.link = None
        self.attach()

    def attach(self):
        self.epoch += 2
        after = self.events[-1].seq if self.events else self.first
        attach = Attach(EPISODE, self.role, self.epoch, self.role, HOLDERS[self.role])
        self.link = Link(attach, self, self.send, self.table.wall, after)
        for number in range(self.acked + 1, len(self.texts) + 1):
            self.link.command(number, say(*self.texts[number - 1]), key=number)

    def say(self, text, to="both"):
        self.texts.append((f"{text} {self.role} {len(self.texts) + 1}", to))
        self.link.command(len(self.texts), say(*self.texts[-1]), key=len(self.texts))

    def attached(self, snapshot):
        assert self.first is None
        self.first = snapshot.seq

    def updated(self, events, acked, refusals):
        self.events += events
        self.refusals += refusals
        if acked is not None:
            assert acked > self.acked
            self.acked = acked

    def closed(self, code):
        self.closings.append(code)


class Network:
    def __init__(self, seed, faults):
        self.rng = random.Random(seed)
        self.table = Table()
        self.up, self.down = Channel(self.rng, faults), Channel(self.rng, faults)
        self.clients = {role: Client(role, self.table, self.up.put) for role in HOLDERS}

    def step(self, crash=None):
        table = self.table
        table.wall += 0.25
        self.up.put(start(EPISODE, beat=1))
        result = table.propose(*self.up.take())
        mail = [] if crash == "before the commit" else table.commit(result)
        if crash:
            stopped_at = table.wall
            table.wall += self.rng.choice([0, 4])
            table.change_owner(stopped_at)
        else:
            for message in mail:
                self.check_committed(message)
                self.down.put(message)
        for message in self.down.take():
            self.clients[message.role].link.receive(message)
        for client in self.clients.values():
            client.link.tick(table.wall)
            if (missing := client.link.missing) and self.rng.random() < 0.5:
                client.link.caught_up(table.shown(EPISODE, client.role, *missing), missing[1])

    def check_committed(self, message):
        table = self.table
        if isinstance(message, Attached | Over):
            assert message.seq <= len(table.logs[EPISODE])
        if isinstance(message, Update):
            assert message.told <= len(table.logs[EPISODE])
            for event in message.events:
                assert [event] == table.shown(EPISODE, message.role, event.seq - 1, event.seq)
            if saved := table.states.get(EPISODE):
                seat = msgspec.json.decode(saved, type=SavedEpisode).seats[message.role]
                assert (seat.epoch, seat.acked) == (message.epoch, message.acked)

    def until(self, condition):
        for _ in range(400):
            if condition():
                return
            self.step()
        raise AssertionError("the protocol made no progress")

    def settle(self):
        self.until(lambda: all(c.link.attached and not c.link.backlog for c in self.clients.values()))


@pytest.mark.parametrize("seed", range(60))
def test_commands_apply_once_and_events_arrive_once_whatever_goes_wrong(seed):
    network = Network(seed, faults=(0.05, 0.15, 0.3)[seed % 3])
    rng, table, clients = network.rng, network.table, list(network.clients.values())
    for _ in range(100):
        for client in clients:
            if rng.random() < 0.4:
                client.say(rng.choice(["hello", "hello", "rude"]), rng.choice(["both", *HOLDERS]))
            if rng.random() < 0.03:
                rng.choice([client.link.drop, client.link.detach])()
                client.attach()
        network.step(rng.choices([None, "before the commit", "before the mail"], [30, 1, 1])[0])
    network.settle()
    clients[1].link.abort("completed", "a detail for the system")
    network.until(lambda: all(client.closings for client in clients))

    assert table.events(EPISODE)[-1] == Ended("completed", "a detail for the system")
    for client in clients:
        assert {refusal.code for refusal in client.refusals} <= {"rude"}
        assert all(client.texts[refusal.n - 1][0] == refusal.reason for refusal in client.refusals)
        said = [event.text for event in table.events(EPISODE, Said) if client.role in event.text]
        assert said == [text for text, _ in client.texts if not text.startswith("rude")]
        assert client.events == table.shown(EPISODE, client.role, client.first)
        assert client.closings == ["ended"]
    assert b"detail" not in bytes(clients[0].events[-1].event)


@pytest.mark.parametrize("faults", [0, 0.02])
def test_every_refusal_of_a_flood_reaches_its_sender(faults):
    network = Network(1, faults)
    network.settle()
    client = network.clients["system"]
    for _ in range(4 * WINDOW):
        client.say("rude")
    assert len({message.n for message in network.up.flying if isinstance(message, Do)}) <= WINDOW
    network.settle()
    assert [refusal.n for refusal in client.refusals] == list(range(1, 4 * WINDOW + 1))


def test_a_second_connection_replaces_the_first():
    network = Network(1, faults=0)
    network.settle()
    client = network.clients["participant"]
    old = client.link
    client.attach()
    old.command(99, say("from the old tab"))
    for message in network.table.run(*network.up.take()):
        old.receive(message)
    assert client.closings == ["replaced"]
    assert network.table.events(EPISODE, Said) == []


def test_a_link_knows_when_the_world_service_is_silent():
    network = Network(1, faults=0)
    network.settle()
    link = network.clients["system"].link
    assert link.healthy
    for _ in range(6):
        network.table.wall += 1
        link.tick(network.table.wall)
    assert not link.healthy
    network.step()
    assert link.healthy


def test_a_link_is_unhealthy_while_a_command_is_unconfirmed_though_updates_arrive():
    network = Network(1, faults=0)
    network.settle()
    link = network.clients["system"].link
    link.tick(network.table.wall)
    link.command(99, say("lost on the way"))
    for seconds, healthy in ((1.9, True), (2.1, False)):
        link.tick(network.table.wall + seconds)
        link.receive(Update(*link._address[:3], link._last, link._acked))
        assert link.healthy == healthy
