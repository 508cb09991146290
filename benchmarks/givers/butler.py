"""A formal guide who gives a stretch at a time, with reasons. Model-written from the task's description."""

from itertools import groupby

from give import NlgSystem
from give.geometry import neighbour, opposite, pose_at, side_of, tile_of

NUMBERS = ["no", "a single", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]
WORDS = {
    "hello": "Good day. Allow me to conduct you to the trophy.|Welcome. I shall be your guide to the trophy.",
    "good": "Very good.|Thank you.|Just so.|Excellent.|",
    "astray": "I beg your pardon, that is not the way.|Forgive me, we have strayed.|Not that way, I fear.",
    "slip": "That press was not called for, I am afraid.|Pardon me, I had not asked for that press.",
    "reset": "The combination must now be entered afresh.|We must begin the combination again.",
    "pressed": "Splendid.|Much obliged.|Admirably done.|Thank you, that is done.",
    "help": "Certainly.|But of course.|My apologies; allow me to be plainer.",
    "please": "Please {}.|Kindly {}.|Would you please {}?|If you would, {}.|Be so good as to {}.",
    "turn": "turn {}|turn to your {}|turn to the {}",
    "about": "turn around|turn to face the opposite way|turn about",
    "walk": "proceed {}|walk {}|go forward {}|advance {}",
    "next": "We require a {} button, which {}.|Our next errand is a {} button; it {}.",
    "why": "It {}.|You will find that it {}.|This one {}.",
    "prize": "It remains only to collect the trophy.|The trophy now awaits you.",
    "take": "take the trophy from the safe before you|help yourself to the trophy in the safe",
    "danger": "Do avoid the alarm tile {}; it is armed.|I must warn you of an armed alarm tile {}.",
    "safe": "The alarm tile on your way is disarmed.|You may cross the alarm tile quite safely.",
    "won": "My congratulations. It has been a pleasure.|The trophy is yours. Most handsomely done.",
    "stuck": "I regret that the trophy can no longer be had.|Alas, there is now no way to the trophy.",
}
PLACES = {"centre": "in the middle", "left": "on the left", "right": "on the right"}


