"""A simulated player whose deeds a language model chooses."""

import math
import re
from collections import deque
from random import Random
from typing import ClassVar, cast

from give.geometry import VECTORS, rotated
from give.llm import Client, LlmError, Message, from_environment, place_in_words
from give.players import FRAME_SIZE, Decision, Deed, Player, Seen, View, as_png
from give_agents.players.meaning import Description
from give_agents.players.pointers import pointed_at

PAUSE = 0.6
MOST_REQUESTS = 400
"""In one game. Then it quits, which bounds the cost."""
MOST_DEEDS = 12
"""For one answer."""
MOST_FRUITLESS = 6
"""Answers in a row after which it neither stood somewhere new nor pressed a button for the first time."""
IDLE_SECONDS = 6.0
REMEMBERED = 8
"""How many earlier instructions, and how many presses, the model is reminded of."""

PROMPT = """\
You play a game in a house of square tiles, and follow a guide's instructions. Never step on a glowing alarm \
tile. Reply with the moves that carry out the instruction, separated by commas, and nothing else. The moves:
forward N (walk N steps)
backward N
left (turn on the spot)
right
press N (the button with that number, which must be within reach)
take (the trophy)
wait
help (if you do not understand)
For "Turn around and take two steps", reply: left, left, forward 2"""

_MOVE = re.compile(r"(forward|backward|left|right|press|take|wait|help)(?: #?(\d{1,3}))?")


class LlmPlayer(Player):
    """Asks the model once for each instruction, with the game so far. Presses H when it has nothing to do."""

    client: ClassVar[Client]

    @classmethod
    def configured(cls) -> "type[LlmPlayer]":
        """The player that GIVE_PLAYER_LLM_… describe, or else GIVE_LLM_…."""
        client = from_environment("GIVE_PLAYER_LLM_")
        size = FRAME_SIZE if client.settings.vision else None
        return type(cls.__name__, (cls,), {"client": client, "frame_size": size})

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._deeds: deque[Decision] = deque()
        self._done: set[object] = set()
        self._requests = self._fruitless = 0
        self._active_at = 0.0
        self._turns: deque[Message] = deque(maxlen=2 * REMEMBERED)
        self._pressed: deque[str] = deque(maxlen=REMEMBERED)

    async def decide(self, view: View) -> Decision:
        self._count((view.tile, view.facing))
        is_idle = view.now - self._active_at >= IDLE_SECONDS
        if view.unread or is_idle:
            self._active_at = view.now
            self._fruitless += 1
            if self._fruitless > MOST_FRUITLESS or self._requests >= MOST_REQUESTS:
                return Decision("quit")
            if not view.unread:
                return Decision("help", PAUSE)
            self._deeds = deque(await self._ask(view))
        if not self._deeds:
            return Decision("wait", PAUSE)
        self._active_at, decision = view.now, self._deeds.popleft()
        if decision.button:
            self._count(decision.button)
            if decision.button in view.reach:
                self._pressed.append(str(view.known_things[decision.button].colour))
        return decision

    def _count(self, achievement: object) -> None:
        # Only the last few, since the way to the trophy leads through the same rooms more than once.
        if achievement not in self._done:
            self._fruitless = 0
            self._done = {achievement} if len(self._done) >= 30 else {*self._done, achievement}

    async def _ask(self, view: View) -> list[Decision]:
        self._requests += 1
        things = sorted(view.things, key=lambda thing: thing.distance)[:12]
        buttons = [thing.id for thing in things if thing.kind == "button"]
        lines = ["You see:", *(f"- {_describe(view, thing, buttons)}" for thing in things)] if things else []
        if arrow := pointed_at(view, Description("arrow")):
            lines += [f"On the floor: {_describe(view, arrow._replace(wall=None), [])}, {_way(view, arrow)}."]
        room, in_view = view.known_floor[view.tile].room, {thing.id for thing in view.things}
        here = (
            t
            for t in view.known_things.values()
            if t.tile in view.known_floor and view.known_floor[t.tile].room == room
        )
        if earlier := sorted(
            (t for t in here if t.id not in in_view), key=lambda t: math.dist(t.tile, view.tile)
        )[:12]:
            buttons += [thing.id for thing in earlier if thing.kind == "button"]
            lines += [
                "You remember in this room:",
                *(f"- {_describe(view, thing, buttons)}" for thing in earlier),
            ]
        if self._pressed:
            lines += [f"The buttons that you pressed, the last one last: {', '.join(self._pressed)}."]
        is_blocked = view.facing in view.known_floor[view.tile].blocked
        lines += [f"The way ahead is {'blocked' if is_blocked else 'free'}."]
        lines += [f"Instruction: {view.instruction}"]
        prompt = self.client.settings.prompt or PROMPT
        png = as_png(view.pixels) if self.frame_size else None
        try:
            answer = await self.client.complete(
                [Message("system", prompt), *self._turns, Message("user", "\n".join(lines), png)],
                persist=True,
            )
        except LlmError as error:
            if error.code not in ("empty", "filtered"):
                raise
            deeds = []
        else:
            # The last move of an answer that was cut off may be unfinished, as in "forward 1" for 12.
            whole = re.sub(r"[^,;.\n]*\Z", "", answer.text) if answer.truncated else answer.text
            deeds = read_moves(whole, buttons)
            self._turns += [Message("user", lines[-1]), Message("assistant", whole[:200].strip() or "help")]
        if not deeds or deeds[0].deed == "help":
            self.unparsed.append(view.instruction)
        return deeds or [Decision("help", PAUSE)]


