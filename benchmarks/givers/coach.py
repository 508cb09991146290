"""A friendly guide who gives one short leg at a time. Model-written from the task's description."""

from give import NlgSystem
from give.geometry import neighbour, opposite, pose_at, side_of, tile_of

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
WORDS = {
    "hello": "Hi! Let's go find that trophy.|Hey there! I'll get you to the trophy.|Welcome! Ready to hunt?",
    "good": "Good.|Great!|Nice.|Perfect.|That's it!|||",
    "astray": "Oops, not that way.|Hang on, that's not quite it.|Whoa, wrong way!|Let's get back on track.",
    "far": "Oops, a bit too far.|Whoa, you went past it!|Hold on, you overshot.",
    "slip": "Oops, we didn't need that press.|Hmm, that press didn't help.|Oh, I didn't ask for that one.",
    "reset": "That reset the safe's code, so we'll redo it.|We'll have to start the safe's code over.",
    "help": "No problem!|Sure, let's try again.|Don't worry, I've got you.",
    "idle": "Still with me?|Take your time.|Whenever you're ready!",
    "turn": "turn {}|turn to your {}|make a {} turn",
    "about": "turn around|spin around|turn to face the other way",
    "walk": "go forward {}|walk {} straight ahead|take {} forward",
    "end": "go straight until you reach the wall|walk all the way to the wall|head straight on to the wall",
    "press": "press {}|push {}|go ahead and press {}",
    "take": "grab the trophy!|take the trophy from the safe!|take the trophy. You've earned it!",
    "next": "We're heading for a {} button.|Next up is a {} button.|Let's find a {} button.",
    "prize": "Time to get the trophy!|Only the trophy left!|Now for the trophy!",
    "danger": "Careful, you're facing a live alarm tile!|Turn first: there is an alarm tile right ahead!",
    "beyond": "Stop there, because the next tile is an alarm!|No further, or you'll step on an alarm tile!",
    "safe": "The alarm tile on the way is off.|Don't worry, that alarm tile is switched off.",
    "pressed": "Well done!|Nice work!|Yes, that's the one!|Awesome!",
    "won": "You got it! Great job!|Woohoo, the trophy is yours!|We did it! Thanks for playing!",
    "stuck": "I'm sorry, there's no way to win from here.|Sorry, we can't get to the trophy any more.",
}
NEWS = {
    ("open", "safe"): "The safe is unlocked!",
    ("aside", "picture"): "That moved the picture off the safe.",
    ("open", "door"): "That opened a door.",
    ("closed", "door"): "That closed a door.",
    ("disarmed", "alarm_tile"): "That switched off an alarm tile.",
    ("armed", "alarm_tile"): "That switched on an alarm tile.",
}


