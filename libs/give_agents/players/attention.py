"""What the player keeps in mind between instructions, and which objects a description can mean."""

from collections import deque
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from give.geometry import SIDES, Side, neighbour
from give.players import Seen, View
from give_agents.players.meaning import IT, USABLE, WAYS, Description, LostError, UnsureError
from give_agents.players.places import Stance, turn_to
from give_agents.players.pointers import pointed_at
from give_agents.players.referents import Scope, doorway


class Topic(NamedTuple):
    what: Description
    stance: Stance
    """From where its bearing holds."""
    thing: Seen | None = None
    is_done: bool = False
    """The player has pressed it, or gone through it."""


class Attention:
    view: View
    stance: Stance

    def __init__(self) -> None:
        self.forbidden: list[Description] = []
        self.looked: set[Stance] = set()
        self._topics: deque[Topic] = deque(maxlen=8)
        self._pressed: list[Seen] = []
        self._entrances: list[Seen] = []
        """Each door that the player came through, as seen from the room that it came into."""
        self._north: int | None = None

    @property
    def last(self) -> Seen | None:
        """The object that "it" stands for in "the button above it"."""
        for topic in reversed(self._topics):
            found = (
                [topic.thing] if topic.thing else Scope(self.view, None, memory=True).referents(topic.what)
            )
            if len(found) == 1:
                return found[0]
        return None

    def observe(self, view: View) -> None:
        for side in view.known_floor[view.tile].doorways if self.looked else ():
            if neighbour(view.tile, side) == self.view.tile:
                self._entrances.append(doorway(view.tile, side))
        self.view, self.stance = view, Stance(view.tile, view.facing)
        self.looked.add(self.stance)

    def note(self, what: Description, thing: Seen | None = None, *, is_done: bool = False) -> None:
        """Make something the topic."""
        self._topics.append(Topic(what, self.stance, thing, is_done))
        if thing and is_done and thing.kind == "button":
            self._pressed.append(thing)

    def anchor(self, compass: int, side: Side) -> None:
        """Learn that this side is that compass point. The player has no compass of its own."""
        self._north = SIDES.index(side) - compass

    def bearing_of(self, compass: int) -> int:
        if self._north is None:
            raise UnsureError
        return turn_to(self.stance, SIDES[(self._north + compass) % 4])

    def is_done_with(self, what: Description) -> bool:
        return what == Description("it") and bool(self._topics) and self._topics[-1].is_done

    def resolved(self, what: Description, kinds: Collection[str] = ()) -> Description:
        """Replace "it", compass points and "the door you came through" by what the player can look for."""
        if what.compass is not None:
            side = self.bearing_of(what.compass)
            is_on_wall = what.kind in (*USABLE, *WAYS)
            what = replace(
                what, compass=None, wall=side if is_on_wall else None, bearing=None if is_on_wall else side
            )
        if what.kind == "one":
            topic = self._topic(kinds)
            same = topic.what if topic and not what.colour and (what.other or not topic.is_done) else None
            kind = same.kind if same and same.kind in (*USABLE, *WAYS) else next(iter(kinds), "button")
            what = replace(
                what, kind=kind, colour=what.colour or (same.colour if same and not what.relations else None)
            )
        if what.used is not None and what.kind in ("button", *WAYS):
            return self._used(what)
        return self._antecedent(what, kinds) if what.kind == "it" else what

    def _topic(self, kinds: Collection[str]) -> Topic | None:
        return next((each for each in reversed(self._topics) if not kinds or each.what.kind in kinds), None)

    def _used(self, what: Description) -> Description:
        floor = self.view.known_floor
        if what.kind == "button":
            used = [each for each in self._pressed if what.colour in (None, each.colour)]
        else:
            used = [each for each in self._entrances if floor[each.tile].room == floor[self.view.tile].room]
        if not used and what.kind == "button":
            raise LostError
        return Description(what.kind, id=used[what.used or 0].id) if used else replace(what, used=None)

    def _antecedent(self, it: Description, kinds: Collection[str]) -> Description:
        topic, says_more = self._topic(kinds), it != Description("it")
        if topic is None or (
            topic.is_done and (says_more or topic is not self._topics[-1] or topic.what.kind in WAYS)
        ):
            if not (kinds or says_more):
                return it
            return replace(it, kind=next(iter(kinds), "button"))
        what = topic.what
        if topic.thing and not says_more:
            return Description(topic.thing.kind, id=topic.thing.id)
        if topic.stance.tile != self.view.tile or it.bearing is not None or it.wall is not None:
            what = replace(what, bearing=None, wall=None, distance=None)
        # A bearing was from where the player faced when it was said.
        turn = turn_to(self.stance, topic.stance.facing)
        bearing, wall = (
            None if side is None else (side + turn + 1) % 4 - 1 for side in (what.bearing, what.wall)
        )
        return replace(what, bearing=bearing, wall=wall).joined(it)

    def candidates(self, what: Description, *, at_hand: bool = False, memory: bool = False) -> list[Seen]:
        """List what a resolved description can mean: in view, or with `memory` anywhere in this room."""
        if pointed := pointed_at(self.view, what):
            return [pointed]
        if what.highlighted or what.kind == "it":
            return []
        if what.id and (thing := self.view.known_things.get(what.id)) and thing.kind != "door":
            return [thing]
        needs_last = any(
            IT in relation.anchors for each in (what, *self.forbidden) for relation in each.relations
        )
        scope = Scope(self.view, self.last if needs_last else None, memory=memory)
        found = scope.referents(replace(what, other=False), at_hand=at_hand and not what.other)
        ruled_out = {thing.id for other in self.forbidden for thing in scope.referents(other)}
        if what.other:
            earlier = [
                topic.thing
                for topic in self._topics
                if topic.thing in found or (topic.thing and topic.thing.id in {each.id for each in found})
            ]
            facing = [each for each in found if (each.tile, each.wall) == self.stance]
            ruled_out |= {
                each.id
                for each in (earlier[-1:] or self._entrances[-1:] * (what.kind in WAYS) or facing)
                if each
            }
            found = [each for each in found if each.id not in ruled_out]
            return [each for each in found if each in facing] or found
        found = [thing for thing in found if thing.id not in ruled_out]
        if what.kind in WAYS and len(found) > 1:  # A door is an open one, and not the way back.
            found = [each for each in found if each.is_open] or found
            found = [
                each for each in found if each.id not in {way.id for way in self._entrances[-1:]}
            ] or found
        return found
