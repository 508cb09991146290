"""One simulated player in free movement, who also times the confirmation of each pose."""

import math
from collections import Counter, deque
from collections.abc import Iterator
from random import Random
from time import perf_counter

from give_schemas.base import Refusal
from give_schemas.hunt import Walk
from give_tasks.hunt.body import REPORT_SECONDS, SPEED
from give_tasks.hunt.commands.bench.game import BenchPlayer, RoundTrip, SeenEvent

POSES_PER_SECOND = round(1 / REPORT_SECONDS)
FRAMES = 12
"""The points in one report from a browser that draws 60 frames a second on a curve."""
MIDDLE, RADIUS = (5.5, 2.5), math.sqrt(0.5)
"""Of a circle through the start of `classic` and three more tiles, which touches no wall."""


def circuit(random: Random) -> Iterator[Walk]:
    """Clockwise at nearly full speed. The pace wavers, so that no cache can live on repeated poses."""
    angle = math.radians(225)
    while True:
        step = random.uniform(0.85, 0.98) * SPEED * REPORT_SECONDS / RADIUS / FRAMES
        angles = [angle + step * frame for frame in range(1, FRAMES + 1)]
        path = [(MIDDLE[0] + RADIUS * math.sin(at), MIDDLE[1] + RADIUS * math.cos(at)) for at in angles]
        angle = angles[-1]
        heading = round((math.degrees(angle) + 90) % 360, 1)
        yield Walk(heading, tuple((round(x, 3), round(y, 3)) for x, y in path))


class RoamingPlayer(BenchPlayer):
    """The system answers every `answer_every`th pose, and those poses are the game's actions."""

    rate = POSES_PER_SECOND

    def __init__(self, problems: Counter[str], seed: int, answer_every: int) -> None:
        super().__init__(problems)
        self._walks = circuit(Random(seed))
        self._answer_every = answer_every
        self._poses = 0
        self._unconfirmed: deque[tuple[int, Walk, float | None]] = deque()
        self._lost: list[float] = []

    def act(self, due: float | None) -> None:
        if not self.greeted.is_set():
            return
        self._poses += 1
        is_action = self._poses % self._answer_every == 0
        if self.socket and self.connected:
            n = self.socket.do(walk := next(self._walks))
            self._unconfirmed.append((n, walk, due))
            if is_action:
                self.awaited[n] = due
        elif due is not None:
            self._lost.append(due)
            if is_action:
                self.missed.append(due)

    @property
    def expecting(self) -> bool:
        return bool(self.awaited or self._unconfirmed)

    def unconfirmed(self) -> list[float]:
        return [*self._lost, *(due for _, _, due in self._unconfirmed if due is not None)]

    def _refused(self, refusal: Refusal) -> None:
        super()._refused(refusal)
        for sent in [sent for sent in self._unconfirmed if sent[0] == refusal.n]:
            self._unconfirmed.remove(sent)
            if sent[2] is not None:
                self._lost.append(sent[2])

    def _see(self, event: SeenEvent) -> None:
        if event.type != "walked" or event.pose is None:
            super()._see(event)
            return
        _, walk, due = self._unconfirmed.popleft()
        if math.dist(walk.path[-1], (event.pose.x, event.pose.y)) > 0.02:
            self._problems["a walk was cut short"] += 1
        if due is not None:
            self.confirmations.append(RoundTrip(due, perf_counter()))
