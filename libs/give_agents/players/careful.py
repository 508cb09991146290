"""The `careful` player."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from give.players import STRIDE_SECONDS, Decision, Deed, Player, View
from give_agents.players.asking import QUESTION, WAIT_SECONDS
from give_agents.players.english import read
from give_agents.players.following import Follower
from give_agents.players.meaning import Avoid, LostError, Signal, Step, UnsureError
from give_agents.players.roaming import Roamer
from give_agents.players.search import Search
from give_agents.players.walking import Move, Stride

NOTICE_SECONDS, WORD_SECONDS = 0.4, 0.2
"""Reading takes the first, and the second for each word. A text that was read before takes half as long."""
LONGEST_READING = 8.0
DEED_SECONDS: dict[Deed, float] = {
    "forward": 0.4,
    "backward": 0.5,
    "left": 0.5,
    "right": 0.5,
    "press": 0.8,
    "take": 0.8,
}
HOPEFUL_PRESSES = 10
"""Further presses of one button no longer renew the player's patience."""
IDLE_SECONDS = 6.0
"""With nothing to do for this long, the player presses H."""


class Careful(Player):
    """Does what it understands, and presses H when it is lost or unsure."""

    help_requests = 4
    """It quits when this many in a row have not helped."""
    patience = 300.0
    """It also quits after this many seconds without a press."""
    reaction = 0.3
    """In free movement, it goes on for this many seconds before it notices a new instruction."""
    guesses = False
    """Whether it picks at random among objects that all fit a description."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._follower, self._search = Follower(random, guesses=self.guesses), Search(random)
        self._pace = random.uniform(0.8, 1.25)
        self._steps: tuple[Step, ...] = ()
        self._moves: Iterator[Move] = iter(())
        self._read: set[str] = set()
        self._text = ""
        self._repeated = self._confused = False
        self._is_doubtful = self._is_listed = False
        """The player may have misread the last text. If it then has to press H, it lists the text."""
        self._asked = 0
        self._striding = False
        self._unnoticed: tuple[str, ...] = ()
        self._notices_at = 0.0
        self._presses: Counter[str] = Counter()
        self._ready_at = self._idle_since = self._pressed_at = 0.0

    def understand(self, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        """Return what the player takes these steps to be."""
        return steps

    async def decide(self, view: View) -> Decision:
        if view.free and not isinstance(self._follower, Roamer):
            self._follower = Roamer(self.random, guesses=self.guesses)
        view = self._noticed(view)
        self._follower.mind.observe(view)
        if view.now - self._pressed_at > self.patience:
            return Decision("quit")
        for text in view.unread:
            self._take_in(text, view.now)
        if view.unread and view.now < self._ready_at:
            return Decision("wait", self._ready_at - view.now)
        try:
            move = self._next_move()
        except LostError as error:
            move, self._confused = None, True
            self._is_doubtful |= isinstance(error, UnsureError)
        if isinstance(move, Stride):
            self._asked, self._idle_since, self._striding = 0, view.now, True
            return Decision("walk", STRIDE_SECONDS, turn=move.turn, distance=move.distance)
        if self._unnoticed and not move:
            return Decision("wait", 0)
        if move == ("say", None):
            return Decision("say", WAIT_SECONDS, text=QUESTION)
        if move:
            deed, button = move
            pause = self._time(DEED_SECONDS.get(deed, 0))
            self._asked, self._idle_since = 0, view.now + pause
            self._ready_at = view.now + pause
            if button:
                self._presses[button] += 1
                if self._presses[button] <= HOPEFUL_PRESSES:
                    self._pressed_at = view.now
            return Decision(deed, pause, button)
        if not self._confused and view.now + 0.01 < self._idle_since + IDLE_SECONDS:
            return Decision("wait", self._idle_since + IDLE_SECONDS - view.now)
        if (self._is_doubtful or self._follower.has_doubts) and not self._is_listed:
            self.unparsed.append(self._text)
            self._is_listed = True
        self._asked += 1
        self._confused, self._idle_since = False, view.now
        return Decision("quit" if self._asked > self.help_requests else "help", IDLE_SECONDS)

    def _noticed(self, view: View) -> View:
        """Hold back what has only just appeared from a player who is under way."""
        if view.unread and not self._unnoticed:
            self._notices_at = view.now + self.reaction - STRIDE_SECONDS
        unread, striding, self._striding = (*self._unnoticed, *view.unread), self._striding, False
        self._unnoticed = unread if striding and view.now < self._notices_at else ()
        noticed = () if self._unnoticed else unread
        return view if noticed == view.unread else view._replace(unread=noticed)

    def _time(self, seconds: float) -> float:
        return round(seconds * self._pace * self.random.uniform(0.8, 1.2), 3)

    def _take_in(self, text: str, now: float) -> None:
        steps, complete, certain = read(text)
        self._is_doubtful, self._is_listed = not certain, not complete
        if not complete:
            self.unparsed.append(text)
        if text == self._text:
            # The screen looks the same, so the player carries on, and starts again only if it has finished.
            self._repeated = any(not isinstance(step, Avoid) for step in steps)
            self._confused = not complete
            self._ready_at = self._ready_at if now < self._ready_at else now + NOTICE_SECONDS
            return
        seconds = min(NOTICE_SECONDS + WORD_SECONDS * len(text.split()), LONGEST_READING)
        self._ready_at = max(self._ready_at, now + self._time(seconds / 2 if text in self._read else seconds))
        self._read.add(text)
        self._text, self._repeated = text, False
        # A remark or a warning leaves the player doing what it was doing.
        if not complete or any(not isinstance(step, Avoid) for step in steps):
            if steps != (Signal("repeat"),):
                self._steps = self.understand(steps)
            self._moves = self._carry_out(self._steps)
            self._confused, self._idle_since = not complete, self._ready_at

    def _next_move(self) -> Move | None:
        repeated, self._repeated = self._repeated, False
        move = next(self._moves, None)
        if move is None and repeated:
            self._moves = self._carry_out(self._steps)
            move = next(self._moves, None)
        return move

    def _carry_out(self, steps: tuple[Step, ...]) -> Iterator[Move]:
        signals = [step.name for step in steps if isinstance(step, Signal)]
        if "quit" in signals:
            yield "quit", None
        elif len(signals) == len(steps) and (
            hints := [s for s in signals if s in ("search", "warmer", "colder")]
        ):
            yield self._search.next_move(self._follower.view, hints[-1])
        else:
            yield from self._follower.follow(steps)
