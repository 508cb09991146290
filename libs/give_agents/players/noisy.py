"""The `noisy` player."""

from dataclasses import replace
from random import Random

from give.players import LONGEST_STRIDE, Decision, View
from give_agents.players.careful import DEED_SECONDS, Careful
from give_agents.players.meaning import Approach, Description, Signal, Step, Turn, Use, Walk

WRONG_WAY = 0.04
"""The chance of mixing up left and right, or warmer and colder."""
MISCOUNT = 0.15
"""For three steps or more, unless a landmark marks their end."""
SKIM = 0.08
"""The chance of reading no more of a description than its colour and noun."""
OVERSHOOT = 0.08
"""The chance of one step too many after two or more, even on to an alarm tile."""
GIVE_UP = 0.15
"""The chance of quitting instead of pressing H."""


class Noisy(Careful):
    """A careful player that also misreads, overshoots and gives up."""

    help_requests = 2
    patience = 150.0
    reaction = 0.5
    guesses = True

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._run = 0
        """Steps or strides forward without a break."""
        self._put_off: Decision | None = None

    def understand(self, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        return tuple(map(self._misread, steps))

    async def decide(self, view: View) -> Decision:
        put_off, self._put_off = self._put_off, None
        decision = put_off if put_off and not view.unread else await super().decide(view)
        onward = decision.deed == "forward" or decision.distance > 0
        run, self._run = self._run, self._run + 1 if onward else 0
        if run >= 2 and not self._run and self.random.random() < OVERSHOOT:
            self._put_off = decision
            if view.free:
                return Decision("walk", 0, distance=self.random.uniform(1, 2) * LONGEST_STRIDE)
            return Decision("forward", DEED_SECONDS["forward"])
        if decision.deed == "help" and self.random.random() < GIVE_UP:
            return Decision("quit")
        return decision

    def _misread(self, step: Step) -> Step:
        chance = self.random.random()
        match step:
            case Turn(quarters) if chance < WRONG_WAY:
                return replace(step, quarters=-quarters)
            case Signal("warmer" | "colder" as hint) if chance < WRONG_WAY:
                return Signal("colder" if hint == "warmer" else "warmer")
            case Walk(int(count), goal=None) if count >= 3 and chance < MISCOUNT:
                return replace(step, steps=count + self.random.choice((-1, 1)))
            case Use(what) | Approach(what) if chance < SKIM:
                return replace(step, what=Description(what.kind, what.colour))
        return step
