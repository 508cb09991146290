import pytest

from give import HuntOptions, NlgSystem, World
from give.geometry import pose_at
from give.testing import Game
from give_agents.landmark import Landmark
from give_agents.landmark.answers import NO, YES, answer
from give_agents.landmark.questions import Question, understand
from give_agents.landmark.routes import Stance, routes_to
from give_agents.players import Careful
from tests.unit.baselines.worlds import crowded, one_room

TALK = HuntOptions(talk=True)
BLUE = ((2, 4), "north", "blue")
PHRASINGS = {
    Question("this_one"): "this one?|THIS 1|is it this one|That one?|here?|is this the right button?|this?"
    "|should I press this|do you mean this one right here|is that it?|press it again?",
    Question("this_one", "red"): "the red one?|red?|this red button",
    Question("this_one", "blue", "left"): "the left blue one?|the blue button on the left?",
    Question("this_one", place="right"): "the one on the right?|the right-hand button",
    Question("which"): "which one?|wich|Which button do you mean|what colour?|red or blue?|the right one?"
    "|what do I press|the one next to the lamp?",
    Question("where"): "where?|Where's the button|which way|I can’t see it|where do I go now|left or right?",
    Question("where", about="trophy"): "where is the safe?",
    Question("again"): "again|Say that again please|repeat|what?|??|pardon|sorry?|can you repeat that",
    Question("this_way"): "this way?|straight on?|am I going the right way",
    Question("this_way", turn=-1): "left?|should I turn left",
    Question("lost"): "I don't understand|help|I'm lost|how do I press it",
    Question("next"): "what now?|ok|done|what do I do",
    Question("safe"): "is it safe?|can I step on that",
    Question("unknown"): "lovely weather|どれ|<b>|this game is boring",
}


def test_the_usual_ways_to_ask_are_understood():
    expected = {text: question for question, texts in PHRASINGS.items() for text in texts.split("|")}
    assert {text: understand(text) for text in expected} == expected


def test_in_front_of_any_buttons_yes_is_said_of_the_target_alone_and_no_never_is():
    start, verdicts = World(crowded(0)), set()
    for target in start.layout.buttons.values():
        routes = routes_to(start.layout, ("d1", "d2"), (), Stance(target.tile, target.wall))
        for tile, side in {(b.tile, b.wall) for b in start.layout.buttons.values()}:
            group = list(start.layout.buttons_on(tile, side))
            text = answer(Question("this_one"), start.at(pose_at(tile, side)), routes, target.id).text
            assert (text == YES, text == NO) == (group == [target], target not in group)
            verdicts.add(text)
    assert len(verdicts) == 3


@pytest.mark.parametrize("movement", ["grid", "free"])
@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("this one?", "Yes, that's it."),
        ("the red one?", "No, not that one."),
        ("where?", "We're heading for a blue button straight ahead."),
        ("where's the lamp", "There is a lamp on your left."),
        ("this way?", "Yes."),
        ("turn left?", "No, not that way."),
        ("again", "Once more: Go to the blue button and press it."),
        ("do you like cats", "Sorry, I only understand short questions"),
    ],
)
async def test_an_answer_comes_with_an_instruction_that_wins(movement, question, opening):
    world = one_room(BLUE, ((0, 4), "north", "red"), landmarks=[("lamp", (0, 0), "west")])
    async with Game(Landmark, world, options=HuntOptions(movement, talk=True)) as game:
        await game.say(question)
        first = game.instruction
        await game.say(question)
        assert first.startswith(opening)
        assert game.instruction != first
        assert (await game.play(Careful), game.unparsed) == ("won", [])


async def test_twins_are_told_apart_at_the_wall():
    world = one_room((*BLUE, "left"), (*BLUE, "right"), start=(2, 4))
    async with Game(Landmark, world, options=TALK) as game:
        for question, reply in {
            "which one?": "Push the blue one on the left.",
            "the left one?": YES,
            "the one on the right?": NO,
            "the blue one?": "left",
        }.items():
            await game.say(question)
            assert reply in game.instruction
        assert YES not in game.instruction


class Vague(NlgSystem):
    reply = "Press the leftmost blue button."

    async def connection_established(self):
        self.heard, self.pressed = [], []
        await self.send("Press the blue button.")

    async def handle_utterance(self, utterance):
        self.heard.append((utterance, utterance.spoken, utterance.confidence))
        if self.reply:
            await self.send(self.reply.format(len(self.heard) * "!"))

    async def handle_action(self, action, updates):
        self.pressed.append(action.target)


async def test_a_system_gets_the_text_and_how_it_was_said():
    async with Game(Vague, options=TALK) as game:
        await game.say("here?")
        await game.say("there?", confidence=0.4)
        assert game.system.heard == [("here?", False, None), ("there?", True, 0.4)]


@pytest.mark.parametrize(
    ("talk", "reply", "questions", "pressed"),
    [
        (True, Vague.reply, 1, {"b1"}),
        (False, Vague.reply, 0, set()),
        (True, "", 1, set()),
        (True, "The blue button{}", 2, set()),
    ],
)
async def test_a_player_asks_and_does_not_guess(talk, reply, questions, pressed):
    system, found = type("System", (Vague,), {"reply": reply}), set()
    for seed in range(8):
        world = one_room(BLUE, ((3, 4), "north", "blue"))
        async with Game(system, world, seed=seed, options=HuntOptions(talk=talk)) as game:
            await game.play(Careful, seconds=14)
            assert [text for text, *_ in game.system.heard] == ["Which one?"] * questions
            found.update(game.system.pressed[:1])
    assert found == pressed
