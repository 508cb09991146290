"""The console: everything that a researcher touches. It answers under `/console/`."""

from give_console.access import Console
from give_console.app import console_app
from give_console.attempts import Attempts
from give_console.challenge_kind import installed_kinds
from give_console.concurrency import ConcurrencyLimit
from give_console.jobs import Jobs
from give_console.passwords import Passwords
from give_runtime.http.asgi import App, Receive, Scope, Send
from give_runtime.http.pages import require_pages
from give_runtime.logs import describe
from give_runtime.loops import repeat, together
from give_service.harness import Service
from give_store import accounts
from give_store.context import Context

PREFIX = "/console"


class ConsoleService(Service):
    name = "console"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        require_pages()
        self._trouble: str | None = None
        self._app: App
        self._attempts: Attempts
        self._kinds = installed_kinds()
        self._background = [work for kind in self._kinds.values() if (work := kind.background(context))]

    async def prepare(self) -> None:
        db = self.context.db
        self._attempts = Attempts(db, await db.secret("sign-in attempts"))
        console = Console(
            self.context,
            self._attempts,
            Passwords(),
            Jobs(self.context.settings),
            reading=ConcurrencyLimit(at_once=1, waiting=16),
            calling=ConcurrencyLimit(at_once=8, waiting=32),
            challenge_kinds=self._kinds,
            background=self._background,
        )
        self._app = console_app(console)

    def trouble(self) -> str | None:
        return self._trouble

    def route(self, scope: Scope) -> App | None:
        return (
            self._answer if scope["type"] == "http" and f"{scope['path']}/".startswith(f"{PREFIX}/") else None
        )

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        if path := scope["path"].removeprefix(PREFIX):
            raw = scope["raw_path"].removeprefix(PREFIX.encode())
            await self._app({**scope, "path": path, "raw_path": raw}, receive, send)
        else:
            await send(
                {"type": "http.response.start", "status": 308, "headers": [(b"location", b"console/")]}
            )
            await send({"type": "http.response.body"})

    async def run(self) -> None:
        tidying = repeat("forget expired sessions", 15, self._tidy)
        await together(tidying, *(work.run() for work in self._background))

    async def _tidy(self) -> None:
        try:
            await accounts.forget_expired(self.context.db)
            await self._attempts.forget_old()
        except Exception as error:
            self._trouble = f"the database is not answering: {describe(error)}"
            raise
        self._trouble = None
