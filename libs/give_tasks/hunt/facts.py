"""A game as a set of true facts. The predicates are listed in docs/reference/worlds.md."""

from collections.abc import Iterator
from functools import lru_cache

from give_schemas.hunt import PICTURE, SAFE, TROPHY, Situation, World
from give_tasks.hunt.geometry import layout, neighbour, side_of, tile_of

PLAYER = "player"


class Fact(tuple[str | int, ...]):
    """A predicate and its arguments. `Fact("open", "d1")` equals `("open", "d1")` and shows as `open(d1)`."""

    __slots__ = ()

    def __new__(cls, predicate: str, *arguments: str | int) -> "Fact":
        return super().__new__(cls, (predicate, *arguments))

    def __getnewargs__(self) -> tuple[str | int, ...]:
        return tuple(self)

    @property
    def predicate(self) -> str:
        return str(self[0])

    @property
    def arguments(self) -> tuple[str | int, ...]:
        return self[1:]

    def __repr__(self) -> str:
        return f"{self.predicate}({', '.join(map(str, self.arguments))})"


def facts(world: World, situation: Situation, code_progress: int = 0) -> frozenset[Fact]:
    """All that is true now."""
    return _lasting_facts(world).union(changing_facts(world, situation, code_progress))


def changing_facts(world: World, situation: Situation, code_progress: int) -> Iterator[Fact]:
    tile = tile_of(situation.pose)
    yield Fact("at", PLAYER, *tile)
    yield Fact("facing", PLAYER, side_of(situation.pose.heading))
    if room := layout(world.scene).room_at(tile):
        yield Fact("in", PLAYER, room.id)
    for door in world.scene.doors:
        yield Fact("open" if door.id in situation.open_doors else "closed", door.id)
    for alarm in world.scene.alarm_tiles:
        yield Fact("armed" if alarm.id in situation.armed_tiles else "disarmed", alarm.id)
    yield Fact("aside", PICTURE) if situation.picture_aside else Fact("covers", PICTURE, SAFE)
    yield Fact("open" if situation.safe_open else "closed", SAFE)
    yield Fact("holds", PLAYER if situation.trophy_taken else SAFE, TROPHY)
    yield Fact("code_progress", code_progress)


@lru_cache(maxsize=64)
def _lasting_facts(world: World) -> frozenset[Fact]:
    scene, index = world.scene, layout(world.scene)
    known = [Fact("kind", name, name) for name in (PICTURE, SAFE, TROPHY)]
    known += [Fact("kind", landmark.id, landmark.kind) for landmark in scene.landmarks]
    for kind, names in ("button", index.buttons), ("door", index.doors), ("alarm_tile", index.alarm_tiles):
        known += [Fact("kind", name, kind) for name in names]
    for name, (tile, wall) in index.places.items():
        known += [Fact("at", name, *tile), Fact("in", name, index.tiles[tile].id)]
        if wall:
            known.append(Fact("wall", name, wall))
    for button in scene.buttons:
        known += [Fact("colour", button.id, button.colour), Fact("slot", button.id, button.slot)]
    for door in scene.doors:
        here, there = index.tiles[door.tile].id, index.tiles[neighbour(door.tile, door.wall)].id
        known += [Fact("connects", door.id, here, there), Fact("connects", door.id, there, here)]
    for effect in world.effects:
        known.append(Fact("effect", effect.button, effect.kind, *filter(None, [effect.target])))
    known += [Fact("code", place, button) for place, button in enumerate(world.code, 1)]
    return frozenset(known)
