"""Givers' sockets. Each follows its giver's row in the database, and holds their seat in an episode."""

import asyncio
import secrets
import time

import msgspec
from msgspec.structs import replace
from prometheus_client import Gauge

from give_core.aid import Aid
from give_matchmaker.catalogue import Catalogue
from give_matchmaker.frames import ENTER_SECONDS, SERVICE_RESTART, Frames
from give_matchmaker.givers import standing
from give_matchmaker.givers.game import GiverEpisode
from give_matchmaker.givers.standing import Change, GiverPresenter
from give_matchmaker.health import Health
from give_matchmaker.position import outcome_of
from give_plugins.registry import task_spec
from give_runtime.http.asgi import Receive, Scope, Send, turn_away
from give_runtime.http.sockets import accept
from give_runtime.logs import tolerating
from give_runtime.loops import Background
from give_runtime.tokens import Tokens
from give_schemas.browser import Do, Error, Ping, Pong
from give_schemas.bus import system_holder
from give_schemas.giver import Consent, Enter, Finish, FromGiver, Ready, Rest, Standing
from give_schemas.study import StudyFile
from give_service.edge import Edge
from give_store import tables
from give_store.context import Context
from give_studies import givers
from give_studies.givers import Giver

POLL_SECONDS = 0.25
VOUCH_SECONDS = 1.0
MAX_UNSENT_BYTES = 4 << 20

CLOSED = {
    "replaced": "This page has been opened in another tab.",
    "unauthorised": "Please open your link again.",
    "withdrawn": "You are no longer in this study, and your data has been erased.",
}

GIVERS = Gauge("give_giver_sockets", "People who are connected here to give instructions.")

_DECODER = msgspec.json.Decoder(FromGiver)


class GiverSockets:
    def __init__(
        self, context: Context, edge: Edge, catalogue: Catalogue, tokens: Tokens, presenter: GiverPresenter
    ) -> None:
        self.context = context
        self.edge = edge
        self.catalogue = catalogue
        self.presenter = presenter
        self._tokens = tokens
        self._connections: set[_Connection] = set()
        self._vouched_at = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not await self.edge.welcoming():
            await turn_away(receive, send, 503)
            return
        async with accept(scope, receive, MAX_UNSENT_BYTES) as socket:
            frames = Frames[FromGiver](socket, _DECODER)
            try:
                enter = await asyncio.wait_for(frames.read(), ENTER_SECONDS)
            except TimeoutError:
                enter = None
            if not isinstance(enter, Enter) or (id := self._tokens.holder(enter.token)) is None:
                frames.say(Error("unauthorised", CLOSED["unauthorised"], fatal=True))
                return
            connection, served = _Connection(self, id, frames), False
            try:
                with tolerating("serve a giver"):
                    await connection.open()
                    self._connections.add(connection)
                    await connection.serve()
                    served = True
            finally:
                self._connections.discard(connection)
                troubled = not served or self.edge.inbox.recovering
                await connection.close(outage=socket.close_code == SERVICE_RESTART or troubled)

    async def report_health(self) -> None:
        GIVERS.set(len(self._connections))
        for each in self._connections:
            each.report_health()

    async def poll(self) -> None:
        """Vouch for those who are here, and see who has been paired, replaced or kept waiting too long."""
        if not (connections := list(self._connections)):
            return
        db, giver, now = self.context.db, tables.givers.c, time.time()
        ours = giver.id.in_({each.id for each in connections})
        if now - self._vouched_at >= VOUCH_SECONDS:
            self._vouched_at = now
            here = giver.socket.in_([each.socket_id for each in connections])
            # Admission locks these rows too, in another order.
            async with db.write(lock="admission") as connection:
                await connection.execute(tables.givers.update().where(ours, here).values(givers.seen(now)))
        rows = {row.id: row for row in await db.rows(givers.admitted().where(ours))}
        for each in connections:
            with tolerating("move a giver on"):
                if each.has_changed(rows.get(each.id)):
                    await each.advance()


