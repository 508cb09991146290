import json

import pytest
from msgspec import Raw

from give._worker.session import Session
from give_schemas.errors import UserError
from give_schemas.worker import HELLO_ROUTE, MAX_BATCH_BYTES, SILENCE_SECONDS, Act, Done, Hello

WELCOME = {"type": "welcome", "route": "r"}
BEGIN = {
    "type": "begin",
    "episode": "e",
    "task": "hunt",
    "seq": 2,
    "at": 0,
    "seed": 1,
    "clock": "real",
    "view": {},
}


def happened(seq):
    return {"type": "happened", "episode": "e", "seq": seq, "at": 0, "event": {"type": "taken"}}


def act(n, text="Go."):
    return Act("e", n, Raw(json.dumps({"type": "instruct", "text": text})))


class Gateway:
    def __init__(self):
        self.session = Session(Hello("w", "mine", "hunt", "1", 5))
        self.id, self.n, self.now = None, 0, 0.0

    def hear(self):
        if (out := self.session.take(self.now)) is None:
            return None
        assert len(out.data) <= MAX_BATCH_BYTES
        batch = json.loads(out.data)
        if out.route == HELLO_ROUTE:
            assert batch["session"] != self.id
            self.id, self.n = batch["session"], 0
        return batch["messages"]

    def say(self, *messages, skip=0, session=None):
        self.n += 1 + skip
        batch = {"session": session or self.id, "n": self.n, "worker": "w", "messages": messages}
        return self.session.receive(json.dumps(batch), self.now)


@pytest.fixture
def gateway():
    gateway = Gateway()
    gateway.hear()
    gateway.say(WELCOME, BEGIN)
    return gateway


def test_all_that_gathered_goes_in_one_batch_and_then_only_heartbeats(gateway):
    gateway.session.emit(act(1))
    gateway.session.emit(act(2))
    assert [message["n"] for message in gateway.hear()] == [1, 2]
    assert gateway.hear() is None
    gateway.now += 1
    assert gateway.hear() == []


@pytest.mark.parametrize("loss", ["gap", "silence", "reset", "connection"])
def test_a_new_session_resumes_episodes_and_resends_what_was_not_acknowledged(gateway, loss):
    for message in (act(1), act(2), Done("e", 3)):
        gateway.session.emit(message)
    gateway.hear()
    gateway.say(happened(3), {"type": "acknowledged", "episode": "e", "n": 1})
    if loss == "gap":
        assert gateway.say(happened(9), skip=1) == []
    elif loss == "silence":
        gateway.now += SILENCE_SECONDS + 0.1
    elif loss == "reset":
        gateway.say({"type": "reset"}, skip=7)
    else:
        gateway.session.restart()
    assert gateway.hear()[0]["episodes"] == {"e": 3}
    gateway.session.announce(0)
    assert gateway.hear() is None
    assert [event.seq for event in gateway.say(WELCOME, BEGIN, happened(3), happened(4))] == [4]
    assert [(m["type"], m.get("n")) for m in gateway.hear()] == [
        ("capacity", None),
        ("act", 2),
        ("done", None),
    ]


def test_other_sessions_repeats_and_unknown_messages_are_skipped(gateway):
    assert gateway.session.receive(b"\xff{", 0) == []
    assert gateway.say(happened(3), session="old") == []
    assert len(gateway.say({"type": "of_the_future"}, happened(3), skip=-1)) == 1
    assert gateway.say(happened(4), skip=-1) == []
    assert gateway.hear() is None


def test_an_unanswered_hello_is_repeated_but_a_reset_does_not_hurry_it():
    gateway = Gateway()
    gateway.hear()
    gateway.say({"type": "reset"})
    assert gateway.hear() is None
    gateway.now += 1
    assert gateway.hear()[0]["type"] == "hello"


def test_a_rejection_gives_its_reason(gateway):
    with pytest.raises(UserError, match="wrong version"):
        gateway.say({"type": "rejected", "reason": "wrong version"}, session="unknown")


def test_a_backlog_is_split_into_legal_batches_and_goodbye_comes_last(gateway):
    for n in range(1, 1001):
        gateway.session.emit(act(n, "x" * 2000))
    gateway.session.leave()
    messages = [message for batch in iter(gateway.hear, None) for message in batch]
    assert [message.get("n") for message in messages] == [*range(1, 1001), None]
    assert messages[-1] == {"type": "goodbye"}
