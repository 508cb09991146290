"""Questions about one moment of a treasure hunt."""

import math
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from msgspec.structs import replace

from give_schemas import hunt
from give_schemas.base import Command
from give_schemas.hunt import PICTURE, SAFE, TROPHY, Colour, Effect, Pose, Room, Side, Tile
from give_tasks.hunt import facts, planner, reach, visibility, waypoints
from give_tasks.hunt.geometry import (
    VECTORS,
    Layout,
    layout,
    neighbour,
    opposite,
    place_of,
    pose_at,
    rotated,
    side_of,
)
from give_tasks.hunt.sdk.values import Action, Orientation, Position, Relation, Thing


class World:
    """The whole symbolic world at one moment, wiring and safe code included. It never changes.

    Wherever an object is asked for, give its id or its `Thing`.
    """

    __slots__ = ("code_progress", "definition", "situation")

    def __init__(
        self, definition: hunt.World, situation: hunt.Situation | None = None, code_progress: int = 0
    ) -> None:
        self.definition = definition
        self.situation = situation or definition.start
        self.code_progress = code_progress
        """How many buttons of `code` stand pressed in order."""

    def __repr__(self) -> str:
        return f"<World {self.name}: the player is at {self.tile}, facing {self.orientation}>"

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def layout(self) -> Layout:
        """Indexes over the floor plan, which every game in this world shares."""
        return layout(self.definition.scene)

    @property
    def code(self) -> tuple[str, ...]:
        """The buttons that open the safe, in order."""
        return self.definition.code

    @property
    def pose(self) -> Pose:
        return self.situation.pose

    @property
    def position(self) -> Position:
        return Position(self.pose.x, self.pose.y)

    @property
    def orientation(self) -> Orientation:
        return Orientation(self.pose.heading)

    @property
    def tile(self) -> Tile:
        return place_of(self.situation.pose)[0]

    @property
    def room(self) -> Room:
        """The room that the player is in."""
        return self.layout.tiles[self.tile]

    @property
    def rooms(self) -> tuple[Room, ...]:
        return self.definition.scene.rooms

    def room_at(self, tile: Tile) -> Room | None:
        return self.layout.room_at(tile)

    def at(self, pose: Pose) -> "World":
        """The same world with the player somewhere else, as in `world.at(action.after).visible()`."""
        return World(self.definition, replace(self.situation, pose=pose), self.code_progress)

    def object(self, which: str | Thing) -> Thing:
        """An object's properties. Raises `KeyError` for an id that this world does not have."""
        if isinstance(which, Thing):
            return which
        try:
            return _things(self.definition.scene)[which]
        except KeyError:
            raise KeyError(f"the world {self.name} has no object {which!r}") from None

    def objects(
        self, kind: str | None = None, *, colour: Colour | None = None, room: str | Room | None = None
    ) -> list[Thing]:
        """The objects that fit all that is given. The kind `landmark` stands for any furniture."""
        room_id = room.id if isinstance(room, Room) else room
        return [
            thing
            for thing in _things(self.definition.scene).values()
            if (kind in (None, thing.kind) or (kind == "landmark" and thing.is_landmark))
            and colour in (None, thing.colour)
            and room_id in (None, thing.room)
        ]

    def visible(self, pose: Pose | None = None) -> tuple[str, ...]:
        """The ids of the objects that the player sees, or would see from `pose`."""
        situation = self.situation if pose is None else replace(self.situation, pose=pose)
        return visibility.visible_objects(self.definition.scene, situation)

    def screen_position(self, which: str | Thing) -> visibility.ScreenPosition | None:
        """Where an object would appear in the view if nothing hid it, or None if it is behind the eye."""
        return visibility.screen_position(
            self.definition.scene,
            self.pose,
            self.object(which).id,
            picture_aside=self.situation.picture_aside,
        )

    def relation(self, which: str | Thing, pose: Pose | None = None) -> Relation:
        """Where an object lies for the player, or for someone at `pose`."""
        pose = pose or self.pose
        x, y = _point(self.object(which))
        dx, dy = x - pose.x, y - pose.y
        sin, cos = math.sin(math.radians(pose.heading)), math.cos(math.radians(pose.heading))
        ahead, right = round(dx * sin + dy * cos, 9) + 0.0, round(dx * cos - dy * sin, 9) + 0.0
        distance = math.hypot(ahead, right)
        if not distance:
            return Relation(ahead, right, distance, "here")
        if abs(ahead) >= abs(right):
            return Relation(ahead, right, distance, "ahead" if ahead > 0 else "behind")
        return Relation(ahead, right, distance, "right" if right > 0 else "left")

    def distance(self, one: str | Thing, other: str | Thing) -> float:
        """Between two objects, in tiles and as the crow flies."""
        return math.dist(_point(self.object(one)), _point(self.object(other)))

    def near(self, which: str | Thing, within: float = 1.5) -> list[Thing]:
        """The other objects of the same room within this many tiles, nearest first."""
        thing = self.object(which)
        others = [
            o for o in self.objects(room=thing.room) if o != thing and self.distance(o, thing) <= within
        ]
        return sorted(others, key=lambda other: self.distance(other, thing))

    def is_open(self, which: str | Thing) -> bool:
        """Whether a door, or the safe, is open."""
        name = self.object(which).id
        return self.situation.safe_open if name == SAFE else name in self.situation.open_doors

    def is_armed(self, which: str | Thing) -> bool:
        """Whether an alarm tile would set off the alarm."""
        return self.object(which).id in self.situation.armed_tiles

    def can_step(self, side: Side | None = None) -> bool:
        """Whether no wall or closed door is on this side, by default ahead. Alarm tiles block nothing."""
        return self.layout.passable(self.tile, side or side_of(self.pose.heading), self.situation.open_doors)

    def can_reach(self, which: str | Thing) -> bool:
        """Whether, in free movement, the player is placed to press this button or take the trophy."""
        return reach.within_reach(self.layout, self.situation, self.object(which).id)

    def effects(self, button: str | Thing) -> tuple[Effect, ...]:
        """What a button does, apart from its place in `code`."""
        name = self.object(button).id
        return tuple(effect for effect in self.definition.effects if effect.button == name)

    def facts(self) -> frozenset[facts.Fact]:
        """All that is true now."""
        return facts.facts(self.definition, self.situation, self.code_progress)

    def plan(self, *, allow_backward: bool = True) -> list[Action]:
        """A shortest safe way to win from here. It is empty if the game is won or cannot be won."""
        commands = planner.plan(self.definition, self.situation, self.code_progress, allow_backward)
        return list(_actions(commands or (), self.tile, side_of(self.pose.heading)))

    def waypoints(self) -> list[Position]:
        """For free movement: safe straight lines, to the place of the plan's next press or take."""
        return [
            Position(*p) for p in waypoints.waypoints(self.definition, self.situation, self.code_progress)
        ]