def read_moves(answer: str, buttons: list[str]) -> list[Decision]:
    """The moves up to the first part that is none. Prose that only mentions a direction is not a move."""
    deeds: list[Decision] = []
    for part in re.split(r"[,;.\n]+", answer.lower()):
        if not (part := part.strip(" `*\"'-")):
            continue
        if not (move := _MOVE.fullmatch(part)):
            break
        deed, number = cast(Deed, move[1]), int(move[2] or 1)
        if deed != "press":
            deeds += [Decision(deed, PAUSE)] * (number if deed in ("forward", "backward") else 1)
        elif 1 <= number <= len(buttons):
            deeds.append(Decision(deed, PAUSE, buttons[number - 1]))
        else:
            break
    return deeds[:MOST_DEEDS]


def _describe(view: View, thing: Seen, buttons: list[str]) -> str:
    dx, dy = thing.tile[0] - view.tile[0], thing.tile[1] - view.tile[1]
    ahead, right = (dx * x + dy * y for x, y in (VECTORS[view.facing], VECTORS[rotated(view.facing, 1)]))
    is_in_reach = thing.id in view.reach or (thing.tile, thing.wall) == (view.tile, view.facing)
    place = "within reach" if is_in_reach else place_in_words(ahead, right)
    walls = {rotated(view.facing, -1): ", on the left wall", rotated(view.facing, 1): ", on the right wall"}
    place += walls.get(thing.wall, "") if thing.wall else ""
    match thing.kind:
        case "button":
            name = f"button {buttons.index(thing.id) + 1}: {thing.colour}, {thing.slot} of its panel"
        case "door" | "safe":
            name = f"{'open' if thing.is_open else 'closed'} {thing.kind}"
        case "alarm_tile":
            name = "glowing alarm tile" if thing.is_armed else "harmless dark tile"
        case _:
            name = thing.kind
    mark = ", highlighted by the guide" if thing == view.highlight else ""
    return f"{name}, {place}{mark}".replace("_", " ")


def _way(view: View, arrow: Seen) -> str:
    ways = {0: "straight on", 1: "right", 2: "back at you", -1: "left"}
    return next(f"pointing {way}" for turn, way in ways.items() if rotated(view.facing, turn) == arrow.wall)
