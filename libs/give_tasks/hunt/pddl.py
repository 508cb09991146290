"""The hunt in PDDL. An action there is an action here, so optimal plans are equally long."""

from collections.abc import Iterator

from msgspec.structs import replace

from give_schemas.hunt import Tile, World
from give_tasks.hunt.geometry import SIDES, neighbour, opposite, rotated, side_of, tile_of
from give_tasks.hunt.mechanics import mechanics

_CAN_PRESS = """(at ?t) (facing ?s) (mounted ?b ?t ?s) (progress ?n)
      (not (sounds-alarm ?b)) (not (arms ?b ?t)) (not (toggles-tile ?b ?t))"""
_EFFECTS = """(when (moves-picture ?b) (picture-aside))
      (forall (?d - door) (and
        (when (opens ?b ?d) (not (closed ?d)))
        (when (closes ?b ?d) (closed ?d))
        (when (and (toggles-door ?b ?d) (closed ?d)) (not (closed ?d)))
        (when (and (toggles-door ?b ?d) (not (closed ?d))) (closed ?d))))
      (forall (?a - alarm-tile) (and
        (when (disarms ?b ?a) (not (armed ?a)))
        (when (arms ?b ?a) (armed ?a))
        (when (and (toggles-tile ?b ?a) (armed ?a)) (not (armed ?a)))
        (when (and (toggles-tile ?b ?a) (not (armed ?a))) (armed ?a))))"""

DOMAIN = f"""; The GIVE treasure hunt. An action that would sound the alarm is not applicable.
(define (domain give-hunt)
  (:requirements :strips :typing :negative-preconditions :conditional-effects)
  (:types tile side door button count - object alarm-tile - tile)
  (:constants n0 - count)
  (:predicates
    (at ?t - tile) (facing ?s - side) (closed ?d - door) (armed ?t - tile)
    (progress ?n - count) (picture-aside) (has-trophy)
    ; The rest never change.
    (leads ?from - tile ?s - side ?to - tile ?d - door) (may-step-backward)
    (clockwise ?s ?next - side) (opposite ?s ?back - side)
    (mounted ?b - button ?t - tile ?s - side) (safe-at ?t - tile ?s - side)
    (opens ?b - button ?d - door) (closes ?b - button ?d - door) (toggles-door ?b - button ?d - door)
    (disarms ?b - button ?t - tile) (arms ?b - button ?t - tile) (toggles-tile ?b - button ?t - tile)
    (moves-picture ?b - button) (sounds-alarm ?b - button)
    (in-code ?b - button) (due ?n - count ?b - button) (next ?n ?m - count) (complete ?n - count))

  (:action forward
    :parameters (?from - tile ?s - side ?to - tile ?d - door)
    :precondition (and (at ?from) (facing ?s) (leads ?from ?s ?to ?d) (not (closed ?d)) (not (armed ?to)))
    :effect (and (not (at ?from)) (at ?to)))

  (:action backward
    :parameters (?from - tile ?s ?back - side ?to - tile ?d - door)
    :precondition (and (may-step-backward) (at ?from) (facing ?s) (opposite ?s ?back)
      (leads ?from ?back ?to ?d) (not (closed ?d)) (not (armed ?to)))
    :effect (and (not (at ?from)) (at ?to)))

  (:action left
    :parameters (?s ?next - side)
    :precondition (and (facing ?s) (clockwise ?next ?s))
    :effect (and (not (facing ?s)) (facing ?next)))

  (:action right
    :parameters (?s ?next - side)
    :precondition (and (facing ?s) (clockwise ?s ?next))
    :effect (and (not (facing ?s)) (facing ?next)))

  (:action press
    :parameters (?b - button ?t - tile ?s - side ?n - count)
    :precondition (and {_CAN_PRESS} (not (in-code ?b)))
    :effect (and {_EFFECTS}))

  (:action press-in-order
    :parameters (?b - button ?t - tile ?s - side ?n ?m - count)
    :precondition (and {_CAN_PRESS} (due ?n ?b) (next ?n ?m))
    :effect (and (not (progress ?n)) (progress ?m)
      {_EFFECTS}))

  (:action press-out-of-order
    :parameters (?b - button ?t - tile ?s - side ?n - count)
    :precondition (and {_CAN_PRESS}
      (in-code ?b) (not (due ?n ?b)) (not (complete ?n)))
    :effect (and (not (progress ?n)) (progress n0)
      {_EFFECTS}))

  (:action press-after-code
    :parameters (?b - button ?t - tile ?s - side ?n - count)
    :precondition (and {_CAN_PRESS} (in-code ?b) (complete ?n))
    :effect (and {_EFFECTS}))

  (:action take
    :parameters (?t - tile ?s - side ?n - count)
    :precondition (and (at ?t) (facing ?s) (safe-at ?t ?s) (picture-aside) (progress ?n) (complete ?n))
    :effect (has-trophy)))
"""
"""The same for every world."""


