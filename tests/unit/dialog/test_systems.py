import pkgutil
import runpy

import pytest

from give import DialogSystem, Goodbye
from give.testing import Chat
from give_agents import BASELINES
from give_tasks.dialog.summary import count_words
from tests.support.platform import ROOT

Wordgame, Reflective = (pkgutil.resolve_name(BASELINES[name]) for name in ("wordgame", "reflective"))


async def test_the_example_takes_an_order():
    async with Chat(runpy.run_path(str(ROOT / "examples/chat.py"))["Waiter"]) as chat:
        assert "again" in await chat.say("soup", confidence=0.2)
        assert await chat.say("Pasta, please") == "The pasta, is that right?"
        assert await chat.say("Yes") == "One pasta, coming up."
        assert (chat.outcome, chat.notes[0].data) == ("completed", {"dish": "pasta"})


async def test_a_system_may_end_at_its_opening():
    class Shut(DialogSystem):
        async def opening(self):
            return Goodbye("We are shut.")

    async with Chat(Shut) as chat:
        assert (chat.reply, chat.outcome) == ("We are shut.", "completed")


async def test_a_system_that_is_too_slow_has_failed():
    class Slow(DialogSystem):
        async def respond(self, text, confidence):
            await self.sleep(float(text))
            return f"{len(self.history)} lines, {self.turns_left} left"

    async with Chat(Slow, reply_seconds=10, max_turns=5) as chat:
        assert await chat.say("9") == "1 lines, 4 left"
        assert await chat.say("11") == ""
        assert (chat.outcome, chat.now) == ("system_failed", 19)


async def test_a_forgotten_return_is_named():
    class Forgetful(DialogSystem):
        async def respond(self, text, confidence):
            pass

    async with Chat(Forgetful) as chat:
        with pytest.raises(TypeError, match=r"Forgetful\.respond must return a string"):
            await chat.say("Hi")


async def test_the_word_game_gives_hints_and_keeps_the_score():
    async with Chat(Wordgame) as chat:
        assert "misheard" in await chat.say("zebra", confidence=0.1)
        assert (await chat.say("zebra")).startswith("No, try again.")
        assert (await chat.say("A hint?")).startswith("Here is a hint.")
        assert (await chat.say("skip")).startswith("The word was")
        while not chat.outcome:
            assert (await chat.say(f"Is it {chat.system.word.upper()}?")).startswith("Yes")
        assert "4 out of 5" in chat.reply


async def test_the_listener_reflects_and_remembers():
    async with Chat(Reflective) as chat:
        assert "worried about your exam?" in await chat.say("Well, I'm worried about my exam.")
        assert "your exam" in await chat.say("天気 {0}")
        await chat.say("Bye!")
        assert chat.outcome == "completed"


@pytest.mark.parametrize(("text", "words"), [("Don't go - yet!", 3), ("你好。 ok", 3), ("नमस्ते दुनिया", 2)])
def test_words_are_counted_in_any_script(text, words):
    assert count_words(text) == words
