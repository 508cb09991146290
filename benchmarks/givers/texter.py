"""A hurried person typing directions in a chat box. Model-written from the task's description."""

from itertools import takewhile

from give import NlgSystem
from give.geometry import neighbour, rotated, tile_of

AROUND = {0: "in front of u", 1: "on ur right", 2: "behind u", -1: "on ur left"}
NUMBERS = {2: "two", 3: "three", 4: "four", 5: "five"}
# No typo falls on a side, a colour or a number, so none changes the meaning.
TYPOS = {
    "the": "teh",
    "turn": "trun",
    "forward": "foward",
    "straight": "stright",
    "button": "buton",
    "press": "pres",
    "then": "thn",
    "steps": "stpes",
    "around": "aroudn",
}
NEWS = {
    "open": "door opened|that opened a door|k a door just opened",
    "closed": "that shut a door|door closed",
    "armed": "that armed an alarm tile|an alarm tile just went live",
    "disarmed": "that killed an alarm|one alarm off",
    "aside": "picture moved|that moved the pic",
}


class Texter(NlgSystem):
    """Types a turn and a count of steps at a time, and spells things out when asked for help."""

    route = ()  # The poses still to come if the player does what was typed last.
    wanted = None  # The button that the player is being led to.
    progress = 0

    def _pick(self, wordings, *values):
        return self.random.choice(wordings.split("|")).format(*values)

    async def connection_established(self):
        await self._guide(self._pick("hey|hi lets be quick|ok here we go"))

    async def handle_did_not_understand(self):
        await self._guide(self._pick("sry|ok so from where u are|my bad, again"), plain=True)

    async def handle_move_turn_action(self, direction):
        pose = self.world.pose
        if pose not in self.route:
            turned = direction in ("left", "right")
            await self._guide(
                self._pick("no wait|nope|not that way" if turned else "wait stop|no no|whoa not there")
            )
        elif pose == self.route[-1]:
            await self._guide(self._pick("|||ok|k now|good|yep|now"))
        else:
            self.route = self.route[self.route.index(pose) + 1 :]

    async def handle_action(self, action, updates):
        if action.kind == "take":
            await self.send(self._pick("gg|yesss u won|done!! thx"))
        elif not self.outcome:
            news = [self._pick(NEWS[f[0]]) for f in sorted(updates.added) if f[0] in NEWS and f[1] != "safe"]
            if ("open", "safe") in updates.added:
                news.append(self._pick("safe is unlocked|thats the whole code"))
            elif self.world.code_progress < self.progress:
                news.append(self._pick("code got reset|gotta redo the code"))
            if action.target != self.wanted:
                news.insert(0, self._pick("wrong one|argh not that one|no wrong button"))
            self.progress = self.world.code_progress
            await self._guide(", ".join(news) or self._pick("nice|ty|yep thats it"))

    async def _guide(self, lead, plain=False):
        world, plan = self.world, await self.plan(allow_backward=False)
        if not plan:
            await self.send(self._pick("ugh cant win from here sry|no way to the trophy now, sorry"))
            return
        goal = world.object(next(a.target for a in plan if a.target))
        turns = list(takewhile(lambda a: a.kind in ("left", "right"), plan))
        walk = list(takewhile(lambda a: a.kind == "forward", plan[len(turns) :]))
        self.route, self.wanted = [a.after for a in turns + walk], goal.id
        moves = []
        if len(turns) == 2:
            moves.append(self._pick("turn around" if plain else "turn around|spin round|do a 180"))
            self.route.insert(0, type(world.pose)(*world.position, (turns[0].after.heading + 180) % 360))
        elif turns:
            moves.append(
                self._pick("turn {} once" if plain else "turn {0}|turn {0}|{0}|face {0}", turns[0].kind)
            )
        if walk:
            moves.append(self._walk(walk, plain))
        order = self._pick(" then " if plain else " then |, | and | n ").join(moves) or self._use(goal, plain)
        # "ok right" would read as agreement, and "nope left" as a ban.
        order = (
            f"turn {order}"
            if order in ("left", "right") or (lead and order.startswith(("left", "right")))
            else order
        )
        joint = " " if lead in ("ok", "k now", "good", "yep", "now") else self._pick(", |... | - ")
        text = lead + joint + order if lead else order
        if warning := self._alarms(world, "careful alarm tile {}|dont step on the tile {} its an alarm"):
            text = joint.join(filter(None, [lead, warning])) + f"... {order}"
        if any(t.tile == tile_of(a.after) for t in world.objects("alarm_tile") for a in walk):
            text += self._pick(", alarm tile on the way is off dw| (tile on the way is safe)")
        if walk and (
            warning := self._alarms(world.at(walk[-1].after), "alarm will be {}|ull have an alarm {}")
        ):
            text += f", stop there, {warning}"
        words = text.split()
        slips = [i for i, word in enumerate(words) if word in TYPOS]
        if slips and not plain and self.random.random() < 0.15:
            slip = self.random.choice(slips)
            words[slip] = TYPOS[words[slip]]
        await self.send(" ".join(words), refers_to=None if moves else goal.id)

    def _alarms(self, world, wording):
        armed = {t.tile for t in world.objects("alarm_tile") if world.is_armed(t)}
        sides = {where: rotated(world.orientation.name, q) for q, where in AROUND.items()}
        near = [w for w, s in sides.items() if world.can_step(s) and neighbour(world.tile, s) in armed]
        return self._pick(wording, " and ".join(near)) if near else ""

    def _walk(self, walk, plain):
        count, end = len(walk), self.world.at(walk[-1].after)
        if plain:
            return f"go forward {count} step{'s' * (count > 1)}"
        if count == 1:
            return self._pick("1 step|one step fwd|forward 1|go 1 forward")
        if not end.can_step() and self.random.random() < 0.6:
            return self._pick(
                "straight till u cant|all the way fwd|go straight to the end|fwd as far as u can"
            )
        number = self.random.choice([count, count, NUMBERS.get(count, count)])
        text = self._pick("{} steps|forward {}|go {} fwd|straight {} steps|walk {} tiles", number)
        return text + (self._pick("|, thru the doorway| (new room)") if end.room != self.world.room else "")

    def _use(self, goal, plain):
        if goal.id == "trophy":
            return self._pick("grab the trophy|take the trophy!!|trophy, take it")
        twins = [b for b in self.world.objects(colour=goal.colour) if b.tile == goal.tile]
        slot = goal.slot.replace("-", " ").replace("centre", "middle")
        slot += "most" * (slot in ("left", "right"))
        name = f"{slot} {goal.colour}" if sum(b.wall == goal.wall for b in twins) > 1 else goal.colour
        if plain:
            return f"press the {name} button on the wall ur facing, ur standing at it"
        if any(
            b.tile != goal.tile and b.id in self.world.visible()
            for b in self.world.objects(colour=goal.colour)
        ):
            return self._pick(
                "press the {} one straight in front of u|hit the {} button ur standing at", name
            )
        return self._pick("press the {} button|hit the {} one|{} button, press it|click the {} btn", name)
