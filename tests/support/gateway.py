"""A gateway's `Workers`, with no bus and no sockets."""

from types import SimpleNamespace

from give_nlg_gateway.codec import JSON
from give_nlg_gateway.workers import GRACE_SECONDS, Workers
from give_schemas.bus import Attach
from give_schemas.worker import Batch, Hello
from give_service.link import Link


class Gateway:
    """With one queue worker, which has the episode `e`."""

    def __init__(self):
        self.inbox = SimpleNamespace(name="here", healthy_seconds=1000, recovering=False)
        self.links, self.sent, self.told = {}, [], []
        self.workers = Workers(self)
        self.workers.tasks = {"guide": "hunt"}
        line = SimpleNamespace(codec=JSON, route="here", send=lambda _, data: self.told.append(data))
        hello = Hello("w", "guide", "hunt", "1", 1, episodes={"e": 3})
        self.workers.receive("guide", line, JSON.encode(Batch("s", 1, "w", [hello])))

    def attach(self, episode, role, holder, listener, after):
        self.links[episode] = Link(Attach(episode, role, 2, "here", holder), listener, self.sent.append, 0, 3)
        return self.links[episode]

    def silence(self):
        self.workers._sessions["guide", "w"].heard_at -= GRACE_SECONDS + 1
