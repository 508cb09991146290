"""A chatty guide that sounds like a friend on the phone. Model-written from the task's description."""

from itertools import takewhile

import give
from give.geometry import neighbour, side_of, tile_of

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SLOTS = {"centre": "in the middle", "left": "on the left", "right": "on the right"}
NEWS = {
    ("open", "safe"): "Yes! The safe's open!|You cracked the safe!|That's the safe unlocked!",
    ("aside", "picture"): "Ooh, that slid the picture off the safe.|Ha, you've uncovered the safe!",
    ("open", "door"): "Nice, that opened a door.|There, you got a door open.|Great, a door just opened.",
    ("disarmed", "alarm_tile"): "Phew, that switched off an alarm tile.|Good, that's one alarm down.",
}


class Friend(give.NlgSystem):
    """Gives one straight stretch or one press at a time, and speaks up when the player strays."""

    async def connection_established(self):
        self._last, self._spoke, self._remaining = {}, self.now, 0
        self._goal, self._about, self._pressed = None, False, None
        await self._guide(self._pick("Hey, it's me! Let's get you that trophy.|Hi! I've got the map here."))

    async def handle_move_turn_action(self, direction):
        plan = await self.plan(allow_backward=False)
        before, self._remaining = self._remaining, len(plan)
        about, self._about, self._pressed = self._about, False, None
        turned = direction in ("left", "right")
        if not plan:
            return
        turns, steps, then = self._leg(plan)
        if len(plan) >= before:
            if turned:
                oops = "Oops, not that way.|No, you're facing the wrong way.|Hang on, wrong direction."
            else:
                oops = "Whoa, hold on.|Wait, that's not where I meant.|Ah, you're a bit off track."
            await self._guide(self._pick(oops))
        elif about and turned:
            return  # Halfway through turning round, which works in either direction.
        elif then.before != self._goal or not steps or (turns and not turned):
            await self._guide(self._pick("Okay.|Good.|Perfect.|That's it.|You're doing great.|Lovely.||"))
        elif turned and not turns and len(steps) > 2:
            await self._guide(self._pick("Yep, that way.|That's the way.|There you go."))
        elif not turned and len(steps) == 1 and self._stretch > 3:
            more = self._pick("Just one more step.|Nearly there, one more step.|One more step, then stop.")
            await self._say(more, self._warning(then.before))

    async def handle_action(self, action, updates):
        if action.kind == "take":
            await self._say(self._pick("You got it! I knew you would!|That's the trophy! We did it!"))
            return
        self._pressed = action.target
        plan = await self.plan(allow_backward=False)
        changes = {(f[0], self.world.object(f[1]).kind) for f in updates.added if f[0] != "code_progress"}
        if plan and len(plan) < self._remaining:
            code = "Good, that's part of the safe's code.|That's the one!|Yes, that was it, well done."
            lead = next((news for change, news in NEWS.items() if change in changes), code)
        elif ("code_progress", 0) in updates.added:
            lead = "Ah, that one reset the code. We'll redo it.|Oops, we have to start the code over."
        else:
            lead = "Oh, we didn't need that one.|Hmm, that's not the one I meant.|Oops, wrong button."
        await self._guide(self._pick(lead))

    async def handle_did_not_understand(self):
        lead = "Sorry, let me try that again.|No worries, here's the idea.|My fault, I'll spell it out."
        await self._guide(self._pick(lead), plain=True)

    async def handle_utterance(self, utterance):
        await self._guide(self._pick("Here's what I can tell you.|Okay, so here's where we are."), plain=True)

    async def handle_status_information(self, position, orientation, visible_objects):
        if self.now - self._spoke > 15 and await self.plan(allow_backward=False):
            await self._guide(self._pick("You still there?|Take your time.|Still with me?"))

    def _pick(self, wordings):
        """One of the wordings between the bars, but not the one chosen last time."""
        options = [w for w in wordings.split("|") if w != self._last.get(wordings)]
        self._last[wordings] = self.random.choice(options)
        return self._last[wordings]

    async def _say(self, *parts, target=None):
        self._spoke = self.now
        await self.send(" ".join(p[0].upper() + p[1:] for p in parts if p), refers_to=target)

    @staticmethod
    def _leg(plan):
        """The plan's first turns, the steps that follow them, and the action after those."""
        turns = list(takewhile(lambda a: a.kind in ("left", "right"), plan))
        steps = list(takewhile(lambda a: a.kind == "forward", plan[len(turns) :]))
        return turns, steps, plan[len(turns) + len(steps)]

    async def _guide(self, lead, plain=False):
        plan = await self.plan(allow_backward=False)
        if not plan:
            await self._say(self._pick("Oh no, we can't win from here.|Sorry, there's no way to win now."))
            return
        turns, steps, then = self._leg(plan)
        self._remaining, self._goal = len(plan), then.before
        self._about, self._stretch = len(turns) == 2, len(steps)
        if not turns and not steps:
            await self._say(lead, self._use(then, plain), target=then.target)
            return
        if self._about:
            turn = "turn around|turn to face the other way|spin round so you're facing the opposite way"
            turn = "turn left twice" if plain else self._pick(turn)
        elif turns:
            turn = (
                "turn {} once" if plain else self._pick("turn {}|turn to your {}|now turn {}|make a {} turn")
            )
            turn = turn.format(turns[0].kind)
        if not steps:
            what = "trophy" if then.kind == "take" else "button we want"
            why = self._pick("and you'll be facing the {}|and you'll see the {}|so you're looking at the {}")
            text = f"{turn}, {why.format(what)}."
        else:
            count = len(steps)
            far = f"{NUMBERS[count] if count < len(NUMBERS) else count} step{'s' * (count > 1)}"
            walk = "go forward {}|walk {} straight ahead|take {} forward|head straight on for {}"
            text = self._pick(walk).format(far) + self._place(steps, then)
            if turns:
                text = turn + self._pick(" and |, then |, and then ") + text
            text = self._pick("{}.|{}.|{}.|{}, okay?|{}, and I'll tell you what's next.").format(text)
        warning = self._warning(self.world.pose, "The tile you're facing") if turns else ""
        await self._say(lead, warning, text, self._warning(then.before) if steps else "")

    def _place(self, steps, then):
        """Something by which to recognise the end of a walk."""
        end = tile_of(then.before)
        for thing in self.world.objects("landmark"):
            if thing.tile == end:
                return self._pick(", up to the {}|, until you're by the {}").format(thing.kind)
        crossings = [{tile_of(a.before), tile_of(a.after)} for a in steps]
        if any({d.tile, neighbour(d.tile, d.wall)} in crossings for d in self.world.objects("door")):
            return self._pick(", through the doorway|, which takes you through the open door")
        if not self.world.at(then.before).can_step():
            return self._pick(", as far as you can go|, until you can't go any further|")
        return ""

    def _warning(self, pose, which="The tile after that"):
        """A caution if one more step from this pose would sound the alarm."""
        ahead = neighbour(tile_of(pose), side_of(pose.heading))
        armed = any(a.tile == ahead and self.world.is_armed(a) for a in self.world.objects("alarm_tile"))
        if not armed or not self.world.at(pose).can_step():
            return ""
        return which + self._pick(" is alarmed, so stay off it!| sets off the alarm, so don't step on it!")

    def _use(self, action, plain):
        """What to do with the button or the trophy on the wall that the player faces."""
        if action.kind == "take":
            take = "There's the trophy, grab it!|Go on, take the trophy!|See the trophy? It's yours, take it!"
            return "Click on the trophy in the safe to take it." if plain else self._pick(take)
        button = self.world.object(action.target)
        if button.id == self._pressed and not plain:
            return self._pick("Now press it again.|Hit that same button once more.|Give it one more push.")
        group = [b for b in self.world.objects("button") if (b.tile, b.wall) == (button.tile, button.wall)]
        name = f"the {button.colour} button"
        if sum(b.colour == button.colour for b in group) > 1 or (plain and len(group) > 1):
            slot = SLOTS.get(button.slot, f"at the {button.slot.replace('-', ' ')}")
            name += f" {slot} of the {'pair' if len(group) == 2 else 'group'}"
        name += self._pick(" in front of you| straight in front of you| that you're facing")
        if plain:
            return f"Stay where you are and click on {name}."
        press = "Press {}.|See {}? Press it.|Go ahead and hit {}.|Give {} a push.|Can you press {}?"
        return self._pick(press).format(name)
