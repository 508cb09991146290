"""The world service's half of the delivery protocol: who may speak, and each command applied once."""

from collections.abc import Callable

import msgspec

from give_core.seats import seat_seed
from give_core.task import RefusedError
from give_schemas.base import MAX_TEXT_CHARS, Refusal, Role
from give_schemas.bus import Abort, Attach, Attached, Denied, Detach, Do, Poll, Ready, ToEdge, Update
from give_schemas.episode import Connected, Note
from give_service.link import POLL_SECONDS, WINDOW
from give_world.episode import Episode
from give_world.saved import SeatState

OVERDUE_SECONDS = POLL_SECONDS + 0.5
"""A role that comes back through another edge, while its last has been silent for this long, had lost it."""

Send = Callable[[str, ToEdge], None]
"""Takes an inbox and a message. Nothing leaves before the batch is committed."""


def attach(episode: Episode, message: Attach, wall: float, send: Send) -> None:
    role, seat = message.role, episode.seats.get(message.role)
    if seat is None or seat.holder != message.holder:
        send(message.inbox, Denied(episode.id, role, message.epoch, "unauthorised"))
        return
    if message.epoch < seat.epoch:
        send(message.inbox, Denied(episode.id, role, message.epoch, "replaced"))
        return
    if message.epoch > seat.epoch:
        if seat.connected:
            send(seat.inbox, Denied(episode.id, role, seat.epoch, "replaced"))
            if message.inbox != seat.inbox and wall - episode.heard[role] > OVERDUE_SECONDS:
                episode.lose(role, episode.heard[role], wall)
        seat.inbox, seat.epoch, seat.acked, seat.refusals = message.inbox, message.epoch, 0, []
        if episode.held:
            episode.held[role].clear()
    _hear(episode, role, seat, wall)
    if episode.progress.origin is not None:
        send(seat.inbox, _snapshot(episode, role, wall))
    elif all(each.connected for each in episode.seats.values()):
        episode.progress.origin = wall
        if episode.simulated:
            for role in episode.seats:
                episode.emit(Connected(role), wall)
        for role, seat in episode.seats.items():
            send(seat.inbox, _snapshot(episode, role, wall))


def receive(episode: Episode, message: Detach | Poll | Do | Ready | Abort, wall: float, send: Send) -> bool:
    """Returns whether the episode must be saved, even if it has no new events."""
    role, seat = message.role, episode.seats.get(message.role)
    if type(message) is Detach or (seat and message.epoch < seat.epoch):
        send(message.inbox, Denied(episode.id, role, message.epoch, "replaced"))
    if seat is None or message.epoch != seat.epoch:
        return False
    if type(message) is Detach:
        seat.epoch += 1  # Fences what the closed connection still has in flight.
        if message.outage:
            episode.lose(role, wall, wall)
        else:
            episode.leave(role, wall)
        return True
    _hear(episode, role, seat, wall)
    episode.pending_for(role)
    if seat.refusals:
        seat.refusals = [refusal for refusal in seat.refusals if refusal.n > message.seen]
    if type(message) is Poll:
        if message.silent:
            episode.silent.add(role)
        return False
    held = episode.held.get(role)
    if message.n != seat.acked + (len(held) if held else 0) + 1:
        return False
    if type(message) is Abort:
        seat.acked = message.n
        _abort(episode, message, wall)
    elif held is None:
        _carry_out(episode, seat, message, wall)
    else:
        held.append(message)
        _take_turns(episode, wall)
    return True


def _take_turns(episode: Episode, wall: float) -> None:
    """Carry out the held orders of each seat whose earlier seats are all idle.

    Two programs can answer one event at once. This order gives the same episode whichever is faster.
    """
    while episode.outcome is None:
        for role, seat in episode.seats.items():
            if held := episode.held[role]:
                episode.pending_for(role)
                _carry_out(episode, seat, held.popleft(), wall)
                break
            if seat.ready < seat.told:
                return
        else:
            return


def _carry_out(episode: Episode, seat: SeatState, order: Do | Ready, wall: float) -> None:
    seat.acked = order.n
    if type(order) is Do:
        do(episode, seat, order, wall)
    else:
        seat.ready, seat.wake_at = order.seq, order.wake_at


