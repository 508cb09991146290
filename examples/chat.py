"""A complete dialog system. Run it with `give worker examples/chat.py:Waiter --name waiter`."""

from give import DialogSystem, Goodbye

MENU = ("soup", "salad", "pasta")


class Waiter(DialogSystem):
    dish = None

    async def opening(self):
        return "Good evening. Would you like soup, salad or pasta?"

    async def respond(self, text, confidence):
        if confidence is not None and confidence < 0.5:
            return "Sorry, it is loud in here. Could you say that again?"
        if self.dish and "yes" in text.lower():
            self.note("ordered", dish=self.dish)
            return Goodbye(f"One {self.dish}, coming up.")
        self.dish = next((dish for dish in MENU if dish in text.lower()), None)
        return f"The {self.dish}, is that right?" if self.dish else "We have soup, salad and pasta."
