import asyncio
import base64
import json
import re

import msgspec
import pytest

from give._episode import Arrival, Episode
from give.llm import LlmError, llm_system
from give.players import FRAME_SIZE, as_png
from give.testing import Chat, Game, load_world
from give_agents.players import Careful
from give_agents.players.llm import LlmPlayer, read_moves
from give_schemas import hunt
from give_schemas.errors import UserError
from give_schemas.worker import Begin
from give_tasks.hunt.pixels import render
from tests.support.llm import CHAT, completion, model_server


def obey(message):
    """What a perfect model would make of the player's message, when `parrot` guides."""
    moves = message.rpartition("Instruction: ")[2].replace("then ", "").replace("turn around", "left, left")
    moves = re.sub(r"walk (\d+) steps? forward", r"forward \1", moves).replace("turn ", "")
    if wanted := re.search(r"press the (?:(\S+) )?(\w+) button", moves):
        slot = (wanted[1] or r"\S+( \S+)?").replace("middle", "centre").replace("_", " ")
        found = re.search(rf"button (\d+): {wanted[2]}, {slot} of its panel, within reach", message)
        moves = moves.replace(wanted[0], f"press {found[1]}" if found else "wait")
    return moves.replace("take the trophy", "take")


def player_of(server):
    return type("Player", (LlmPlayer,), {"client": server.client()})


async def test_the_words_alone_are_enough_to_win_and_every_answer_is_logged():
    async with model_server() as server, Game(llm_system("hunt", server.client())) as game:
        assert await game.play(Careful) == "won"
    assert len(game.notes) == len(game.instructions) == len(server.requests)
    assert {(n.data["llm"], n.data["prompt_tokens"]) for n in game.notes} == {("used", 70)}
    assert all(note.data["latency_seconds"] >= 0 for note in game.notes)
    assert any("The player sees:\n- " in note.data["message"] for note in game.notes)


async def test_an_answer_that_the_player_has_outrun_is_dropped():
    questions, answers, outputs = asyncio.Queue(), asyncio.Queue(), asyncio.Queue()

    async def answer(message):
        questions.put_nowait(message)
        return await answers.get()

    world = load_world("classic")
    view = msgspec.Raw(msgspec.json.encode(hunt.SystemView(world, world.start)))
    async with model_server(answer) as server:
        begin = Begin("e", "hunt", 1, 0, 0, "real", view)
        episode = Episode(llm_system("hunt", server.client()), begin, outputs.put_nowait)
        running = asyncio.create_task(episode.run())
        await questions.get()
        for seq in (2, 3):
            pose = world.start.pose
            pose = msgspec.structs.replace(pose, heading=(pose.heading + 90 * (seq - 1)) % 360)
            episode.deliver(Arrival(seq, 0, hunt.Turned("right", pose), 0))
        answers.put_nowait("Stale")
        assert "has moved" in await questions.get()
        answers.put_nowait("Fresh")
        dropped, used, sent = [msgspec.json.decode((await outputs.get()).command) for _ in range(3)]
        episode.end("cancelled")
        await running
    assert (dropped["data"]["llm"], used["data"]["llm"], sent["text"]) == ("dropped", "used", "Fresh")
    assert len(server.requests) == 2


async def test_an_idle_player_gets_two_reminders_and_help_is_always_answered():
    async with model_server() as server, Game(llm_system("hunt", server.client())) as game:
        await game.wait(100)
        assert len(game.instructions) == 3
        await game.ask_for_help()
        assert "did not understand" in game.notes[-1].data["message"]


async def test_a_game_survives_a_failed_request_but_not_three_in_a_row():
    async with model_server(lambda _: completion("Let me think", "length")) as server:
        async with Game(llm_system("hunt", server.client())) as game:
            server.answer = lambda _: "Go"
            await game.wait(2)
            assert [n.data.get("code") for n in game.notes] == ["truncated", None]
            server.answer = lambda _: completion("Let me think", "length")
            await game.ask_for_help()
            with pytest.raises(LlmError, match="raise max_tokens"):
                await game.wait(3)
        assert (game.outcome, [each.text for each in game.instructions]) == ("system_failed", ["Go"])