def _abort(episode: Episode, order: Abort, wall: float) -> None:
    if order.outcome != "system_failed":
        episode.end(order.outcome, order.detail, wall, order.role)
    elif episode.occupants[order.role].as_system:
        episode.fail(order.role, order.detail, wall)
    else:  # A run reports a lost worker through its simulated participant's seat.
        episode.end(order.outcome, order.detail, wall)


def updates(episode: Episode) -> list[tuple[str, Update]]:
    """List the update that is due to each role, with its inbox."""
    halted, due = episode.progress.halted_at is not None, []
    if (away := _away(episode)) != episode.told_away:
        episode.told_away = away
        for role in episode.seats:
            episode.pending_for(role)
    for role, (told, events) in episode.pending.items():
        seat = episode.seats[role]
        if seat.connected:
            others = _without(away, role) if away else ()
            update = Update(
                episode.id, role, seat.epoch, told, seat.acked, events, seat.refusals, halted, others
            )
            due.append((seat.inbox, update))
    episode.pending.clear()
    return due


def _without(roles: tuple[Role, ...], role: Role) -> tuple[Role, ...]:
    return tuple(other for other in roles if other != role)


def _away(episode: Episode) -> tuple[Role, ...]:
    """The roles that have left a running episode or gone silent. An outage is not their absence."""
    if episode.progress.origin is None:
        return ()
    away: tuple[Role, ...] = ()
    for role, seat in episode.seats.items():
        if role in episode.silent if seat.connected else not seat.outage:
            away += (role,)
    return away


def _hear(episode: Episode, role: Role, seat: SeatState, wall: float) -> None:
    episode.heard[role] = wall
    episode.silent.discard(role)
    if not seat.connected:
        seat.connected, seat.outage = True, False
        episode.resume(wall)
        # A simulated log must not depend on who came first: `attach` names the roles in a fixed order.
        if not episode.simulated or episode.progress.origin is not None:
            episode.emit(Connected(role), wall)


def do(episode: Episode, seat: SeatState, message: Do, wall: float) -> None:
    """Apply a command whose turn has come, or note why it is refused."""
    if message.key is not None:
        if message.key <= seat.key:
            return
        seat.key = message.key
    role, cause, seq = message.role, message.cause, episode.progress.seq
    # The log's column is 32 bits wide, and no event can answer one that has yet to happen.
    cause = cause if cause and 0 < cause <= seq else None
    try:
        if (now := episode.now(wall)) < episode.engine.seconds:  # Or else the engine refuses it.
            _charge(episode, role, seat, now + episode.halted_seconds(wall))
        command = episode.engine.read(role, message.command)
        episode.apply(role, command, now, wall, message.client_at, cause)
        if not episode.simulated and type(command) is not Note:
            episode.time_command(role, range(seq + 1, episode.progress.seq + 1), cause, wall)
    except RefusedError as refused:
        refusal = Refusal(message.n, _sendable(refused.code), _sendable(refused.reason))
        seat.refusals = [*seat.refusals[-WINDOW + 1 :], refusal]


def _sendable(words: object) -> str:
    """Make a plug-in's words fit a message. One that cannot be encoded would fail every episode's batch."""
    return str(words)[:MAX_TEXT_CHARS].encode(errors="replace").decode()


def _charge(episode: Episode, role: Role, seat: SeatState, now: float) -> None:
    rate = episode.rates[role]
    paid_until = (seat.paid_until if seat.paid_until > now else now) + 1 / rate.per_second
    if paid_until - now > rate.burst / rate.per_second + 1e-6:
        raise RefusedError("too_fast", f"A {role} may send {rate.per_second:g} commands a second at most.")
    seat.paid_until = paid_until


def _snapshot(episode: Episode, role: Role, wall: float) -> Attached:
    started, seat = episode.started, episode.seats[role]
    return Attached(
        episode.id,
        role,
        seat.epoch,
        task=started.task,
        clock=started.clock,
        seed=seat_seed(started.seed, role),
        # An automatic task's view holds no question, so the system must be told of every event.
        seq=1 if episode.automatic else episode.progress.seq,
        at=episode.now(wall),
        view=msgspec.Raw(msgspec.json.encode(episode.engine.view(role))),
        key=seat.key,
        told=seat.told,
        language=started.language,
    )
