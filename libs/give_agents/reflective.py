"""A dialog baseline without a goal: it turns what it is told into a question, in the manner of ELIZA."""

import re

from give import DialogSystem, Goodbye

RULES = (
    (r"\bi (?:feel|am feeling) (.+)", ("What makes you feel {}?", "Do you often feel {}?")),
    (r"\bi (?:want|need|would like) (.+)", ("Why do you want {}?", "How long have you wanted {}?")),
    (r"\bi (?:like|love|enjoy) (.+)", ("Why do you like {}?", "Have you always liked {}?")),
    (r"\bi (?:hate|dislike|do not like) (.+)", ("Why do you dislike {}?", "Have you always disliked {}?")),
    (r"\bi cannot (.+)", ("What would change if you could {}?", "Have you tried to {}?")),
    (r"\bi (?:think|believe) (?:that )?(.+)", ("What makes you think that {}?", "Are you sure that {}?")),
    (r"\bi am (.+)", ("How do you feel about being {}?", "How long have you been {}?")),
    (r"\bi (\w+ .+)", ("So you {}. How is that for you?", "You say that you {}. Tell me more.")),
    (r"\bmy (\w+)", ("Tell me more about your {}.", "What else comes to mind about your {}?")),
    (r"^(?:hello|hi|hey)\b", ("Hello! How has your day been?",)),
    (r"\bbecause\b", ("Is that the only reason?", "That makes sense. What follows from it?")),
    (r"^(?:what|why|how|who|where|are you|do you|can you)\b", ("What do you think?", "Why do you ask?")),
    (r"^(?:yes|no|maybe)\b", ("What makes you say so?", "Can you give me an example?")),
)
PROMPTS = ("Please go on.", "How do you feel about that?", "Can you tell me more?", "What else is new?")
SURE = 0.5

_FULL = {"i'm": "i am", "you're": "you are", "don't": "do not", "can't": "cannot", "i'd": "i would"}
_SWAPS = {
    "i am": "you are",
    "i was": "you were",
    "you are": "I am",
    "i": "you",
    "i've": "you've",
    "i'll": "you'll",
    "me": "you",
    "my": "your",
    "mine": "yours",
    "myself": "yourself",
    "you": "me",
    "your": "my",
}
_GOODBYE = re.compile(r"(?:ok(?:ay)?\W+|thanks\W+)?(?:good ?bye|bye)\W*")


def _swap(text: str, table: dict[str, str]) -> str:
    return re.sub(rf"\b(?:{'|'.join(table)})(?![\w'])", lambda found: table[found[0]], text)


class Reflective(DialogSystem):
    """Knows English only, and returns to earlier topics when it has nothing to go on."""

    def __init__(self) -> None:
        self.topics: list[str] = []

    async def opening(self) -> str:
        return "Hello! I am here to listen. What is on your mind today?"

    async def respond(self, text: str, confidence: float | None) -> str | Goodbye:
        text = _swap(text.lower().replace("\u2019", "'"), _FULL)
        if _GOODBYE.fullmatch(text) or not self.turns_left:
            return Goodbye("Thank you for talking with me. Goodbye!")
        if confidence is not None and confidence < SURE:
            return "Sorry, I did not catch that. Could you say it again?"
        reply = self._reflect(text) or self._prompt()
        self.topics += re.findall(r"\bmy (\w+)", text)
        return reply

    def _reflect(self, text: str) -> str | None:
        clauses = [clause.strip() for clause in re.split(r"[.,;!?\n]| but ", text)]
        for pattern, replies in RULES:
            for clause in clauses:
                if found := re.search(pattern, clause):
                    parts = [_swap(part, _SWAPS) for part in found.groups()]
                    return self._freshest([reply.format(*parts) for reply in replies])
        return None

    def _prompt(self) -> str:
        if self.topics:
            return f"Earlier you mentioned your {self.topics.pop(0)}. Can you say more about that?"
        return self._freshest(list(PROMPTS))

    def _freshest(self, replies: list[str]) -> str:
        self.random.shuffle(replies)
        return min(replies, key=[line.text for line in self.history].count)