class _Connection:
    def __init__(self, sockets: GiverSockets, id: str, frames: Frames[FromGiver]) -> None:
        self.id = id
        self.socket_id = secrets.token_hex(8)
        self._sockets = sockets
        self._db = sockets.context.db
        self._frames = frames
        self._turn = asyncio.Lock()
        self._relays = Background()
        self._known: tuple[Giver, StudyFile] | None = None
        self._told: Standing | None = None
        self._game: GiverEpisode | None = None
        self._health = Health(frames.say)

    async def open(self) -> None:
        """The newest socket is the giver's. One who was away for long must say again that they are ready."""
        change: Change = {"socket": self.socket_id, "seen_at": time.time()}
        if known := await self._read():
            giver, file = known
            if file.givers and time.time() - giver.seen_at > file.givers.away_seconds:
                change["ready_at"] = None
        await givers.change(self._db, self.id, change)
        await self.advance()

    async def close(self, *, outage: bool) -> None:
        self._frames.socket.close()
        if self._game:
            self._game.link.detach(outage=outage)
        await self._relays.close()
        with tolerating("note that a giver has gone"):
            await givers.change(self._db, self.id, {"socket": None}, socket=self.socket_id)

    async def serve(self) -> None:
        frames = self._frames
        while frame := await frames.read():
            self._health.heard()
            match frame:
                case Ping():
                    frames.say(Pong(frame.t))
                case Do() if self._game and self._game.link.open:
                    frames.forward(frame, self._game.link)
                case Do():
                    frames.refuse("no_game", "No game is in progress.")
                case Enter():
                    frames.refuse("malformed", "This socket has been entered already.")
                case _:
                    await self.advance(frame)

    def report_health(self) -> None:
        self._health.report(self._game.link if self._game and self._game.link.attached else None)
        if self._sockets.edge.cut_off:
            self._frames.socket.close()

    def has_changed(self, giver: Giver | None) -> bool:
        if giver is None or self._known is None or giver.socket != self.socket_id:
            return True
        before, file = self._known
        assert file.givers
        changed = any(getattr(giver, name) != getattr(before, name) for name in ("game", "exit", "outcome"))
        unseated = standing.is_playing(giver) and self._game is None
        return changed or unseated or bool(standing.while_waiting(giver, file.givers, time.time()))

    async def advance(self, request: Consent | Ready | Rest | Finish | None = None) -> None:
        async with self._turn:
            while not self._frames.socket.closing:
                known = self._known = await self._read()
                if known is None:
                    self._close("withdrawn" if await givers.erased(self._db, self.id) else "unauthorised")
                    return
                if known[0].socket != self.socket_id:
                    self._close("replaced")
                    return
                giver, file = known
                if change := await self._change(giver, file, request):
                    # If admission has paired them meanwhile, this changes nothing and is thought out anew.
                    unmoved = {"game": giver.game, "outcome": giver.outcome, "socket": self.socket_id}
                    await givers.change(self._db, self.id, givers.seen(time.time()) | change, **unmoved)
                else:
                    self._show(giver, file)
                    return

    async def _read(self) -> tuple[Giver, StudyFile] | None:
        if (giver := await givers.find(self._db, self.id)) is None:
            return None
        file = (await self._sockets.catalogue.version(giver.study, giver.study_version)).study.file
        return (giver, file) if file.givers else None

    async def _change(
        self, giver: Giver, file: StudyFile, request: Consent | Ready | Rest | Finish | None
    ) -> Change:
        settings, context, now = file.givers, self._sockets.context, time.time()
        assert settings
        unseated = standing.is_playing(giver) and self._game is None
        if unseated and (outcome := await outcome_of(context.live, self._db, giver.game)):
            return standing.on_outcome(giver, settings, outcome)
        game = self._game
        if isinstance(request, Finish) and standing.is_playing(giver) and not (game and game.link.attached):
            return standing.on_player_missing(giver, now - game.paired_at if game else 0)
        asked = standing.on_request(giver, settings, request, now) if request else {}
        return asked or standing.while_waiting(giver, settings, now)

    def _show(self, giver: Giver, file: StudyFile) -> None:
        if self._frames.socket.closing:
            return
        told = self._sockets.presenter.standing(giver, file, time.time())
        if replace(told, seconds_left=None) != self._told:
            self._told = replace(told, seconds_left=None)
            self._frames.say(told)
        if standing.is_playing(giver) and self._game is None:
            holder = system_holder(giver.system, self.id)
            assert file.givers
            aid, patience = task_spec(file.task).make("aid", Aid), file.givers.silent_seconds
            self._game = GiverEpisode(
                self._sockets.edge, giver.game, giver.seat, holder, self._frames, aid, patience
            )
            self._relays.spawn(self._relay(self._game))
        if giver.exit and self._game:
            self._game.link.abort("system_failed", "The giver left the game.")

    async def _relay(self, game: GiverEpisode) -> None:
        with tolerating("relay a game to its giver"):
            await game.relay()
            if game.ending in CLOSED:
                self._close(game.ending)
            else:
                self._game = None
            return
        game.link.detach(outage=True)
        self._frames.socket.close()  # The page dials again, and gets the game afresh.

    def _close(self, code: str) -> None:
        self._frames.say(Error(code, CLOSED[code], fatal=True))
        self._frames.socket.close()
