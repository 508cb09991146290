"""Descriptions that fit one button and none of the others in view.

A property is used only if it is plainly true of the target and plainly false of every rival, a rival being
another visible button of the same colour. The margins below say what counts as plain. Lengths are in tiles.
"""

import math
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from give import Pose
from give.geometry import (
    PICTURE,
    VECTORS,
    Button,
    Layout,
    Point,
    Side,
    Tile,
    offset,
    pose_at,
    rotated,
    side_of,
)
from give_agents.guide import button_noun, twins_of
from give_agents.landmark.routes import Stance
from give_agents.walls import EYE_BEHIND, cell, on_wall, point_of

NEAR = 1.25
"""Within this distance, one thing is next to another."""
FAR = 1.8
"""From this distance on, nobody would say so."""
CLEARLY_NEARER = 1.5
"""The lead that makes a button the nearest."""
CLEARLY_ASIDE = math.radians(8)
"""The lead in bearing that makes a button the leftmost or the rightmost."""
FURTHEST, WIDEST, FLATTEST = 8.0, math.radians(40), math.radians(8)
"""What is further away, nearer the view's edge, or seen more nearly edge on, is hard to make out."""
WALL_NAMES = {-1: "on the left wall", 0: "on the wall facing you", 1: "on the right wall"}


class Description(NamedTuple):
    text: str
    lasting: bool = True
    """False if it depends on where the player stands, and so may stop being true on the way."""


def describe(
    target: Button, layout: Layout, stance: Stance, visible: Collection[str], pose: Pose | None = None
) -> Description | None:
    """Return the simplest description that singles the target out, if there is one.

    There always is one for a player who stands in front of the target.
    Give `pose` for one who is off the grid.
    """
    pose = pose or pose_at(*stance)
    seen = [layout.buttons[name] for name in visible if name in layout.buttons and name != target.id]
    twins = twins_of(target, layout)
    rivals = [button for button in seen if button.colour == target.colour and button not in twins]
    noun = f"the {button_noun(target, layout)}"
    if stance == (target.tile, target.wall):
        return Description(f"{noun} directly in front of you" if rivals else noun)
    if target.id not in visible or not in_plain_view(target.tile, target.wall, pose):
        return None
    if twins:
        # "The left-hand blue button by the lamp" is too much to take in from across a room.
        return None if rivals or any(twin not in seen for twin in twins) else Description(noun, lasting=False)
    if not rivals:
        return Description(noun)
    phrase = _by_landmark(target, rivals, layout, pose, visible) or _by_neighbour(
        target, rivals, layout, seen
    )
    if phrase:
        return Description(f"{noun} {phrase}")
    text = _by_viewpoint(target, rivals, pose)
    return Description(text, lasting=False) if text else None


def in_plain_view(tile: Tile, wall: Side, stance: Stance | Pose) -> bool:
    """Whether a visible thing on this wall is easy to make out."""
    pose = stance if isinstance(stance, Pose) else pose_at(*stance)
    right, ahead = _from_eye(pose, on_wall(tile, wall))
    distance = math.hypot(right, ahead)
    aside, along = offset(pose, (pose.x + VECTORS[wall][0], pose.y + VECTORS[wall][1]))
    head_on = abs(right * aside + ahead * along)
    return (
        distance <= FURTHEST
        and abs(math.atan2(right, ahead)) <= WIDEST
        and head_on / distance >= math.sin(FLATTEST)
    )


def unique_furniture(layout: Layout, visible: Collection[str]) -> Iterator[tuple[str, Stance]]:
    """Yield the kind and place of each piece of furniture that is the only one of its kind in view."""
    furniture = [layout.landmarks[name] for name in visible if name in layout.landmarks]
    kinds = [piece.kind for piece in furniture]
    for piece in furniture:
        if kinds.count(piece.kind) == 1:
            yield piece.kind, Stance(piece.tile, piece.wall)


def _from_eye(pose: Pose, point: Point) -> Point:
    """Return how far to the right of the eye, and how far ahead of it, a point lies."""
    right, ahead = offset(pose, point)
    return right, ahead + EYE_BEHIND


def _by_landmark(
    target: Button, rivals: list[Button], layout: Layout, pose: Pose, visible: Collection[str]
) -> str | None:
    landmarks = list(unique_furniture(layout, visible))
    if PICTURE in visible:
        landmarks.append(("picture", Stance(layout.scene.safe.tile, layout.scene.safe.wall)))
    for name, place in landmarks:
        point = on_wall(*place)
        if math.dist(point, point_of(target)) > NEAR or not in_plain_view(*place, pose):
            continue
        if layout.room_at(place.tile) is not layout.room_at(target.tile):
            continue
        if place == (target.tile, target.wall):
            if all(rival.tile != place.tile for rival in rivals):
                return f"above the {name}"
            continue
        if all(math.dist(point, point_of(rival)) >= FAR for rival in rivals):
            return f"next to the {name}"
        right = place.offset(target.tile)[0]
        same_wall = all(b.wall == place.facing and place.offset(b.tile)[1] == 0 for b in (target, *rivals))
        if same_wall and all(place.offset(rival.tile)[0] * right < 0 for rival in rivals):
            return f"to the {'right' if right > 0 else 'left'} of the {name}"
    return None


def _by_neighbour(target: Button, rivals: list[Button], layout: Layout, seen: list[Button]) -> str | None:
    column, row = cell(target)
    around = {*seen, *(mate for rival in rivals for mate in layout.buttons_on(rival.tile, rival.wall))}
    for anchor in layout.buttons_on(target.tile, target.wall):
        its_column, its_row = cell(anchor)
        if anchor not in seen or (column != its_column and row != its_row):
            continue
        alike = [button for button in around if button.colour == anchor.colour]
        if any(math.dist(point_of(rival), point_of(button)) < FAR for rival in rivals for button in alike):
            continue
        relation = "next to" if row == its_row else "above" if row > its_row else "below"
        return f"{relation} {'the' if len(alike) == 1 else 'a'} {anchor.colour} one"
    return None


def _by_viewpoint(target: Button, rivals: list[Button], pose: Pose) -> str | None:
    def leads(measure: Callable[[float, float], float], margin: float) -> bool:
        own = measure(*_from_eye(pose, point_of(target)))
        return all(measure(*_from_eye(pose, point_of(rival))) - own >= margin for rival in rivals)

    noun = f"{target.colour} button"
    if all(rival.wall != target.wall for rival in rivals):
        for turn, name in WALL_NAMES.items():
            if rotated(side_of(pose.heading), turn) == target.wall:
                return f"the {noun} {name}"
    if leads(math.hypot, CLEARLY_NEARER):
        return f"the nearest {noun}"
    if leads(math.atan2, CLEARLY_ASIDE):
        return f"the leftmost {noun}"
    if leads(lambda right, ahead: -math.atan2(right, ahead), CLEARLY_ASIDE):
        return f"the rightmost {noun}"
    return None
