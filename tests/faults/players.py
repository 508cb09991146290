"""Simulated participants who reconnect as web/src/episode/line.ts does, and record what they see."""

import asyncio
import json
import re
import time
from collections import deque
from contextlib import closing, suppress
from random import Random

from msgspec import Raw

from give_schemas import browser
from give_tasks.hunt.commands.bench.client import TurnedAwayError, Visitor
from tests.faults.cluster import STUDY
from tests.support.platform import ROOT

PAGE = {
    name: int(value) / 1000
    for name, value in re.findall(
        r"const (\w+)_MS = ([\d_]+);", (ROOT / "web/src/episode/line.ts").read_text()
    )
}
"""The page's own time-outs, in seconds."""
HANDSHAKE_SECONDS = 1.5
"""The `response_header_timeout` of deploy/Caddyfile."""
REQUEST_SECONDS = 10
THINKING_SECONDS = 1.2
"""The longest time between two of a player's actions."""
STEPS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}


class Player:
    def __init__(self, urls, random, *, may_leave):
        self.urls, self.random = urls, random
        self.lifetime = random.uniform(10, 180)
        self.leaves = random.random() < 0.05 and may_leave
        self.token = self.episode = ""
        self.offered = set()
        """Every episode that a page has named."""
        self.shown, self.snapshots = [], []
        self.sent, self.accepted, self.refused = set(), set(), set()
        """Commands, each known by its `client_at`."""
        self.answers = []
        """For each action that an instruction answered: when it was sent, and when that came."""
        self.confirmations = []
        """For each action: when it was sent, and when the platform confirmed it."""
        self.forms = {}
        """The answers to each questionnaire. Every attempt sends the same ones."""
        self.exit = None
        self.warnings = []
        """From when until when the page would have said "reconnecting"."""
        self.absences = []
        """When the page would have said that the guide is away."""
        self.deaf = None
        self.intent = self.outcome = self.finished_at = None
        self.status = "connecting"
        self._socket = self._pose = self._asked_at = self._began = None
        self._waiting, self._unconfirmed, self._actions = {}, {}, deque()
        self._n = self._failures = 0
        self._has_snapshot = False

    @property
    def playing(self):
        return bool(self.answers) and not (self.finished_at or self.intent or self.deaf)

    async def play(self):
        if await self._arrive():
            self._began = time.time()
            while self.status != "over":
                with suppress(OSError):
                    await self._connect()
                if self.status != "over":
                    self._become("reconnecting")
                    delay = min(PAGE["LAST_RETRY"], PAGE["FIRST_RETRY"] * 2**self._failures)
                    self._failures += 1
                    await asyncio.sleep(delay * (1 - self.random.random() / 2))
        self.finished_at = time.time()
        while not self.exit and self.intent != "abandoned":
            await self._ask_both()

    def stop_reading(self, seconds):
        """Keep sending, but take nothing from the socket."""
        self.deaf = (time.time(), time.time() + seconds)
        self._socket._wire.underlying_transport.pause_reading()

    async def _arrive(self):
        while not (self.offered or self.exit):
            await self._ask_both()
        self.episode = min(self.offered, default="")
        return bool(self.offered)

    async def _ask_both(self):
        """Once there is a token, two tabs ask and answer at once: one at each matchmaker."""
        urls = self.urls if self.token else [self.random.choice(self.urls)]
        pages = await asyncio.gather(*map(self._ask, urls))
        finals = [page for page in pages if isinstance(page, browser.FinalPage)]
        self.exit = next((page.exit for page in finals if not page.saving), None)
        if not self.exit and (finals or self.finished_at or not any(pages)):
            await asyncio.sleep(1)

    async def _ask(self, url):
        with suppress(OSError, TurnedAwayError), closing(Visitor(url)) as visitor:
            async with asyncio.timeout(REQUEST_SECONDS):
                if not self.token:
                    path = f"/api/studies/{STUDY.id}/join"
                    joined = await visitor.request(path, browser.Joined, browser.Join())
                    self.token = joined.token
                    return joined.page
                visitor.token = self.token
                page = await visitor.page()
                if isinstance(page, browser.IntroductionPage):
                    page = await visitor.page(browser.Reply(page.step))
                if isinstance(page, browser.QuestionnairePage):
                    answers = {"point": self.random.randint(1, 5), "words": f"{self.random.random()}"}
                    answers = self.forms.setdefault(page.questionnaire.id, answers)
                    page = await visitor.page(browser.Reply(page.step, answers))
                if isinstance(page, browser.EpisodePage):
                    self.offered.add(page.episode)
                return page

    async def _dial(self):
        """Like the proxy, try the other replica if one refuses the connection or does not answer."""
        first, second = map(Visitor, self.random.sample(self.urls, 2))
        first.token = second.token = self.token
        try:
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                return await first.enter(self.episode, self._receive)
        except (ConnectionRefusedError, TimeoutError):
            return await second.enter(self.episode, self._receive)

    async def _connect(self):
        self._has_snapshot, self._asked_at = False, None
        self._waiting.clear()
        self._unconfirmed.clear()
        self._actions.clear()
        async with asyncio.timeout(PAGE["PATIENCE"] * (2 if self._failures > 3 else 1)):
            self._socket = await self._dial()
        act_at = time.time() + self.random.random()
        with closing(self._socket) as socket:
            while not socket.closed.is_set() and self.status != "over":
                now = time.time()
                if self.deaf and now > self.deaf[1] and not socket._wire.underlying_transport.is_reading():
                    self._asked_at = None
                    socket._wire.underlying_transport.resume_reading()
                hearing = not self.deaf or now > self.deaf[1]
                if hearing and self._asked_at and now - self._asked_at > PAGE["PATIENCE"]:
                    return
                if socket.ping_if_due():
                    self._asked_at = self._asked_at or now
                if now >= act_at:
                    act_at = now + self.random.uniform(0.8, THINKING_SECONDS)
                    if self.status == "live":
                        self._act(now)
                await asyncio.sleep(max(0.001, min(0.2, act_at - now)))

    def _act(self, now):
        if now - self._began > self.lifetime:
            if self.leaves:
                self.intent = "abandoned"
                self._become("over")
            else:
                self.intent = "cancelled"
                self._do({"type": "quit"})
            return
        dx, dy = STEPS[self._pose["heading"] % 360]
        in_room = 4 <= self._pose["x"] + dx <= 7 and 1 <= self._pose["y"] + dy <= 3
        if in_room and not self._actions and self.random.random() < 0.6:
            command = {"type": "move", "direction": "forward"}
        else:
            command = {"type": "turn", "direction": self.random.choice(["left", "right"])}
        self._actions.append(now)
        self._do(command)

    def _do(self, command):
        self._n += 1
        stamp = round(time.time(), 2) + self._n % 1000 * 1e-5
        self.sent.add(stamp)
        self._waiting[self._n] = stamp
        if command["type"] != "display":  # Its acknowledgement may wait for an event.
            self._unconfirmed[self._n] = time.time()
        self._socket.send(browser.Do(self._n, Raw(json.dumps(command).encode()), stamp))

    def _receive(self, frame):
        self._asked_at = None
        match frame:
            case browser.Snapshot():
                view = json.loads(bytes(frame.view))
                self._pose = view["situation"]["pose"]
                self.snapshots.append((frame.seq, self._pose, view.get("instructions", [])))
                self._has_snapshot, self._failures = True, 0
                self._become("live")
            case browser.Update():
                self._update(frame)
            case browser.Link(healthy=False):
                self._become("reconnecting")
            case browser.Link() if self._has_snapshot:
                if frame.away:
                    self.absences.append(time.time())
                self._become("live")
            case browser.Error(fatal=True, code="over" | "unauthorised" | "replaced"):
                self.outcome = self.outcome or frame.code
                self._become("over")

    def _update(self, update):
        refused = {refusal.n for refusal in update.refusals}
        for n in [n for n in self._waiting if n <= update.acked]:
            (self.refused if n in refused else self.accepted).add(self._waiting.pop(n))
            if sent := self._unconfirmed.pop(n, None):
                self.confirmations.append((sent, time.time()))
        for shown in update.events:
            self.shown.append((shown.seq, shown.at, data := bytes(shown.event)))
            event = json.loads(data)
            self._pose = event.get("pose", self._pose)
            if event["type"] == "instructed":
                self._do({"type": "display", "number": event["number"]})
                if event["number"] == 1:  # A system hears nothing of what came before its first view.
                    self._actions.clear()
                elif self._actions:
                    self.answers.append((self._actions.popleft(), time.time()))
            elif event["type"] == "ended":
                self.outcome = event["outcome"]
                self._become("over")

    def _become(self, status):
        if self.status in (status, "over"):
            return
        if status == "reconnecting":
            self.warnings.append([time.time(), float("inf")])
        elif self.status == "reconnecting":
            self.warnings[-1][1] = time.time()
        self.status = status


class Crowd:
    """Keeps a number of games going: whoever finishes is replaced by a newcomer."""

    def __init__(self, urls, seed, *, may_leave):
        self.players = []
        self._urls, self._seed, self._may_leave = urls, seed, may_leave
        self._open = True

    @property
    def playing(self):
        return [player for player in self.players if player.playing]

    async def fill_place(self, place):
        random = Random(f"{self._seed} {place}")
        await asyncio.sleep(place * 0.02)
        while self._open:
            player = Player(self._urls, Random(random.random()), may_leave=self._may_leave)
            self.players.append(player)
            await player.play()

    def go_home(self):
        self._open = False
        for player in self.players:
            player.lifetime, player.leaves = 0, False
