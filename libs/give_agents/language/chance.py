"""What a system earns without learning anything."""

from give import LanguageSystem, Turn
from give_agents.language.lexicon import words_of


class Silent(LanguageSystem):
    async def respond(self, turn: Turn) -> str:
        return ""


class RandomWord(LanguageSystem):
    """Answers a question with any one of the words that it has heard."""

    def __init__(self) -> None:
        self.heard: set[str] = set()

    async def respond(self, turn: Turn) -> str:
        self.heard.update(word for phrase in turn.phrases for word in words_of(phrase))
        return self.random.choice(sorted(self.heard)) if turn.question else ""
