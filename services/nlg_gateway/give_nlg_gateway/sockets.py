"""Workers that dial in over a WebSocket."""

from give_nlg_gateway.codec import JSON, MSGPACK, Codec, ProtocolError
from give_nlg_gateway.workers import Workers
from give_runtime.asgi import Receive, Scope, Send, Socket, accept, header
from give_runtime.db import systems
from give_runtime.db.database import Database
from give_runtime.logs import tolerating
from give_schemas.worker import Batch, Rejected


class _SocketLine:
    route = ""

    def __init__(self, socket: Socket, codec: Codec) -> None:
        self.codec = codec
        self._socket = socket

    def send(self, worker: str, data: bytes) -> None:
        self._socket.send(data.decode() if self.codec is JSON else data)


class SocketDoor:
    def __init__(self, db: Database, workers: Workers) -> None:
        self._db = db
        self._workers = workers
        self._known: dict[str, str] = {}
        """Tokens that have been good, so that a worker can reconnect while the database is down."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = header(scope, b"authorization").removeprefix("Bearer ").strip()
        system, status = self._known.get(token), 503
        with tolerating("check a worker's token"):
            system, status = await systems.system_of(self._db, token), 401
            if system and system not in self._workers.tasks:
                self._workers.tasks = await systems.admitted(self._db)
        if system is None:
            self._known.pop(token, None)
            await receive()
            await send({"type": "websocket.http.response.start", "status": status, "headers": []})
            await send({"type": "websocket.http.response.body", "body": b""})
            return
        self._known[token] = system
        async with accept(receive, send) as socket:
            await self._serve(system, socket)

    async def _serve(self, system: str, socket: Socket) -> None:
        line = None
        try:
            while (frame := await socket.receive()) is not None:
                line = line or _SocketLine(socket, JSON if isinstance(frame, str) else MSGPACK)
                self._workers.receive(system, line, frame)
        except ProtocolError as error:
            if line:
                line.send("", line.codec.encode(Batch("unknown", 1, "unknown", [Rejected(str(error))])))
        finally:
            if line:
                self._workers.line_closed(line)
