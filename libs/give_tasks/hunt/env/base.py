"""What the hunt's two environments share: worlds, rewards, frames, and copying."""

from abc import abstractmethod
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from give.env import Runner, Table
from give_schemas import hunt
from give_schemas.errors import UserError
from give_tasks.hunt import levels, pixels
from give_tasks.hunt.rules import State
from give_tasks.hunt.sdk.world import World
from give_tasks.hunt.testing import load_world

A = TypeVar("A")
Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]

PROGRESS_REWARD = 0.01


class Snapshot(NamedTuple):
    """A place in an episode. Restoring it plays its actions again."""

    world: hunt.World
    seed: int
    actions: tuple[Any, ...]


class BaseHuntEnv(gymnasium.Env[Observation, A], Generic[A]):
    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}
    observation_space: gymnasium.Space[Any]
    action_space: gymnasium.Space[Any]

    def __init__(
        self,
        *,
        inline: bool,
        level: int = 1,
        split: str = "train",
        world: str | Path | hunt.World | None = None,
        max_steps: int | None = None,
        shaping: bool = False,
        render_mode: str | None = None,
    ) -> None:
        levels.check(level, split)
        if render_mode not in (None, "rgb_array"):
            raise UserError(f"render_mode must be 'rgb_array' or None, not {render_mode!r}")
        if world is not None and (level, split) != (1, "train"):
            raise UserError("`level` and `split` have no effect beside `world`")
        self.render_mode, self._level, self._split, self._shaping = render_mode, level, split, shaping
        self._world = world if isinstance(world, hunt.World | None) else load_world(world)
        self.max_steps = max_steps or levels.LEVELS[max(levels.LEVELS) if world else level].max_steps
        self._run = Runner(inline=inline)
        self._table: Table | None = None
        self._actions: list[A] = []

    @abstractmethod
    def expert_action(self) -> A:
        """Return an action on a shortest way to win. The expert knows the whole world."""

    @abstractmethod
    def _open(self, config: hunt.HuntConfig, seed: int) -> Table: ...

    @abstractmethod
    def _act(self, action: A) -> None: ...

    @abstractmethod
    def _observe(self) -> tuple[Observation, Info]: ...

    @property
    def table(self) -> Table:
        if self._table is None:
            raise gymnasium.error.ResetNeeded("call reset first")
        return self._table

    @property
    def world(self) -> World:
        """The whole world as a system sees it, for experts and debugging."""
        state: State = self.table.engine.state
        return World(state.config.world, state.situation, state.code_progress)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Begin a game in a random world of the split, or with `options={"index": 3}` in that one."""
        super().reset(seed=seed)
        if unknown := (options or {}).keys() - {"index"}:
            raise UserError(f"reset has no option {min(unknown)!r}, but only 'index'")
        index = (options or {}).get("index", int(self.np_random.integers(len(levels.SPLITS[self._split]))))
        world = self._world or levels.world_of(self._level, self._split, index)
        return self.set_state(Snapshot(world, int(self.np_random.integers(2**31)), ()))

    def step(self, action: A) -> tuple[Observation, float, bool, bool, Info]:
        engine = self.table.engine
        if engine.outcome:
            raise gymnasium.error.ResetNeeded("the game is over: call reset")
        before = len(self.world.plan()) if self._shaping else 0
        self._act(action)
        self._actions.append(action)
        outcome, steps = engine.outcome, len(self._actions)
        reward = 1 - 0.9 * steps / self.max_steps if outcome == "won" else -1.0 if outcome == "lost" else 0.0
        if self._shaping and (outcome == "won" or (after := len(self.world.plan()))):
            reward += PROGRESS_REWARD * (before - (0 if outcome == "won" else after))
        observation, info = self._observe()
        if outcome:
            info["outcome"] = outcome
        return observation, reward, bool(outcome), not outcome and steps >= self.max_steps, info

    def render(self) -> Any:
        """Draw what the player sees."""
        if self.render_mode is None:
            return None
        state: State = self.table.engine.state
        return pixels.render(state.config.world.scene, state.situation)

    def get_state(self) -> Snapshot:
        return Snapshot(self.world.definition, self._seed, tuple(self._actions))

    def set_state(self, snapshot: Snapshot) -> tuple[Observation, Info]:
        """Go to a place that `get_state` gave, in this environment or in one with the same options."""
        if self._table:
            self._table.close()
        self._seed, self._actions = snapshot.seed, list(snapshot.actions)
        self._table = self._open(hunt.HuntConfig(snapshot.world), snapshot.seed)
        for action in snapshot.actions:
            self._act(action)
        return self._observe()

    def close(self) -> None:
        if self._table:
            self._table.close()
        self._run.close()

    def __getstate__(self) -> tuple[dict[str, Any], Snapshot | None]:
        """Keep the options and the place. A running partner is made anew."""
        kept = {name: value for name, value in vars(self).items() if not name.startswith("_game_")}
        return kept | {
            "_table": None,
            "_run": Runner(inline=self._run.inline),
        }, self.get_state() if self._table else None

    def __setstate__(self, state: tuple[dict[str, Any], Snapshot | None]) -> None:
        vars(self).update(state[0])
        if state[1]:
            self.set_state(state[1])


def box(
    high: int, *shape: int, low: int = 0, dtype: type[np.integer[Any]] = np.int16
) -> gymnasium.spaces.Box:
    return gymnasium.spaces.Box(low, high, shape, dtype)
