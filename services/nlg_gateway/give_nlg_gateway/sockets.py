"""Workers that dial in over a WebSocket."""

from give_nlg_gateway.budget import REFUSAL
from give_nlg_gateway.codec import JSON, MSGPACK, Codec, ProtocolError
from give_nlg_gateway.workers import MAX_WORKERS, Workers
from give_runtime.asgi import Receive, Scope, Send, Socket, accept, header
from give_runtime.db import systems
from give_runtime.db.database import Database
from give_runtime.logs import tolerating
from give_schemas.worker import Batch, Rejected

MAX_SOCKETS = MAX_WORKERS + 16
"""Of one system at one gateway."""


class _SocketLine:
    route = ""

    def __init__(self, socket: Socket, system: str, token: str) -> None:
        self.codec: Codec = JSON
        self.system = system
        self.token = token
        self._socket = socket

    def send(self, worker: str, data: bytes) -> None:
        self._socket.send(data.decode() if self.codec is JSON else data)

    def reject(self, reason: str) -> None:
        self.send("", self.codec.encode(Batch("unknown", 1, "unknown", [Rejected(reason)])))
        self._socket.close()


class SocketDoor:
    def __init__(self, db: Database, workers: Workers) -> None:
        self._db = db
        self._workers = workers
        self._known: dict[str, str] = {}
        """Tokens that have been good, so that a worker can reconnect while the database is down."""
        self._lines: set[_SocketLine] = set()

    async def check_tokens(self) -> None:
        """Close the sockets whose token has been revoked since they were opened."""
        tokens = {*self._known, *(line.token for line in self._lines)}
        for token in await systems.withdrawn(self._db, tokens):
            self._known.pop(token, None)
            for line in [each for each in self._lines if each.token == token]:
                line.reject("Its token has been revoked.")
                self._workers.cut_off(line, "The worker's token was revoked.")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = header(scope, b"authorization").removeprefix("Bearer ").strip()
        system, status = self._known.get(token), 503
        with tolerating("check a worker's token"):
            system, status = await systems.system_of(self._db, token), 401
            if system and system not in self._workers.tasks:
                self._workers.tasks = await systems.admitted(self._db)
        if system is None:
            self._known.pop(token, None)
        elif sum(line.system == system for line in self._lines) >= MAX_SOCKETS:
            system, status = None, 429
        if system is None:
            await receive()
            await send({"type": "websocket.http.response.start", "status": status, "headers": []})
            await send({"type": "websocket.http.response.body", "body": b""})
            return
        self._known[token] = system
        async with accept(receive, send) as socket:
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