@lru_cache(maxsize=4096)
def _actions(commands: planner.Plan, tile: Tile, facing: Side) -> tuple[Action, ...]:
    actions = []
    for command in commands:
        action, tile, facing = _action(command, tile, facing)
        actions.append(action)
    return tuple(actions)


@lru_cache(maxsize=16_384)
def _action(command: Command, tile: Tile, facing: Side) -> tuple[Action, Tile, Side]:
    before = pose_at(tile, facing)
    match command:
        case hunt.Move(direction):
            tile = neighbour(tile, facing if direction == "forward" else opposite(facing))
            action = Action(direction, None, before, pose_at(tile, facing))
        case hunt.Turn(direction):
            facing = rotated(facing, -1 if direction == "left" else 1)
            action = Action(direction, None, before, pose_at(tile, facing))
        case hunt.Press(button):
            action = Action("press", button, before, before)
        case _:
            action = Action("take", TROPHY, before, before)
    return action, tile, facing


def _point(thing: Thing) -> tuple[float, float]:
    """The middle of an object's wall, or of its tile if it has none."""
    dx, dy = VECTORS[thing.wall] if thing.wall else (0, 0)
    return thing.tile[0] + dx / 2, thing.tile[1] + dy / 2


@lru_cache(maxsize=64)
def _things(scene: hunt.Scene) -> Mapping[str, Thing]:
    tiles, safe = layout(scene).tiles, scene.safe
    things = [
        *(Thing(b.id, "button", b.tile, b.wall, tiles[b.tile].id, b.colour, b.slot) for b in scene.buttons),
        *(Thing(d.id, "door", d.tile, d.wall, tiles[d.tile].id) for d in scene.doors),
        *(Thing(a.id, "alarm_tile", a.tile, None, tiles[a.tile].id) for a in scene.alarm_tiles),
        *(Thing(m.id, m.kind, m.tile, m.wall, tiles[m.tile].id, is_landmark=True) for m in scene.landmarks),
        *(Thing(name, name, safe.tile, safe.wall, tiles[safe.tile].id) for name in (PICTURE, SAFE, TROPHY)),
    ]
    return MappingProxyType({thing.id: thing for thing in things})