def problem(world: World, allow_backward: bool = True) -> str:
    """Winning from the world's start."""
    # PDDL ignores case, and an id might be one of its other names, so doors get a number in front.
    doors = {door.id: f"door{n}-{door.id.lower()}" for n, door in enumerate(world.scene.doors, 1)}
    layout = mechanics(world).layout
    objects: dict[str, list[str]] = {
        "side": [*SIDES],
        "tile": [_tile(tile) for tile in layout.tiles if not layout.alarm_at(tile)],
        "alarm-tile": [_tile(alarm.tile) for alarm in world.scene.alarm_tiles],
        "door": ["no-door", *doors.values()],
        "button": [button.id for button in world.scene.buttons],
        "count": [f"n{n + 1}" for n in range(len(world.code))],
    }
    facts = [*_start(world, doors), *_wiring(world, doors), *_floor(world, doors)]
    lines = [
        f"(define (problem hunt-{world.name.lower()})",
        "  (:domain give-hunt)",
        "  (:objects",
        *(f"    {' '.join(names)} - {kind}" for kind, names in objects.items() if names),
        "  )",
        "  (:init",
        *(f"    ({fact})" for fact in ["may-step-backward"] * allow_backward + facts),
        "  )",
        "  (:goal (has-trophy)))",
    ]
    return "\n".join(lines) + "\n"


def _tile(tile: Tile) -> str:
    return f"t{tile[0]}-{tile[1]}"


def _start(world: World, doors: dict[str, str]) -> Iterator[str]:
    start = world.start
    yield from (f"at {_tile(tile_of(start.pose))}", f"facing {side_of(start.pose.heading)}", "progress n0")
    yield from (f"closed {name}" for door, name in doors.items() if door not in start.open_doors)
    yield from (f"armed {_tile(a.tile)}" for a in world.scene.alarm_tiles if a.id in start.armed_tiles)


def _wiring(world: World, doors: dict[str, str]) -> Iterator[str]:
    wiring = mechanics(world)
    yield f"safe-at {_tile(world.scene.safe.tile)} {world.scene.safe.wall}"
    yield from (f"mounted {b.id} {_tile(b.tile)} {b.wall}" for b in world.scene.buttons)
    for n, button in enumerate(world.code):
        yield from (f"due n{n} {button}", f"next n{n} n{n + 1}")
    yield f"complete n{len(world.code)}"
    yield from (f"in-code {button}" for button in dict.fromkeys(world.code))

    # A button may switch one thing several times. Pressing it with all off and all on shows the net effect.
    alarms = wiring.layout.alarm_tiles
    off = replace(world.start, open_doors=(), armed_tiles=())
    on = replace(world.start, open_doors=tuple(doors), armed_tiles=tuple(alarms))
    for button, effects in wiring.effects.items():
        results = [wiring.press(situation, 0, button).situation for situation in (off, on)]
        for target in dict.fromkeys(effect.target or "" for effect in effects):
            if target in doors:
                name, verbs = doors[target], ("closes", "", "toggles-door", "opens")
            elif target in alarms:
                name, verbs = _tile(alarms[target].tile), ("disarms", "", "toggles-tile", "arms")
            else:
                yield f"moves-picture {button}" if target else f"sounds-alarm {button}"
                continue
            from_off, from_on = (target in after.open_doors + after.armed_tiles for after in results)
            if verb := verbs[2 * from_off + from_on]:
                yield f"{verb} {button} {name}"


def _floor(world: World, doors: dict[str, str]) -> Iterator[str]:
    layout = mechanics(world).layout
    for side in SIDES:
        yield from (f"clockwise {side} {rotated(side, 1)}", f"opposite {side} {opposite(side)}")
    for tile in layout.tiles:
        for side in SIDES:
            if not layout.has_wall(tile, side):
                door = layout.door_at(tile, side)
                through = doors[door.id] if door else "no-door"
                yield f"leads {_tile(tile)} {side} {_tile(neighbour(tile, side))} {through}"
