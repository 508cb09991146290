"""One role's attachment to one episode: numbering, resending and ordering, with no I/O."""

from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Protocol

from give_schemas.base import MAX_COMMAND_CHARS, Outcome, Refusal, Role
from give_schemas.bus import (
    Abort,
    Attach,
    Attached,
    Denied,
    Detach,
    Do,
    Over,
    Poll,
    Projected,
    Ready,
    ToWorld,
    Update,
)

RESEND_SECONDS = 1.0
POLL_SECONDS = 1.5
UNHEALTHY_SECONDS = 2.0
GIVE_UP_SECONDS = 600.0
"""Nobody answers for an episode that never existed."""
MAX_HELD = 64
WINDOW = 64
"""So many orders are in flight at most, so the world service need keep only so many refusals."""


class Listener(Protocol):
    def attached(self, snapshot: Attached) -> None:
        """Comes first, and only to a link that is not resuming."""

    def updated(self, events: list[Projected], acked: int | None, refusals: list[Refusal]) -> None:
        """Receive the seat's events, each once and in order. The numbers are the caller's own."""

    def closed(self, code: str) -> None:
        """Comes last: `ended` (after that event), `over` (before attaching), `replaced` or `unauthorised`."""


class Link:
    """Whoever owns it calls `receive` and `tick`, and answers `missing` with `caught_up`."""

    def __init__(
        self,
        attach: Attach,
        listener: Listener,
        send: Callable[[ToWorld], None],
        now: float,
        after: int | None,
    ) -> None:
        """`after` resumes with the events that follow that `seq`, instead of with a snapshot."""
        self.episode: str = attach.episode
        self.role: Role = attach.role
        self.open = True
        self.attached = False
        self.halted = False
        """The platform has lost another role's connection."""
        self.away: tuple[Role, ...] = ()
        """The other roles that have disconnected or gone silent."""
        self.silent = False
        """The owner sets this while it hears nothing from its worker or browser. The next poll says so."""
        self._attach = attach
        self._address = (attach.episode, attach.role, attach.epoch, attach.inbox)
        self._listener = listener
        self._send = send
        self._now = self._opened_at = self._sent_at = self._resend_from = self._unacked_since = now
        self._asked_at: float | None = now
        self._last = after
        self._acked = 0
        self._unacked: deque[tuple[Do | Ready | Abort, int | None]] = deque()
        self._held: deque[Update] = deque(maxlen=MAX_HELD)
        self._pending_detach: Detach | None = None
        send(attach)

    @property
    def healthy(self) -> bool:
        """Whether the world service is answering. An update is no answer to a command that it leaves out."""
        if self._unacked and self._now - self._unacked_since >= UNHEALTHY_SECONDS:
            return False
        return self._asked_at is None or self._now - self._asked_at < UNHEALTHY_SECONDS

    @property
    def finished(self) -> bool:
        """Whether it has no more need of `tick` and `receive`."""
        return not self.open and self._pending_detach is None

    @property
    def backlog(self) -> int:
        return len(self._unacked)

    @property
    def missing(self) -> tuple[int, int] | None:
        """The events that must be fetched from the log: those after the first `seq`, up to the second."""
        return (self._last or 0, self._held[0].told) if self._held and self.open else None

    def command(
        self,
        number: int,
        command: str,
        *,
        key: int | None = None,
        client_at: float | None = None,
        cause: int | None = None,
    ) -> None:
        # One character too many is enough for the world service to refuse it.
        text = command[: MAX_COMMAND_CHARS + 1]
        episode, role, epoch, inbox = self._address
        self._order(
            Do(episode, role, epoch, inbox, self._next(), self._acked, text, key, client_at, cause), number
        )

    def ready(self, seq: int, wake_at: float | None) -> None:
        self._order(Ready(*self._address, self._next(), self._acked, seq, wake_at), None)

    def abort(self, outcome: Outcome, detail: str) -> None:
        self._order(Abort(*self._address, self._next(), self._acked, outcome, detail), None)

    def detach(self, *, outage: bool = False) -> None:
        if self.open:
            self.open = False
            self._pending_detach = Detach(*self._address, outage)
            self._opened_at = self._resend_from = self._now
            self._send(self._pending_detach)

    def drop(self) -> None:
        """Stop without a word, because a new link is taking over."""
        self.open = False

    def close(self, code: str) -> None:
        if self.open:
            self.open = False
            self._listener.closed(code)

    def receive(self, message: Attached | Update | Over | Denied) -> None:
        if message.epoch != self._attach.epoch:
            return
        if not self.open:
            if isinstance(message, Over | Denied):
                self._pending_detach = None
            return
        if type(message) is Update and self.attached:
            self._asked_at, self.halted, self.away = None, message.halted, message.away
            self._update(message)
            return
        match message:
            case Attached() if not self.attached:
                self._begin(message)
            case Over() if self._last is not None and self._last < message.seq:
                self._asked_at = None
                self._update(Update(*self._address[:3], message.seq, self._acked))
            case Over():
                self.close("over")
            case Denied():
                self.close(message.code)

    def tick(self, now: float) -> None:
        self._now = now
        if not self.open:
            if now - self._opened_at > GIVE_UP_SECONDS:
                self._pending_detach = None
            if self._pending_detach and now - self._resend_from >= RESEND_SECONDS:
                self._resend_from = now
                self._send(self._pending_detach)
        elif not self.attached and now - self._opened_at > GIVE_UP_SECONDS:
            self.close("over")
        elif not self.attached or self._unacked:
            if now - self._resend_from >= RESEND_SECONDS:
                self._resend_from = now
                self._transmit_all()
        elif now - self._sent_at >= (POLL_SECONDS if self._asked_at is None else RESEND_SECONDS):
            self._transmit(Poll(*self._address, self._acked, self.silent))

    def caught_up(self, events: list[Projected], upto: int) -> None:
        if self.open:
            self._deliver(events, None, [])
            self._last = max(self._last or 0, upto)
            held, self._held = self._held, deque(maxlen=MAX_HELD)
            for update in held:
                self._update(update)

    def _next(self) -> int:
        return self._acked + len(self._unacked) + 1

    def _order(self, order: Do | Ready | Abort, number: int | None) -> None:
        if self.open:
            if not self._unacked:
                self._resend_from = self._unacked_since = self._now
            self._unacked.append((order, number))
            if self.attached and len(self._unacked) <= WINDOW:
                self._transmit(order)

    def _transmit(self, message: ToWorld) -> None:
        self._sent_at = self._now
        if self._asked_at is None:
            self._asked_at = self._now
        self._send(message)

    def _transmit_all(self) -> None:
        if not self.attached:
            self._transmit(self._attach)
            # An episode can be ended while it still waits for another role.
            if not (self._unacked and isinstance(self._unacked[0][0], Abort)):
                return
        for order, _ in islice(self._unacked, WINDOW):
            self._transmit(order)

    def _begin(self, snapshot: Attached) -> None:
        self.attached = True
        self._asked_at = None
        self._transmit_all()
        if self._last is None:
            self._last = snapshot.seq
            self._listener.attached(snapshot)
        else:
            self._update(Update(*self._address[:3], snapshot.told, 0))

    def _update(self, update: Update) -> None:
        if self._held or update.told > (self._last or 0):
            self._held.append(update)
            return
        acked, refusals = None, []
        while self._unacked and self._acked < update.acked:
            order, number = self._unacked.popleft()
            self._acked = order.n
            self._resend_from = self._unacked_since = self._now
            if len(self._unacked) >= WINDOW:
                self._transmit(self._unacked[WINDOW - 1][0])
            if number is not None:
                acked = number
                for refusal in update.refusals:
                    if refusal.n == order.n:
                        refusals.append(Refusal(number, refusal.code, refusal.reason))
        self._deliver(update.events, acked, refusals)

    def _deliver(self, events: list[Projected], acked: int | None, refusals: list[Refusal]) -> None:
        last = self._last or 0
        if events and events[0].seq <= last:
            events = [event for event in events if event.seq > last]
        if events:
            self._last = events[-1].seq
        if self.open and (events or acked is not None):
            self._listener.updated(events, acked, refusals)
        if events and events[-1].type == "ended":
            self.close("ended")
