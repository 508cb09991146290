"""What buttons do. The rules and the planner share this one account of it."""

from functools import lru_cache
from typing import NamedTuple

from give_schemas.hunt import Effect, Situation, World
from give_tasks.hunt.geometry import layout, tile_of


class Result(NamedTuple):
    situation: Situation
    code_progress: int
    alarm: str | None
    """The button or the tile that sounds the alarm, if one does."""


class Mechanics:
    """A world's wiring, indexed. Get one from `mechanics`: every game in that world shares it."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.layout = layout(world.scene)
        self.code_buttons = frozenset(world.code)
        self.effects: dict[str, list[Effect]] = {}
        for effect in world.effects:
            self.effects.setdefault(effect.button, []).append(effect)

    def armed_tile_under(self, situation: Situation) -> str | None:
        return self.layout.armed_at(tile_of(situation.pose), situation)

    def press(self, situation: Situation, code_progress: int, button: str) -> Result:
        """All that a press changes. Whether the button is within reach is for the caller to judge."""
        doors, armed = situation.open_doors, situation.armed_tiles
        aside, safe_open, alarm = situation.picture_aside, situation.safe_open, None
        for effect in self.effects.get(button, ()):
            kind, target = effect.kind, effect.target or ""
            if kind == "alarm":
                alarm = button
            elif kind == "move":
                aside = True
            elif target in self.layout.doors:
                doors = _switched(doors, target, kind)
            else:
                armed = _switched(armed, target, kind)
        if button in self.code_buttons and not safe_open:
            code_progress = code_progress + 1 if self.world.code[code_progress] == button else 0
            safe_open = code_progress == len(self.world.code)
        after = Situation(situation.pose, doors, armed, aside, safe_open, situation.trophy_taken)
        return Result(after, code_progress, alarm or self.armed_tile_under(after))


def _switched(on: tuple[str, ...], target: str, kind: str) -> tuple[str, ...]:
    wanted = target not in on if kind == "toggle" else kind in ("open", "arm")
    return tuple(sorted({*on, target} if wanted else {*on} - {target}))


@lru_cache(maxsize=256)
def mechanics(world: World) -> Mechanics:
    return Mechanics(world)
