"""`give/HuntGiver-v0`: the learner instructs a simulated player."""

from contextlib import suppress
from typing import Any

import numpy as np
from gymnasium import spaces

from give.env import AnyText, Table
from give_core.task import RefusedError
from give_plugins.registry import task_spec
from give_schemas import hunt
from give_schemas.base import MAX_TEXT_CHARS
from give_tasks.hunt.env.base import BaseHuntEnv, Info, Observation, box
from give_tasks.hunt.llm.scene import describe_scene
from give_tasks.hunt.llm.words import describe_leg, describe_view, legs
from give_tasks.hunt.players import encoding
from give_tasks.hunt.players.driver import Driver
from give_tasks.hunt.players.encoding import ACTIONS
from give_tasks.hunt.players.loading import load_player
from give_tasks.hunt.players.player import Player
from give_tasks.hunt.players.view import as_seen

LONGEST_TURN = 30.0
"""Seconds on the game's clock for which the player acts on one instruction."""
MOST_OBJECTS, PLAN_LENGTH = 64, 32
_DEEDS = (hunt.Move, hunt.Turn, hunt.Press, hunt.Take)


class HuntGiverEnv(BaseHuntEnv[str]):
    """The learner is the guide. A step is one instruction, and all that the player does about it."""

    def __init__(
        self, player: str | type[Player] = "careful", *, inline: bool | None = None, **options: Any
    ) -> None:
        super().__init__(inline=player in task_spec("hunt").players if inline is None else inline, **options)
        self._player = player
        columns = len(encoding.OBJECT_COLUMNS)
        self.observation_space = spaces.Dict(
            {
                "objects": box(10_000, MOST_OBJECTS, columns, low=-10_000),
                "target": box(10_000, columns, low=-10_000),
                "plan": box(len(ACTIONS), PLAN_LENGTH),
                "asked_for_help": box(1, 1),
            }
        )
        self.action_space = AnyText(MAX_TEXT_CHARS)

    def expert_action(self) -> str:
        world = self.world
        coming = legs(world.plan(allow_backward=False))
        return f"{describe_leg(world, coming[0]).capitalize()}." if coming else "Please quit."

    def _open(self, config: hunt.HuntConfig, seed: int) -> Table:
        if not hasattr(self, "_game_player"):
            self._game_player = (
                load_player(self._player)[1] if isinstance(self._player, str) else self._player
            )
        table = Table("hunt", config, {}, seed, self._run)
        view = hunt.PlayerView(config.world.scene, config.world.start)
        self._game_driver, self._game_asked = Driver(self._game_player, view, seed=seed), False
        return table

    def _act(self, action: str) -> None:
        """Say something, unless it is empty. The player then acts until it rests or asks for help."""
        table, driver = self.table, self._game_driver
        engine, has_acted, self._game_asked = table.engine, False, False
        with suppress(RefusedError):
            table.apply("system", hunt.Instruct(action[:MAX_TEXT_CHARS]))
        until = engine.now + LONGEST_TURN
        while True:
            for each in table.emitted:
                if event := each.shown.get("participant"):
                    driver.observe(event, engine.now)
            table.emitted.clear()
            if driver.wake_at is None or driver.wake_at > until or self._game_asked:
                return
            table.wait(max(0, driver.wake_at - engine.now))
            commands = self._run(driver.wake(engine.now))
            acts = any(isinstance(command, _DEEDS) for command in commands)
            if has_acted and not commands:
                return
            has_acted |= acts
            for command in commands:
                table.apply("participant", command)
                self._game_asked |= isinstance(command, hunt.AskForHelp)

    def _observe(self) -> tuple[Observation, Info]:
        world = self.world
        plan, place = world.plan(allow_backward=False), (world.tile, world.orientation.name)
        things = [as_seen(world.layout, world.situation, name) for name in world.layout.places]
        target = next((action.target for action in plan if action.target), None)
        moves = [
            1 + ACTIONS.index("press 1" if each.kind == "press" else each.kind) for each in plan[:PLAN_LENGTH]
        ]
        observation = {
            "objects": encoding.objects(things, *place, MOST_OBJECTS),
            "target": encoding.objects((each for each in things if each.id == target), *place, 1)[0],
            "plan": np.array(moves + [0] * (PLAN_LENGTH - len(moves)), np.int16),
            "asked_for_help": np.array([self._game_asked], np.int16),
        }
        lines = [*describe_scene(world, hunt.HuntOptions()), describe_view(world)]
        return observation, {"description": "\n".join(lines)}
