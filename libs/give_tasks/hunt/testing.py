"""The test bench of the hunt."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from give.testing import SystemBench
from give_core.engine import Emitted
from give_files.text import read_short_text
from give_schemas import hunt
from give_schemas.base import Command, Outcome
from give_schemas.episode import Limits
from give_schemas.errors import UserError
from give_schemas.questionnaire import Answer
from give_tasks.hunt import worldfile
from give_tasks.hunt.body import REPORT_SECONDS, SPEED
from give_tasks.hunt.players.driver import COMMANDS, Driver
from give_tasks.hunt.players.player import Player
from give_tasks.hunt.rules import State
from give_tasks.hunt.sdk.system import NlgSystem
from give_tasks.hunt.sdk.values import Action
from give_tasks.hunt.sdk.world import World
from give_tasks.hunt.worldfile.reader import MAX_CHARS

S = TypeVar("S", bound=NlgSystem)


class Instruction(NamedTuple):
    text: str
    refers_to: str | None
    at: float
    arrow: hunt.Pose | None = None
    highlight: str | None = None
    """A pointer that was refused is None here."""


def parse_world(text: str) -> hunt.World:
    """Read a world from the text of a world file."""
    return worldfile.parse(text, "<text>")


def load_world(name_or_path: str | Path) -> hunt.World:
    """Read a built-in world, or a world file."""
    built_in = {path.stem: path for path in Path(__file__).with_name("worlds").glob("*.world")}
    path = built_in.get(str(name_or_path), Path(name_or_path))
    try:
        text = read_short_text(path, MAX_CHARS, "a world")
    except UserError as error:
        if path.suffix:
            raise
        raise UserError(f"{error}. Built in are: {', '.join(sorted(built_in))}") from None
    return worldfile.parse(text, str(path))


class Game(SystemBench[S]):
    """One game, in which you are the player. Use it with `async with`.

    Each call returns once the system has dealt with it, or raises the system's exception. A command that the
    rules refuse, yours or the system's, raises `RefusedError`. No rate limits apply, and time passes only in
    `wait` and `walk_to`. A system that takes more than `timeout` real seconds over a call raises
    `TimeoutError`.
    """

    def __init__(
        self,
        system: type[S],
        world: str | Path | hunt.World = "classic",
        *,
        seed: int = 0,
        player_answers: Mapping[str, Answer] | None = None,
        options: hunt.HuntOptions | None = None,
        timeout: float = 30,
    ) -> None:
        self.instructions: list[Instruction] = []
        self.unparsed: list[str] = []
        """The instructions that a simulated player could not parse."""
        definition = world if isinstance(world, hunt.World) else load_world(world)
        config = hunt.HuntConfig(definition, False, dict(player_answers or {}), options or hunt.HuntOptions())
        super().__init__(system, config, seed, timeout)
        self._driver: Driver | None = None

    @property
    def world(self) -> World:
        return World(self._state.config.world, self._state.situation, self._state.code_progress)

    @property
    def instruction(self) -> str:
        """The text on the screen. It is empty before the first instruction."""
        return self.instructions[-1].text if self.instructions else ""

    async def forward(self) -> None:
        await self._act(COMMANDS["forward"])

    async def backward(self) -> None:
        await self._act(COMMANDS["backward"])

    async def left(self) -> None:
        await self._act(COMMANDS["left"])

    async def right(self) -> None:
        await self._act(COMMANDS["right"])

    async def face(self, heading: float) -> None:
        """Free movement: turn at once to a heading, in degrees clockwise from north."""
        await self._act(hunt.Walk(heading % 360))

    async def walk_to(self, x: float, y: float, *, heading: float | None = None) -> None:
        """Free movement: walk towards a point for as long as a clear way would take, by default facing it."""
        pose = self._state.situation.pose
        if heading is None:
            heading = math.degrees(math.atan2(x - pose.x, y - pose.y))
        length = math.hypot(x - pose.x, y - pose.y)
        reports = math.ceil(length / (SPEED * REPORT_SECONDS))
        for n in range(1, reports + 1):
            await self.wait(REPORT_SECONDS)
            if self.outcome is None:
                point = pose.x + (x - pose.x) * n / reports, pose.y + (y - pose.y) * n / reports
                await self._act(hunt.Walk(heading % 360, (point,)))

    async def press(self, button: str) -> None:
        await self._act(hunt.Press(button))

    async def take(self) -> None:
        await self._act(COMMANDS["take"])

    async def ask_for_help(self) -> None:
        await self._act(hunt.AskForHelp())

    async def say(self, text: str, *, confidence: float | None = None) -> None:
        """Type to the system, or with a `confidence` speak to it. The option `talk` must be on."""
        await self._act(hunt.Say(text, confidence=confidence))

    async def do(self, action: Action) -> None:
        """Take one action of a plan."""
        if self._state.moves_freely:
            await self.walk_to(action.after.x, action.after.y, heading=action.after.heading)
            await self.face(action.after.heading)
            if not action.target:
                return
        await self._act(hunt.Press(action.target or "") if action.kind == "press" else COMMANDS[action.kind])

    async def follow_plan(self, *, allow_backward: bool = True) -> None:
        """Win by a shortest way, whatever the system says."""
        for action in self.world.plan(allow_backward=allow_backward):
            await self.do(action)

    async def play(self, player: type[Player], *, seconds: float = Limits().seconds) -> Outcome:
        """Let a simulated player take over until the game ends, or until `now` reaches `seconds`."""
        view = self.engine.view("participant")
        assert isinstance(view, hunt.PlayerView)
        driver = self._driver = Driver(player, view, seed=self._seed, now=self.now)
        self.unparsed = driver.unparsed
        while self.outcome is None:
            await self._pass_time(lambda: min(driver.wake_at or seconds, seconds))
            if self.outcome is None and self.now >= seconds:
                await self._announce(self.engine.end("timed_out"))
            for command in await driver.wake(self.now):
                await self._act(command)
        return self.outcome

    async def wait(self, seconds: float) -> None:
        """Stand still. The system gets its status events, and wakes from its sleeps."""
        until = self.now + seconds
        await self._pass_time(lambda: until)

    @property
    def _state(self) -> State:
        state: State = self.engine.state
        return state

    async def _act(self, command: Command) -> None:
        await self._play("participant", command)

    def _observe(self, emitted: Emitted) -> None:
        if isinstance(said := emitted.event, hunt.Instructed):
            pointers = said.arrow, said.highlight
            self.instructions.append(Instruction(said.text, said.refers_to, self.now, *pointers))
        if self._driver and (seen := emitted.shown.get("participant")):
            self._driver.observe(seen, self.now)
