"""A complete system. Try it with `give play --system examples/simple.py:Simple --world classic`."""

from give import NlgSystem

WORDS = {"forward": "Step forward.", "left": "Turn left.", "right": "Turn right.", "take": "Take the trophy!"}


class Simple(NlgSystem):
    last_said = None

    async def handle_status_information(self, position, orientation, visible_objects):
        plan = await self.plan(allow_backward=False)
        if plan and plan[0] != self.last_said:
            self.last_said = plan[0]
            await self.say(plan[0])

    async def handle_did_not_understand(self):
        if self.last_said:
            await self.say(self.last_said, "Use the arrow keys to move, and click to press. ")

    async def say(self, action, hint=""):
        if action.kind == "press":
            button = self.world.object(action.target)
            await self.send(f"{hint}Press the {button.colour} button ({button.slot}).", refers_to=button.id)
        else:
            await self.send(hint + WORDS[action.kind])
