"""The matchmaker: everything that a participant touches."""

from give_matchmaker.admission import Admission
from give_matchmaker.batches import settle_batches
from give_matchmaker.catalogue import Catalogue
from give_matchmaker.givers.sockets import POLL_SECONDS, GiverSockets
from give_matchmaker.givers.standing import GiverPresenter
from give_matchmaker.load_monitor import LoadMonitor
from give_matchmaker.metrics import describe_studies
from give_matchmaker.participations import Participations
from give_matchmaker.places import drop_absent
from give_matchmaker.routes import participant_app
from give_matchmaker.socket import REPORT_SECONDS, EpisodeSockets
from give_matchmaker.sweeper import Sweeper
from give_runtime.http.asgi import App, Scope
from give_runtime.http.pages import require_pages
from give_runtime.loops import repeat, together
from give_runtime.tokens import Tokens
from give_service.edge import Edge
from give_service.harness import Service
from give_store.context import Context
from give_store.erasure import WITHDRAWAL_SECRET, forget_erased_recruits
from give_studies import givers, recruitment


class MatchmakerService(Service):
    name = "matchmaker"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        require_pages()
        self._edge = Edge(context, self.name, crowd=True)
        self._load_monitor = LoadMonitor(context.settings.slow_ms / 1_000)
        self._admission = Admission(context, self._edge, self._load_monitor)
        self._catalogue = Catalogue(context.db)
        self._sweeper = Sweeper(context, self._edge)
        self._sockets: EpisodeSockets
        self._giver_sockets: GiverSockets
        self._http: App

    async def prepare(self) -> None:
        secret = self.context.db.secret
        presenter = GiverPresenter(Tokens(await secret(WITHDRAWAL_SECRET)), await secret(recruitment.SECRET))
        theirs = Tokens(await secret(givers.TOKEN_SECRET))
        self._giver_sockets = GiverSockets(self.context, self._edge, self._catalogue, theirs, presenter)
        tokens = Tokens(await secret("participant tokens"))
        self._sockets = EpisodeSockets(self._edge, tokens, self._load_monitor)
        flow = Participations(self.context, self._catalogue, self._admission)
        settings = self.context.settings
        self._http = await participant_app(
            self.context.db,
            self._catalogue,
            flow,
            tokens,
            proxies=settings.proxies,
            joins_per_hour=settings.joins_per_hour,
        )

    def trouble(self) -> str | None:
        return self._edge.trouble()

    def route(self, scope: Scope) -> App | None:
        if scope["type"] == "http":
            return self._http
        if scope["path"] == "/api/giver":
            return self._giver_sockets
        return self._sockets if scope["path"] == "/api/episode" else None

    async def run(self) -> None:
        await together(
            self._edge.run(),
            repeat("admit participants", 0.005, self._admission.admit),
            repeat("resend lost starts", 1, self._sweeper.resend_starts),
            repeat("look for lost episodes", 5, self._sweeper.end_lost),
            repeat("look for drop-outs", 1, lambda: drop_absent(self.context.db, self._catalogue)),
            repeat("forget erased recruits", 60, lambda: forget_erased_recruits(self.context.db)),
            repeat("take back unrated items", 1, lambda: settle_batches(self.context.db)),
            repeat("describe the studies", 2, lambda: describe_studies(self.context.db, self._catalogue)),
            repeat("report on the sockets", REPORT_SECONDS, self._sockets.report_health),
            repeat("report on the givers' sockets", 0.5, self._giver_sockets.report_health),
            repeat("move givers on", POLL_SECONDS, self._giver_sockets.poll),
        )