async def test_a_dialog_sends_its_history_and_can_be_ended_by_the_model():
    async with model_server(lambda text: "Bye [END]" if text == "bye" else "Hi") as server:
        system = llm_system("dialog", server.client(prompt="Sell tea."))
        async with Chat(system) as chat:
            assert (await chat.say("bye"), chat.outcome) == ("Bye", "completed")
    messages = server.bodies(CHAT)[-1]["messages"]
    assert [each["role"] for each in messages] == ["system", "user", "assistant", "user"]
    assert messages[0]["content"] == "Sell tea."
    assert re.fullmatch(r"tiny\+[0-9a-f]{12}", system.version)
    assert system.version != llm_system("dialog", server.client()).version


async def test_the_player_can_win_from_what_it_is_told_and_quits_when_it_gets_nowhere():
    async with model_server() as guide, model_server(obey) as mind:
        system = llm_system("hunt", guide.client())
        async with Game(system) as game:
            assert await game.play(player_of(mind)) == "won"
        mind.answer = lambda _: "I would go left here"
        async with Game(system) as game:
            assert await game.play(player_of(mind)) == "cancelled"
        assert game.unparsed == [each.text for each in game.instructions[:-1]]


@pytest.mark.parametrize("reply", [completion("forward 1", "length"), completion("left", "content_filter")])
async def test_the_player_does_not_act_on_an_unfinished_or_filtered_move(reply):
    async with model_server() as guide, model_server(lambda _: reply) as mind:
        async with Game(llm_system("hunt", guide.client())) as game:
            assert await game.play(player_of(mind)) == "cancelled"
        assert game.unparsed == [each.text for each in game.instructions[:-1]]


def test_moves_are_read_up_to_the_first_that_is_none():
    moves = read_moves("**Left**, forward 2\npress 2, press 3, right", ["a", "b"])
    assert [each.button or each.deed for each in moves] == ["left", "forward", "forward", "b"]


async def test_the_guide_is_told_the_scene_and_points_where_the_game_allows():
    def point(message):
        return (
            f"Go there. [point {re.search(r'button, number ([0-9]+); it opens a door', message)[1]}] [arrow]"
        )

    async with model_server(point) as server:
        for options in (hunt.HuntOptions(arrows=True, highlights=True), hunt.HuntOptions()):
            async with Game(llm_system("hunt", server.client()), options=options) as game:
                (said,) = game.instructions
            pointers = (hunt.Pose(4, 2, 270), "b1") if options.arrows else (None, None)
            assert (said.text, said.refers_to, said.arrow, said.highlight) == ("Go there.", "b1", *pointers)
            assert ("[point 2]" in game.notes[0].data["message"]) == options.highlights
    assert "blue button, 1 step to the left, not in view" in game.notes[0].data["message"]


async def test_the_player_remembers_instructions_presses_and_what_is_out_of_view():
    async with (
        model_server() as guide,
        model_server(obey) as mind,
        Game(llm_system("hunt", guide.client())) as game,
    ):
        await game.play(player_of(mind), seconds=8)
    *earlier, last = (each["content"] for each in mind.bodies(CHAT)[-1]["messages"])
    assert earlier[1:3] == [f"Instruction: {game.instructions[0].text}", "left, forward 1."]
    assert "You remember in this room:\n- button" in last
    assert "pressed, the last one last: blue." in last


async def test_with_vision_the_guide_and_the_player_are_sent_the_view_as_a_picture():
    def pictures(request):
        parts = json.loads(request[2])["messages"][-1]["content"]
        urls = [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]
        return [base64.b64decode(url.removeprefix("data:image/png;base64,")) for url in urls]

    world = load_world("classic")
    async with model_server(lambda _: "quit") as server:
        client = server.client(vision=True)
        player = type("Player", (LlmPlayer,), {"client": client, "frame_size": FRAME_SIZE})
        async with Game(llm_system("hunt", client), world) as game:
            await game.play(player, seconds=5)
        with pytest.raises(UserError, match="no effect in this task"):
            llm_system("dialog", client)
    assert [pictures(each) for each in server.requests[:2]] == [
        [as_png(render(world.scene, world.start))]
    ] * 2
