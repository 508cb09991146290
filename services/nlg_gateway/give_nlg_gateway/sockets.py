"""Workers that dial in over a WebSocket."""

import asyncio

from give_nlg_gateway.budget import REFUSAL
from give_nlg_gateway.codec import JSON, MSGPACK, Codec, ProtocolError
from give_nlg_gateway.workers import MAX_WORKERS, Workers
from give_runtime.http.asgi import Receive, Scope, Send, header, turn_away
from give_runtime.http.sockets import Socket, accept
from give_runtime.logs import tolerating
from give_runtime.loops import Background, wait_for_event
from give_schemas.worker import Batch, Rejected
from give_service.edge import Edge
from give_store import systems
from give_store.database import Database

MAX_SOCKETS = MAX_WORKERS + 16
"""Of one system at one gateway."""
KNOWN_SECONDS = 0.5
"""How long the database may take to confirm a token that was good when it last answered."""
UNKNOWN_SECONDS = 5.0


class _SocketLine:
    route = ""

    def __init__(self, socket: Socket, system: str, token: str) -> None:
        self.codec: Codec = JSON
        self.system = system
        self.token = token
        self.socket = socket

    def send(self, worker: str, data: bytes) -> None:
        (self.socket.send if self.codec is JSON else self.socket.send_binary)(data)

    def reject(self, reason: str) -> None:
        self.send("", self.codec.encode(Batch("unknown", 1, "unknown", [Rejected(reason)])))
        self.socket.close()


class SocketTransport:
    def __init__(self, db: Database, workers: Workers, edge: Edge) -> None:
        self._db = db
        self._workers = workers
        self._edge = edge
        self._tokens = systems.Tokens({})
        """As last read, so that a worker can come to any gateway while the database is down."""
        self._lines: set[_SocketLine] = set()
        self._lookups = Background()

    async def check_tokens(self) -> None:
        """Close the sockets whose token has been revoked since they were opened."""
        lines = list(self._lines)  # The token of one that comes meanwhile may be newer than the answer.
        self._tokens = await systems.Tokens.read(self._db)
        for line in lines:
            if self._tokens.system_of(line.token) is None:
                line.reject("Its token has been revoked.")
                self._workers.cut_off(line, "The worker's token was revoked.")

    def send_away(self) -> None:
        for line in self._lines:
            line.socket.close()

    async def close(self) -> None:
        await self._lookups.close()

    async def _identify(self, token: str) -> tuple[str | None, int]:
        """The token's system, and the status with which to refuse if there is none."""
        answer, answered = (self._tokens.system_of(token), 503), asyncio.Event()

        async def look_up() -> None:
            nonlocal answer
            with tolerating("check a worker's token"):
                system = await systems.system_of(self._db, token)
                if system and system not in self._workers.tasks:
                    self._workers.tasks = await systems.admitted(self._db)
                answer = system, 401
            answered.set()

        # It is left to run: cancelling a query waits for the server, which may be frozen.
        self._lookups.spawn(look_up())
        await wait_for_event(answered, KNOWN_SECONDS if answer[0] else UNKNOWN_SECONDS)
        return answer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = header(scope, b"authorization").removeprefix("Bearer ").strip()
        system, status = await self._identify(token) if await self._edge.welcoming() else (None, 503)
        if system and sum(line.system == system for line in self._lines) >= MAX_SOCKETS:
            system, status = None, 429
        if system is None:
            await turn_away(receive, send, status)
            return
        async with accept(scope, receive) as socket:
            await self._serve(_SocketLine(socket, system, token), socket)

    async def _serve(self, line: _SocketLine, socket: Socket) -> None:
        self._lines.add(line)
        budget = self._workers.budgets[line.system]
        try:
            frame = await socket.receive()
            line.codec = MSGPACK if isinstance(frame, bytes) else JSON
            while frame is not None:
                await budget.wait()
                if socket.closing:
                    break
                self._workers.receive(line.system, line, frame)
                if budget.flooding:
                    raise ProtocolError(REFUSAL)
                frame = await socket.receive()
        except ProtocolError as error:
            line.reject(str(error))
        finally:
            self._lines.remove(line)
            self._workers.line_closed(line)