class Butler(NlgSystem):
    """Describes up to two straight walks at once, and each button on arrival."""

    async def connection_established(self):
        self.poses, self.target, self.remaining, self.progress = [], None, 0, self.world.code_progress
        await self._direct(self._say("hello"))

    async def handle_move_turn_action(self, direction):
        remaining = len(await self.plan(allow_backward=False))
        closer, self.remaining = remaining < self.remaining, remaining
        if not closer:
            await self._direct(self._say("astray"), walks=1)
        elif self.world.pose not in self.poses:
            await self._direct(self._say("good"))

    async def handle_action(self, action, updates):
        if action.kind == "take":
            await self.send(self._say("won"))
        elif not any(effect.kind == "alarm" for effect in self.world.effects(action.target)):
            useful = len(await self.plan(allow_backward=False)) < self.remaining
            said = [self._say("pressed" if useful else "slip")]
            if ("open", "safe") in updates.added:
                said.append("The safe is unlocked.")
            elif self.world.code_progress < self.progress and not self.world.is_open("safe"):
                said.append(self._say("reset"))
            self.progress, self.target = self.world.code_progress, None
            await self._direct(*said, again=action.target)

    async def handle_did_not_understand(self):
        self.target = None
        await self._direct(self._say("help"), walks=1)

    def _say(self, kind, *values):
        return self.random.choice(WORDS[kind].split("|")).format(*values)

    async def _direct(self, *opening, walks=2, again=None):
        """Give the next stretch, of at most `walks` straight walks, or ask for the press."""
        world, plan = self.world, await self.plan(allow_backward=False)
        self.remaining, self.poses, said = len(plan), [], list(opening)
        if not plan:
            if not world.situation.trophy_taken:
                await self.send(self._say("stuck"))
            return
        goal = next(action for action in plan if action.target)
        thing, route = world.object(goal.target), plan[: plan.index(goal)]
        if route:
            if thing.id != self.target:
                purpose = thing.colour and self._say("next", thing.colour, self._purpose(thing))
                said.append(purpose or self._say("prize"))
            said += self._stretch(route, walks)
        elif goal.kind == "take":
            said.append(self._say("please", self._say("take")))
        else:
            press = f"press {self._button(thing)}" + (" once again" if again == thing.id else "")
            said += [self._say("please", press), self._say("why", self._purpose(thing))]
        self.target = thing.id
        await self.send(" ".join(filter(None, said)), refers_to=None if route else thing.id)

    def _stretch(self, route, walks):
        """The sentences for the start of a route. Remembers the poses to be passed in silence."""
        world, clauses, done, phrases = self.world, [], [], []
        alarms = {a.tile: world.is_armed(a) for a in world.objects("alarm_tile")}
        warning = self._warning(world, alarms, "that you are now facing")
        for kind, group in groupby(route, lambda action: action.kind):
            run = list(group)
            if not walks and len(done) + len(run) < len(route):
                break
            done += run
            if kind == "forward":
                clauses.append(" and ".join([*phrases, self._walk(run)]))
                phrases, walks = [], walks - 1
                if beyond := self._warning(world.at(run[-1].after), alarms, "just beyond that point"):
                    warning = f"{warning} {beyond}".strip()
                    break
            elif len(run) == 2:
                phrases.append(self._say("about"))
                self.poses.append(pose_at(tile_of(run[0].after), opposite(side_of(run[0].after.heading))))
            else:
                phrases.append(self._say("turn", kind))
        self.poses += [action.after for action in done[:-1]]
        clauses += [f"{phrase} to face the wall" for phrase in phrases]
        said = [self._say("please", clauses[0])]
        said += [f"{link} {clause}." for link, clause in zip(("Then", "Lastly,"), clauses[1:], strict=False)]
        crosses = any(a.kind == "forward" and tile_of(a.after) in alarms for a in done)
        return [*said, self._say("safe") if crosses else "", warning]

    def _warning(self, world, alarms, where):
        armed = world.can_step() and alarms.get(neighbour(world.tile, world.orientation.name))
        return self._say("danger", where) if armed else ""

    def _walk(self, run):
        """A straight walk, with the best landmark on it."""
        start, end, count = self.world.at(run[0].before), self.world.at(run[-1].after), len(run)
        text = self._say(
            "walk", f"{NUMBERS[count] if count < len(NUMBERS) else count} pace{'s' * (count > 1)}"
        )
        furniture = {thing.tile: thing.kind for thing in start.objects("landmark")}
        passed = [furniture[tile] for action in run[:-1] if (tile := tile_of(action.after)) in furniture]
        if end.tile in furniture:
            return f"{text}, as far as the {furniture[end.tile]}"
        if end.room != start.room:
            return f"{text}, through the doorway"
        if passed:
            return f"{text}, past the {passed[-1]}"
        edge = end.room_at(neighbour(end.tile, end.orientation.name)) is None
        return f"{text}, up to the wall" if edge else text

    def _button(self, button):
        """Describe a button for a player who stands facing it."""
        world = self.world
        twins = [b for b in world.objects("button", colour=button.colour) if b.tile == button.tile]
        if sum(b.wall == button.wall for b in twins) > 1:
            place = PLACES.get(button.slot, f"at the {button.slot.replace('-', ' ')}")
            return f"the {button.colour} button {place} of the group before you"
        beside = [f", by the {m.kind}" for m in world.objects("landmark") if m.tile == button.tile]
        return f"the {button.colour} button directly before you{''.join(beside[:1])}"

    def _purpose(self, button):
        """What pressing the button will do, as the rest of a sentence."""
        world, reasons, step = self.world, [], self.world.code_progress
        for effect in world.effects(button):
            kind = world.object(effect.target).kind
            if kind == "door":
                opens = effect.kind == "open" or (
                    effect.kind == "toggle" and not world.is_open(effect.target)
                )
                reasons.append("opens a door" if opens else "closes a door")
            elif kind == "alarm_tile":
                arms = effect.kind == "arm" or (effect.kind == "toggle" and not world.is_armed(effect.target))
                reasons.append("arms an alarm tile" if arms else "disarms an alarm tile")
            else:
                reasons.append("moves aside the picture that hides the safe")
        if not world.is_open("safe") and world.code[step] == button.id:
            place = "last" if step + 1 == len(world.code) else [*ORDINALS, "next"][min(step, len(ORDINALS))]
            reasons.append(f"enters the {place} part of the safe's combination")
        return " and ".join(dict.fromkeys(reasons)) or "clears the safe's combination"
