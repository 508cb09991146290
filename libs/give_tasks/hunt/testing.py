"""The test bench of the hunt."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from give._bench import Bench
from give._files import read_text
from give_core.seats import CLOCK
from give_core.task import RefusedError
from give_schemas import hunt
from give_schemas.base import Command, Event, Outcome
from give_schemas.episode import Ended, Limits, Note, Quit, Tick, Woken
from give_schemas.errors import UserError
from give_schemas.questionnaire import Answer
from give_tasks.hunt import worldfile
from give_tasks.hunt.body import REPORT_SECONDS, SPEED
from give_tasks.hunt.players.driver import COMMANDS, Driver
from give_tasks.hunt.players.player import Player
from give_tasks.hunt.rules import Hunt
from give_tasks.hunt.sdk.system import NlgSystem
from give_tasks.hunt.sdk.values import Action
from give_tasks.hunt.sdk.world import World
from give_tasks.hunt.worldfile.reader import MAX_CHARS

S = TypeVar("S", bound=NlgSystem)

_RULES = Hunt()
_decode_command = msgspec.json.Decoder(hunt.Instruct | Note).decode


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
        text = read_text(path, MAX_CHARS, "a world")
    except UserError as error:
        if path.suffix:
            raise
        raise UserError(f"{error}. Built in are: {', '.join(sorted(built_in))}") from None
    return worldfile.parse(text, str(path))


class Game(Bench[S]):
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
        super().__init__(system, seed, timeout)
        self.instructions: list[Instruction] = []
        self.unparsed: list[str] = []
        """The instructions that a simulated player could not parse."""
        definition = world if isinstance(world, hunt.World) else load_world(world)
        config = hunt.HuntConfig(definition, False, dict(player_answers or {}), options or hunt.HuntOptions())
        self._state = _RULES.start(config, seed)
        self._driver: Driver | None = None

    @property
    def world(self) -> World:
        return World(self._state.config.world, self._state.situation, self._state.code_progress)

    @property
    def instruction(self) -> str:
        """The text on the screen. It is empty before the first instruction."""
        return self.instructions[-1].text if self.instructions else ""

    async def forward(self) -> None:
        await self._play(COMMANDS["forward"])

    async def backward(self) -> None:
        await self._play(COMMANDS["backward"])

    async def left(self) -> None:
        await self._play(COMMANDS["left"])

    async def right(self) -> None:
        await self._play(COMMANDS["right"])

    async def face(self, heading: float) -> None:
        """Free movement: turn at once to a heading, in degrees clockwise from north."""
        await self._play(hunt.Walk(heading % 360))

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
                await self._play(hunt.Walk(heading % 360, (point,)))

    async def press(self, button: str) -> None:
        await self._play(hunt.Press(button))

    async def take(self) -> None:
        await self._play(COMMANDS["take"])

    async def ask_for_help(self) -> None:
        await self._play(hunt.AskForHelp())

    async def say(self, text: str, *, confidence: float | None = None) -> None:
        """Type to the system, or with a `confidence` speak to it. The option `talk` must be on."""
        await self._play(hunt.Say(text, confidence=confidence))

    async def do(self, action: Action) -> None:
        """Take one action of a plan."""
        if self._state.moves_freely:
            await self.walk_to(action.after.x, action.after.y, heading=action.after.heading)
            await self.face(action.after.heading)
            if not action.target:
                return
        await self._play(hunt.Press(action.target or "") if action.kind == "press" else COMMANDS[action.kind])

    async def follow_plan(self, *, allow_backward: bool = True) -> None:
        """Win by a shortest way, whatever the system says."""
        for action in self.world.plan(allow_backward=allow_backward):
            await self.do(action)

    async def play(self, player: type[Player], *, seconds: float = Limits().seconds) -> Outcome:
        """Let a simulated player take over until the game ends, or until `now` reaches `seconds`."""
        view = _RULES.view(self._state, "participant")
        assert isinstance(view, hunt.PlayerView)
        driver = self._driver = Driver(player, view, seed=self._seed, now=self.now)
        self.unparsed = driver.unparsed
        while self.outcome is None:
            await self._pass_time(lambda: min(driver.wake_at or seconds, seconds))
            if self.outcome is None and self.now >= seconds:
                await self._end("timed_out")
            for command in await driver.wake(self.now):
                await (self._end("cancelled") if isinstance(command, Quit) else self._play(command))
        return self.outcome

    async def wait(self, seconds: float) -> None:
        """Stand still. The system gets its status events, and wakes from its sleeps."""
        until = self.now + seconds
        await self._pass_time(lambda: until)

    async def _end(self, outcome: Outcome) -> None:
        self._show(Ended(outcome))
        self._tell(Ended(outcome))
        await self._settle()

    def _show(self, event: Event) -> None:
        if self._driver and (
            seen := event if isinstance(event, Ended) else _RULES.project(event, "participant")
        ):
            self._driver.observe(seen, self.now)

    async def _pass_time(self, end: Callable[[], float]) -> None:
        while self.outcome is None:
            until = end()
            tick = _RULES.deadline(self._state)
            due = min((at for at in (tick, self._wake_at) if at is not None), default=None)
            if due is None or due > until:
                self.now = max(self.now, until)
                return
            self.now = max(self.now, due)
            if due == tick:
                await self._play(Tick())
            else:
                self._tell(Woken("system"))
                await self._settle()

    async def _play(self, command: Command) -> None:
        self._state, events = _RULES.step(
            self._state, CLOCK if isinstance(command, Tick) else "participant", command, self.now
        )
        told = self._seq
        for event in events:
            self._show(event)
            if isinstance(event, Ended):
                self._tell(event)
            elif projected := _RULES.project(event, "system"):
                self._tell(projected)
        if self._seq > told:
            await self._settle()

    def _view(self) -> msgspec.Struct:
        return _RULES.view(self._state, "system")

    async def _open(self) -> None:
        await self.wait(0)

    def _apply(self, raw: msgspec.Raw) -> None:
        try:
            command = _decode_command(raw)
        except msgspec.ValidationError as error:
            raise RefusedError("malformed", f"The system sent a malformed command: {error}") from None
        if isinstance(command, Note):
            self.notes.append(command)
        else:
            self._state, (instructed, *refused) = _RULES.step(self._state, "system", command, self.now)
            self._show(instructed)
            assert isinstance(instructed, hunt.Instructed)
            pointers = instructed.arrow, instructed.highlight
            self.instructions.append(Instruction(command.text, command.refers_to, self.now, *pointers))
            for refusal in refused:
                self._tell(refusal)
