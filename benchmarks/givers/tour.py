"""A tour guide who leads by rooms, doors and furniture. Model-written from the task's description."""

from itertools import takewhile

from give import NlgSystem
from give.geometry import neighbour, rotated, side_of, tile_of

AROUND = {0: "straight ahead of you", 1: "on your right", 2: "behind you", -1: "on your left"}
SLOTS = {"left": "left-hand", "right": "right-hand", "centre": "middle"}
NEWS = {
    "open": "That has opened a door for us.|Well done, a door has just opened.",
    "closed": "That has closed a door.|A door has just shut.",
    "armed": "Take care, that has armed an alarm tile.|An alarm tile has just been switched on.",
    "disarmed": "You have switched off an alarm tile.|Thanks to you, an alarm tile is now harmless.",
    "aside": "That has moved the picture away from the safe.|The picture hiding the safe has slid aside.",
}


class Tour(NlgSystem):
    """Describes one straight stretch at a time, by what stands at the end of it."""

    route = ()  # The poses still to come on this stretch.
    wanted = None  # The button that the tour is heading for.
    halt = False  # Whether the player is waiting to be told to stop.

    def _pick(self, wordings, *values):
        return self.random.choice(wordings.split("|")).format(*values)

    async def connection_established(self):
        self.room, self.visited, self.pressed, self.progress = self.world.room, {self.world.room.id}, set(), 0
        await self._guide(self._pick("Welcome to the tour!|Good day, I shall be your guide to the trophy."))

    async def handle_did_not_understand(self):
        await self._guide(self._pick("Of course, let me explain.|No trouble.|Let us take stock."))

    async def handle_move_turn_action(self, direction):
        pose = self.world.pose
        if pose not in self.route:
            lead = "That is not quite what I meant.|One moment, you have left my route.|Oh, not that way."
            await self._guide(self._pick(lead))
        elif pose == self.route[-1]:
            lead = "Stop here, please.|Stop, this is the spot." if self.halt else "||Very good.|Lovely."
            await self._guide(self._pick(lead))
        else:
            self.route = self.route[self.route.index(pose) + 1 :]

    async def handle_action(self, action, updates):
        if action.kind == "take":
            await self.send(self._pick("The trophy is yours. Do come again!|Bravo! Our tour ends here."))
        elif not self.outcome:
            news = [self._pick(NEWS[f[0]]) for f in sorted(updates.added) if f[0] in NEWS and f[1] != "safe"]
            if ("open", "safe") in updates.added:
                news.append(self._pick("The safe is now unlocked!|That completes the safe's combination!"))
            elif self.world.code_progress > self.progress:
                news.append(self._pick("That was part of the safe's code.|The code is coming along."))
            elif self.world.code_progress < self.progress:
                news.append(
                    self._pick("The safe's code has been reset.|We must begin the combination again.")
                )
            if action.target != self.wanted:
                news.insert(0, self._pick("That was not the button I meant.|I had another button in mind."))
            self.pressed.add(action.target)
            self.progress, self.wanted = self.world.code_progress, None
            await self._guide(*news)

    async def _guide(self, *lead):
        world, plan, parts = self.world, await self.plan(allow_backward=False), list(lead)
        if not plan:
            await self.send("I am sorry to say that the trophy can no longer be reached.")
            return
        if world.room != self.room:
            again = "We are back in {}.|You will remember {} from earlier."
            wording = again if world.room.id in self.visited else "This is {}.|You have now entered {}."
            parts.append(self._pick(wording, self._name(world.room)))
            self.room = world.room
            self.visited.add(world.room.id)
        goal = world.object(next(a.target for a in plan if a.target))
        turns = list(takewhile(lambda a: a.kind in ("left", "right"), plan))
        walk = list(takewhile(lambda a: a.kind == "forward", plan[len(turns) :]))
        self.route, self.halt = [a.after for a in turns + walk], False
        if goal.id != self.wanted and walk:
            wording = "Our next stop is {}.|We are now making for {}.|Next I shall show you {}."
            parts.append(self._pick(wording, self._sight(goal)))
        self.wanted = goal.id
        parts += self._alarms(world, "Careful, there is a live alarm tile {}.|Avoid the alarm tile {}.")
        moves = [self._pick("turn {0}|turn to your {0}", turns[0].kind)] if turns else []
        if len(turns) == 2:
            moves = [self._pick("turn around|turn all the way around")]
            self.route.insert(0, type(world.pose)(*world.position, (turns[0].after.heading + 180) % 360))
        if walk:
            moves.append(self._walk(walk))
        elif turns:
            moves.append("face the safe" if goal.id == "trophy" else "face the wall")
        wording = "Please {}.|Now {}.|From here, {}.|I would like you to {}."
        parts.append(self._pick(wording, " and ".join(moves) or self._use(goal)))
        if any(t.tile == tile_of(a.after) for t in world.objects("alarm_tile") for a in walk):
            parts.append(self._pick("The alarm tile on the way is off.|You may cross the disarmed tile."))
        if walk:
            parts += self._alarms(
                world.at(walk[-1].after), "Stop there, because a live alarm tile will be {}."
            )
        await self.send(" ".join(filter(None, parts)), refers_to=None if moves else goal.id)

    def _alarms(self, world, wording):
        armed = {t.tile for t in world.objects("alarm_tile") if world.is_armed(t)}
        sides = {where: rotated(world.orientation.name, q) for q, where in AROUND.items()}
        near = [w for w, s in sides.items() if world.can_step(s) and neighbour(world.tile, s) in armed]
        return [self._pick(wording, where) for where in near]

    def _name(self, room):
        if not room.name.startswith("room "):
            return f"the {room.name}"
        furniture = self.world.objects("landmark", room=room)
        return f"the room with the {furniture[0].kind}" if furniture else "an unfurnished room"

    def _sight(self, goal):
        room = self.world.room_at(goal.tile)
        where = "in this room" if room == self.room else f"in {self._name(room)}"
        if goal.id == "trophy":
            return f"the safe {where}"
        if goal.id in self.pressed:
            return f"a {goal.colour} button that you pressed earlier"
        near = [t.kind for t in self.world.near(goal, 1.1) if t.is_landmark and t.kind not in where]
        return f"a {goal.colour} button {f'by the {near[0]} ' if near else ''}{where}"

    def _use(self, goal):
        if goal.id == "trophy":
            return self._pick("take the trophy from the safe|help yourself to the trophy")
        twins = [b for b in self.world.objects(colour=goal.colour) if b.tile == goal.tile]
        slot = f"{SLOTS.get(goal.slot, goal.slot)} " if sum(b.wall == goal.wall for b in twins) > 1 else ""
        wording = "press the {} button directly in front of you|push the {} button that you are standing at"
        return self._pick(wording, slot + goal.colour) + " once more" * (goal.id in self.pressed)

    def _walk(self, walk):
        """Names the end of a straight stretch by something that fits no earlier tile of it."""
        start, end = self.world.at(walk[0].before), self.world.at(walk[-1].after)
        way, facing = [self.world.at(a.after) for a in walk[:-1]], side_of(end.pose.heading)
        go = self._pick("walk straight ahead|go straight on|stroll forward")
        if end.room != start.room and all(w.room == start.room for w in way):
            wording = "{} through the doorway, stopping just inside|{} until you are just through the doorway"
            return self._pick(wording, go)
        if not walk[1:]:
            return self._pick("take a single step forward|move forward just one step")
        passed = [t.kind for t in end.objects("landmark") if any(w.tile == t.tile for w in way)]
        go += " through the doorway" if end.room != start.room else f" past the {passed[0]}" if passed else ""
        if not end.can_step():
            return self._pick("{} as far as you can|{} until you can go no further", go)
        for quarter in (-1, 1):
            side = rotated(facing, quarter)
            if end.can_step(side) and not any(w.can_step(side) for w in way):
                return self._pick("{} to the next opening {}|{} until there is a gap {}", go, AROUND[quarter])
        doors = [d for d in end.objects("door") if end.room_at(neighbour(d.tile, d.wall)) == end.room]
        things = [t for t in end.objects(room=end.room) if t.kind not in ("safe", "trophy", "alarm_tile")]
        for thing in [t for t in things + doors if any(t.id in w.visible() for w in [start, *way])]:
            at = end.relation(thing)
            like = [t for t in things + doors if (t.kind, t.colour) == (thing.kind, thing.colour)]
            if at.ahead == 0 and sum(end.relation(t).right * at.right > 0 for t in like) == 1:
                wording = (
                    "{} until the {} is directly to your {}|{} till you are level with the {} on your {}"
                )
                return self._pick(wording, go, f"{thing.colour or ''} {thing.kind}".strip(), at.direction)
        self.halt = True
        return self._pick("{}, slowly, until I say stop|{} at a gentle pace until I stop you", go)
