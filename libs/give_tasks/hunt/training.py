"""The hunt's part of the PettingZoo environment."""

from collections.abc import Sequence

from give_core.engine import Engine
from give_core.training import Training
from give_schemas.base import Event, Role
from give_schemas.hunt import HuntConfig
from give_tasks.hunt.levels import SPLITS, world_of
from give_tasks.hunt.players.view import look


class HuntTraining(Training):
    def config(self, seed: int) -> HuntConfig:
        return HuntConfig(world_of(1, "train", seed % len(SPLITS["train"])))

    def observe(self, engine: Engine, seat: Role, events: Sequence[Event]) -> object:
        """Give a player only what is in view, although a browser is sent the whole scene to draw."""
        if seat == "system":
            return super().observe(engine, seat, events)
        state = engine.state
        things, floor = look(state.config.world.scene, state.situation)
        return {
            "instruction": state.progress.instructions[-1].text if state.progress.instructions else "",
            "pose": state.situation.pose,
            "things": [thing._asdict() for thing in things],
            "floor": [{"tile": tile, "blocked": sorted(each.blocked)} for tile, each in floor.items()],
        }
