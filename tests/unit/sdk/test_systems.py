from pathlib import Path

import pytest

from give import NlgSystem, World
from give._worker.websocket import gateway_address
from give.testing import Game, RefusedError, load_world
from give.worker import load_system, system_name
from give_schemas.errors import UserError

EXAMPLE = Path(__file__).parents[3] / "examples" / "simple.py"


class Recorder(NlgSystem):
    def __init__(self):
        self.calls, self.facts = [], self.world.facts()

    async def connection_established(self):
        self.calls.append("established")

    async def handle_status_information(self, position, orientation, visible_objects):
        assert (position, orientation) == (self.world.position, self.world.orientation)
        assert visible_objects == self.world.visible()
        self.calls.append("status")
        self.facts = self.world.facts()

    async def handle_move_turn_action(self, direction):
        self.calls.append(direction)

    async def handle_action(self, action, updates):
        assert updates
        assert self.facts - updates.removed | updates.added == self.world.facts()
        self.calls.append(str(action))

    async def handle_did_not_understand(self):
        self.calls.append("help")

    async def connection_disconnected(self):
        self.calls.append(self.outcome)


async def test_callbacks_follow_the_game_in_order():
    async with Game(Recorder) as game:
        plan = game.world.plan()
        await game.ask_for_help()
        for action in plan:
            assert game.world.pose == action.before
            await game.do(action)
            assert game.system.world.pose == action.after
    steps = [call for action in plan for call in (str(action), "status")]
    assert game.system.calls == ["established", "status", "help", *steps, "won"]


async def test_the_example_is_short_and_its_words_alone_win():
    assert len(EXAMPLE.read_text().splitlines()) < 30
    async with Game(load_system(f"{EXAMPLE}:Simple")) as game:
        moves = {"Step forward.": game.forward, "Turn left.": game.left, "Turn right.": game.right}
        moves["Take the trophy!"] = game.take
        while not game.outcome:
            named = (
                button.id
                for button in game.world.layout.buttons_on(game.world.tile, game.world.orientation)
                if f"{button.colour} button ({button.slot})" in game.instruction
            )
            await (moves[game.instruction]() if game.instruction in moves else game.press(next(named)))
    assert game.outcome == "won"


async def test_sleep_follows_the_simulated_clock_and_ends_with_the_game():
    class Nag(NlgSystem):
        async def connection_established(self):
            self.note("hello", age=self.player_answers["age"])
            self.spawn(self.nag())

        async def nag(self):
            while True:
                await self.sleep(2.5)
                await self.send(f"{self.now} {self.random.random()}")

    async def play(seed):
        async with Game(Nag, seed=seed, player_answers={"age": 30}) as game:
            await game.wait(8)
        assert game.notes[0].data == {"age": 30}
        return game.instructions

    first = await play(1)
    assert [(said.at, said.text[:3]) for said in first] == [(2.5, "2.5"), (5, "5.0"), (7.5, "7.5")]
    assert first == await play(1) != await play(2)


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        (lambda self: 1 / 0, ZeroDivisionError),
        (lambda self: self.send(None), TypeError),
        (lambda self: self.send(""), RefusedError),
        (lambda self: self.send("That.", refers_to="b999"), RefusedError),
    ],
)
async def test_a_systems_mistake_comes_out_of_the_call_that_caused_it(fault, error):
    class Faulty(NlgSystem):
        async def handle_did_not_understand(self):
            await fault(self)

    async with Game(Faulty) as game:
        with pytest.raises(error):
            await game.ask_for_help()


def test_the_world_answers_spatial_questions():
    world = World(load_world("classic"))
    press = next(action for action in world.plan() if action.kind == "press")
    there, pose = world.at(press.before), press.before
    assert press.target in there.visible()
    assert not there.can_step()
    assert there.object(press.target) in world.objects("button", room=there.room)
    turned = [type(pose)(pose.x, pose.y, (pose.heading + turn) % 360) for turn in (0, 90, 180, 270)]
    assert [world.relation(press.target, p).direction for p in turned] == ["ahead", "left", "behind", "right"]
    assert world.relation(press.target, pose).distance == 0.5
    assert [thing.id for thing in world.near("safe", 0)] == ["picture", "trophy"]
    with pytest.raises(KeyError, match="no object 'nothing'"):
        world.object("nothing")


HEAD = "from give import NlgSystem\nclass Mine(NlgSystem):\n"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (HEAD + "    def oops(:\n", r"mine.py:3: invalid syntax"),
        (HEAD + "    import not_installed\n", r"mine.py:3: ModuleNotFoundError"),
        (HEAD + "    def handle_action(self, a, u): ...\n", r"mine.py:3: .* `async def"),
        (
            HEAD + "    async def handle_action(self): ...\n",
            r"mine.py:3: .* must take \(self, action, updates",
        ),
        (HEAD + "    version = 2\n", "version must be a string"),
        (HEAD.replace("Mine", "Other") + "    pass\n", "no class Mine. Its systems are: Other"),
        ("class Mine: ...\n", "must be a class that derives"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(UserError, match=message):
        load_system(f"{tmp_path}/mine.py:Mine")


@pytest.mark.parametrize("spec", ["nonesuch", "mine.py", "missing.py:Mine", "no.such.module:Mine", ":", ""])
def test_a_bad_name_is_refused(spec):
    with pytest.raises(UserError):
        load_system(spec)


def test_the_version_follows_the_source_but_not_its_line_endings(tmp_path):
    def version(body, newline="\n"):
        (tmp_path / "mine.py").write_text(HEAD + body, newline=newline)
        return load_system(f"{tmp_path}/mine.py:Mine").version

    assert version("    x = 1\n") == version("    x = 1\n", "\r\n") != version("    x = 2\n")
    assert version("    version = 'v3'\n") == "v3"


def test_names_need_no_import():
    specs = ["stepwise", "absent.py:MyGuide", r"C:\a b\x.py:GPT4_guide", "a.b:Guide"]
    assert list(map(system_name, specs)) == ["stepwise", "my-guide", "gpt4-guide", "guide"]


def test_the_gateway_is_found_under_any_sub_path():
    assert gateway_address("https://example.org/lab/give/") == "wss://example.org/lab/give/worker"
    assert gateway_address("ws://localhost:80/worker") == "ws://localhost:80/worker"
    with pytest.raises(UserError, match="not the address"):
        gateway_address("example.org:8000")
