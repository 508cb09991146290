"""`give/Hunt-v0`: the learner follows a system's instructions."""

from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from give import System
from give.env import Table
from give.worker import load_prepared
from give_core.task import RefusedError
from give_plugins.registry import task_spec
from give_schemas import hunt
from give_schemas.errors import UserError
from give_tasks.hunt import pixels
from give_tasks.hunt.env.base import BaseHuntEnv, Info, Observation, box
from give_tasks.hunt.geometry import place_of
from give_tasks.hunt.players import encoding
from give_tasks.hunt.players.driver import COMMANDS
from give_tasks.hunt.players.encoding import ACTIONS, FIRST_PRESS
from give_tasks.hunt.players.view import floor_in_view, things_in_view
from give_tasks.hunt.rules import State
from give_tasks.hunt.sight import Walls, walls_of

STEP_SECONDS = 0.5
MOST_SIGHTS = 512
"""How many views of the current game are kept."""

_COMMANDS = [COMMANDS[name] for name in ACTIONS[:FIRST_PRESS]]


class HuntEnv(BaseHuntEnv[int]):
    """The learner is the player. docs/reference/training.md has the options, observations and rewards."""

    def __init__(
        self,
        guide: str | type[System] = "landmark",
        *,
        observation: str = "symbolic",
        frame_size: tuple[int, int] = (80, 60),
        inline: bool | None = None,
        **options: Any,
    ) -> None:
        super().__init__(inline=guide in task_spec("hunt").baselines if inline is None else inline, **options)
        if observation not in ("symbolic", "pixels"):
            raise UserError(f"observation must be 'symbolic' or 'pixels', not {observation!r}")
        self._guide, self._frame_size = guide, frame_size if observation == "pixels" else None
        sight: dict[str, spaces.Space[Any]] = {
            "objects": box(10_000, encoding.MOST_OBJECTS, len(encoding.OBJECT_COLUMNS), low=-10_000),
            "floor": box(31, encoding.DEPTH, 2 * encoding.HALF_WIDTH + 1, dtype=np.uint8),
        }
        if self._frame_size:
            sight = {"pixels": box(255, frame_size[1], frame_size[0], 3, dtype=np.uint8)}
        words, actions = (
            box(encoding.VOCABULARY - 1, encoding.MOST_WORDS),
            box(len(ACTIONS), encoding.MOST_ACTIONS),
        )
        self.observation_space = spaces.Dict({"instruction": words, "actions": actions, **sight})
        self.action_space = spaces.Discrete(len(ACTIONS))

    def expert_action(self) -> int:
        if not (plan := self.world.plan(allow_backward=False)):
            return ACTIONS.index("help")
        if plan[0].kind == "press":
            return FIRST_PRESS + self._within_reach().index(str(plan[0].target))
        return ACTIONS.index(plan[0].kind)

    def _open(self, config: hunt.HuntConfig, seed: int) -> Table:
        if not hasattr(self, "_game_guide"):
            self._game_guide = (
                load_prepared(self._guide, "hunt") if isinstance(self._guide, str) else self._guide
            )
        self._game_sights: dict[hunt.Situation, Observation] = {}
        self._game_since = np.zeros(2 * encoding.MOST_ACTIONS, np.int16)
        self._game_newest = encoding.MOST_ACTIONS
        """`encoding.recent` of the actions since the last instruction begins here, and grows to the left."""
        table = Table("hunt", config, {"system": self._game_guide}, seed, self._run)
        table.engine.audience = ("system",)
        return table

    def _within_reach(self) -> list[str]:
        state: State = self.table.engine.state
        tile, facing = place_of(state.progress.situation.pose)
        if not state.mechanics.layout.buttons_on(tile, facing):
            return []
        things = things_in_view(state.config.world.scene, state.situation)
        return [each.id for each in encoding.in_reach(things, tile, facing)]

    def _act(self, action: int) -> None:
        if not 0 <= (action := int(action)) < len(ACTIONS):
            raise UserError(f"an action is a number from 0 to {len(ACTIONS) - 1}, not {action}")
        table = self.table
        engine = table.engine
        told = engine.state.progress.instructions
        try:
            if action < FIRST_PRESS:
                table.apply("participant", _COMMANDS[action])
            elif action - FIRST_PRESS < len(buttons := self._within_reach()):
                table.apply("participant", hunt.Press(buttons[action - FIRST_PRESS]))
        except RefusedError:  # As in the browser, walking into a wall does nothing.
            pass
        table.wait(STEP_SECONDS)
        table.emitted.clear()
        if engine.state.progress.instructions is not told:
            self._game_newest = encoding.MOST_ACTIONS
            return
        since, newest = self._game_since, self._game_newest
        if newest:
            self._game_newest = newest = newest - 1
        else:
            since[1 : encoding.MOST_ACTIONS] = since[: encoding.MOST_ACTIONS - 1]
        since[newest] = action + 1

    def _observe(self) -> tuple[Observation, Info]:
        state: State = self.table.engine.state
        progress = state.progress
        situation, text = progress.situation, progress.instructions[-1].text if progress.instructions else ""
        if (sight := self._game_sights.get(situation)) is None:
            if len(self._game_sights) >= MOST_SIGHTS:
                self._game_sights.clear()
            sight = self._game_sights[situation] = self._see(state.config.world.scene, situation)
        actions = self._game_since[self._game_newest : self._game_newest + encoding.MOST_ACTIONS]
        observation = {
            "instruction": encoding.words(text).copy(),
            "actions": actions.copy(),
        }
        for name, array in sight.items():
            observation[name] = array.copy()
        return observation, {"instruction": text}

    def _see(self, scene: hunt.Scene, situation: hunt.Situation) -> Observation:
        if self._frame_size:
            return {"pixels": pixels.render(scene, situation, self._frame_size)}
        pose = situation.pose
        return {
            "objects": encoding.objects(things_in_view(scene, situation), *place_of(pose)),
            "floor": _floor(walls_of(scene), pose, situation.open_doors),
        }


@lru_cache(maxsize=4_096)
def _floor(walls: Walls, pose: hunt.Pose, open_doors: tuple[str, ...]) -> NDArray[Any]:
    return encoding.floor(floor_in_view(walls, pose, open_doors), *place_of(pose))