class Coach(NlgSystem):
    """Says a turn and a straight walk, waits until they are done, and cheers the player on."""

    async def connection_established(self):
        self.poses, self.target, self.remaining, self.walking = [], None, 0, False
        self.progress, self.active = self.world.code_progress, self.now
        await self._guide(self._say("hello"), "Only press the buttons I ask for, OK?")

    async def handle_move_turn_action(self, direction):
        self.active, pose = self.now, self.world.pose
        remaining = len(await self.plan(allow_backward=False))
        closer, self.remaining = remaining < self.remaining, remaining
        if not closer:
            overshot = direction == "forward" and self.walking
            await self._guide(self._say("far" if overshot else "astray"))
        elif pose not in self.poses:
            await self._guide(self._say("good"))
        self.walking = closer and direction == "forward"

    async def handle_action(self, action, updates):
        if action.kind == "take":
            await self.send(self._say("won"))
            return
        if any(effect.kind == "alarm" for effect in self.world.effects(action.target)):
            return
        before, self.progress, self.walking = self.progress, self.world.code_progress, False
        states = {name for name, _ in NEWS}
        changes = {(f[0], self.world.object(f[1]).kind) for f in updates.added if f[0] in states}
        news = [text for change, text in NEWS.items() if change in changes]
        useful = len(await self.plan(allow_backward=False)) < self.remaining
        if not self.world.is_open("safe"):
            if self.progress < before:
                news.append(self._say("reset"))
            elif self.progress > before:
                news.append(f"That's {self.progress} of {len(self.world.code)} for the safe's code.")
        await self._guide(self._say("pressed" if useful else "slip"), *news, again=action.target)

    async def handle_did_not_understand(self):
        await self._guide(self._say("help"), plain=True)

    async def handle_status_information(self, position, orientation, visible_objects):
        if self.remaining and self.now - self.active > 20:
            await self._guide(self._say("idle"), plain=True)

    def _say(self, kind, *values):
        return self.random.choice(WORDS[kind].split("|")).format(*values)

    async def _guide(self, *opening, plain=False, again=None):
        """Give the next leg. `plain` spells it out for a player who is puzzled."""
        plan = await self.plan(allow_backward=False)
        self.remaining, self.active = len(plan), self.now
        if not plan:
            if not self.world.situation.trophy_taken:
                await self.send(self._say("stuck"))
            return
        turns = next(i for i, a in enumerate(plan) if a.kind not in ("left", "right"))
        end = next(i for i, a in enumerate(plan) if i >= turns and a.kind != "forward")
        goal, walk = next(a for a in plan if a.target), plan[turns:end]
        self.poses = [a.after for a in (plan[: end - 1] if walk else plan[:end])]
        parts, said = [], list(opening)
        if turns == 2:
            parts.append("turn left twice, so you face the other way," if plain else self._say("about"))
            self.poses.append(pose_at(self.world.tile, opposite(side_of(plan[0].after.heading))))
        elif turns:
            parts.append(f"turn {plan[0].kind} once" if plain else self._say("turn", plan[0].kind))
        if walk:
            if goal.target != self.target:
                colour = self.world.object(goal.target).colour
                said.append(self._say("next", colour) if colour else self._say("prize"))
            parts.append(self._walk(walk, plain))
        elif turns:
            self.poses = [pose for pose in self.poses if pose != goal.before]
            thing = self.world.object(goal.target)
            parts[0] += " to see the buttons" if len(self._panel(thing)) > 1 and turns == 1 else ""
        elif goal.kind == "take":
            parts.append(self._say("take"))
        else:
            parts.append(self._say("press", self._button(goal.target)))
            parts[0] += " once more" if again == goal.target else ""
        self.target = goal.target
        text = self.random.choice([" and ", ", then "]).join(parts).replace(",,", ",").rstrip(",")
        said.append(text[0].upper() + text[1:] + ("" if text[-1] == "!" else "."))
        said += self._cautions(walk)
        if plain and not end:
            said.append("Just click on it.")
        await self.send(" ".join(filter(None, said)), refers_to=None if end else goal.target)

    def _walk(self, walk, plain):
        world, count = self.world, len(walk)
        there = world.at(walk[-1].after)
        steps = f"{NUMBERS[count] if count < len(NUMBERS) else count} step{'s' * (count > 1)}"
        text = self._say("walk", steps)
        if plain:
            return f"take exactly {steps} forward"
        if there.room != world.room:
            return f"{text}, into the {self.random.choice(['next room', 'next area'])}"
        for thing in world.objects("landmark"):
            if thing.tile == there.tile:
                return f"{text}, up to the {thing.kind}"
        edge = there.room_at(neighbour(there.tile, there.orientation.name)) is None
        return self._say("end") if edge and count > 2 else text

    def _panel(self, thing):
        return [b for b in self.world.objects("button") if (b.tile, b.wall) == (thing.tile, thing.wall)]

    def _button(self, name):
        """Describe a button for a player who stands facing it."""
        button = self.world.object(name)
        if sum(b.colour == button.colour for b in self._panel(button)) == 1:
            return f"the {button.colour} button {self.random.choice(['in front of you', 'straight ahead'])}"
        slot = {"centre": "middle", "left": "left-hand", "right": "right-hand"}.get(button.slot, button.slot)
        return f"the {slot} {button.colour} button in front of you"

    def _cautions(self, walk):
        world = self.world
        alarms = {a.tile: world.is_armed(a) for a in world.objects("alarm_tile")}
        said = [self._say("safe")] if any(tile_of(a.after) in alarms for a in walk) else []
        here = world.at(walk[-1].after) if walk else None
        if here and here.can_step() and alarms.get(neighbour(here.tile, here.orientation.name)):
            said.append(self._say("beyond"))
        elif world.can_step() and alarms.get(neighbour(world.tile, world.orientation.name)):
            said.append(self._say("danger"))
        return said
