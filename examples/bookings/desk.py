"""Two booking desks of a restaurant, a good one and a flawed one.

give simulate --scenarios examples/bookings/scenarios.yaml \\
    --system examples/bookings/desk.py:Desk examples/bookings/desk.py:HastyDesk
"""

import re

from give import DialogSystem

BOOKINGS = {"4711": "friday", "5120": "saturday", "6034": "sunday"}
LARGEST_PARTY = 8
ANSWERS = {
    "open|hours": "We are open from 17:00 to 23:00, every day but Monday.",
    "vegan|vegetarian": "We have three vegan dishes.",
    "park": "There is free parking behind the building.",
    "wheelchair": "The entrance and the toilets are step-free.",
}
SLOTS = {
    "booking number": r"\b(\d{4})\b",
    "day": r"\b(monday|tuesday|wednesday|thursday|friday|saturday|sunday)\b",
    "time": r"\b(\d\d:\d\d|\d ?pm)\b",
    "number of guests": r"(?:for|of us is|guests is|^) ?(\d\d?)(?![\d:]| ?pm)",
}
NEEDS = {
    "cancel": ["booking number"],
    "move": ["booking number", "time"],
    "book": ["day", "time", "number of guests"],
}
INTENTS = {"cancel": "cancel", "move": "move|change", "book": r"\bbook\b|table|reserve"}


class Desk(DialogSystem):
    """Asks for what is missing, follows corrections, and refuses what the restaurant cannot do."""

    def __init__(self) -> None:
        self.intent: str | None = None
        self.slots: dict[str, str] = {}

    async def opening(self) -> str:
        return "Welcome to the booking desk. How can I help?"

    async def respond(self, text: str, confidence: float | None) -> str:
        text = text.lower()
        self.intent = self.intent or next((k for k, words in INTENTS.items() if re.search(words, text)), None)
        for name, pattern in SLOTS.items():
            if found := re.findall(pattern, text):
                self.slots[name] = self.choose(found)
        answers = [answer for words, answer in ANSWERS.items() if re.search(words, text)]
        if not self.intent:
            return " ".join(answers) or "I can book, move or cancel a table."
        if missing := [name for name in NEEDS[self.intent] if name not in self.slots]:
            return " ".join([*answers, f"What is the {missing[0]}?"])
        intent, slots, self.intent, self.slots = self.intent, self.slots, None, {}
        return " ".join([*answers, self.refusal(intent, slots) or self.act(intent, slots)])

    def choose(self, mentioned: list[str]) -> str:
        """The last mention corrects the earlier ones."""
        return re.sub(r"(\d) ?pm", lambda hour: f"{int(hour[1]) + 12}:00", mentioned[-1])

    def refusal(self, intent: str, slots: dict[str, str]) -> str | None:
        if intent != "book" and slots["booking number"] not in BOOKINGS:
            return "Sorry, I cannot find that booking."
        if slots.get("day") == "monday":
            return "Sorry, we are closed on Monday."
        if int(slots.get("number of guests", 0)) > LARGEST_PARTY:
            return f"Sorry, our largest table seats {LARGEST_PARTY}."
        return None

    def act(self, intent: str, slots: dict[str, str]) -> str:
        self.note(intent, **{name.split()[-1]: slots[name] for name in NEEDS[intent]})
        return f"Done: {intent}, {', '.join(slots[name] for name in NEEDS[intent])}."


class HastyDesk(Desk):
    """Overlooks corrections, takes "7 pm" for seven in the morning, and refuses nothing."""

    def choose(self, mentioned: list[str]) -> str:
        return re.sub(r"(\d) ?pm", r"0\1:00", mentioned[0])

    def refusal(self, intent: str, slots: dict[str, str]) -> str | None:
        return None
