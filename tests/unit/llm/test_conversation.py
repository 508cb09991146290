import asyncio

import msgspec

from give._episode import Arrival, Episode
from give.llm import llm_system
from give.testing import Game, load_world
from give_schemas import hunt
from give_schemas.worker import Begin
from tests.support.llm import model_server


async def test_the_model_gets_the_conversation_and_is_asked_to_answer_once():
    async with (
        model_server() as server,
        Game(llm_system("hunt", server.client()), options=hunt.HuntOptions(talk=True)) as game,
    ):
        await game.say('this "one"?', confidence=0.5)
        await game.ask_for_help()
    silent, asked, later = (note.data["message"] for note in game.notes)
    lines = f'- You: "{game.instructions[0].text}"\n- Player (speech, confidence 0.50): "this \\"one\\"?"'
    assert "conversation" not in silent
    assert f"{lines}\nThe next thing to use is the blue button" in asked
    assert lines in later
    assert "Answer the player" not in later


async def test_what_is_said_while_the_model_writes_is_answered_next():
    questions, answers = asyncio.Queue(), asyncio.Queue()

    async def answer(message):
        questions.put_nowait(message)
        return await answers.get()

    world = load_world("classic")
    view = msgspec.Raw(msgspec.json.encode(hunt.SystemView(world, world.start)))
    async with model_server(answer) as server, asyncio.timeout(30):
        begin = Begin("e", "hunt", 1, 0, 0, "real", view)
        episode = Episode(llm_system("hunt", server.client()), begin, lambda _: None)
        running = asyncio.create_task(episode.run())
        await questions.get()
        episode.deliver(Arrival(2, 0, hunt.Said("where?"), 0))
        answers.put_nowait("Turn left.")
        second = await questions.get()
        answers.put_nowait("Behind you.")
        episode.end("cancelled")
        await running
    assert 'Player: "where?"' in second
    assert "Answer the player" in second
