/** What can be selected in a world. A thing's key is its id, or begins with @ if it has none. */

import { centre, type Point, placesOf, towards, UNIT } from "../map/layout";
import { type Edge, type Effect, PICTURE, SAFE, type Side, type World } from "../protocol";
import { edgeKey, SIDES } from "../scene/compass";

export const START = "@start";
export const openingKey = (edge: Edge) => `@opening ${edgeKey(edge)}`;
export const roomKey = (id: string) => `@room ${id}`;

export interface Thing {
  key: string;
  label: string;
  /** A room has no single place. */
  at?: Point | undefined;
}

export const startEdge = ({ start: { pose } }: World): Edge => ({
  tile: [pose.x, pose.y],
  wall: SIDES[pose.heading / 90] as Side,
});

export function things(world: World): Thing[] {
  const { scene } = world;
  const places = placesOf(scene);
  const named = (key: string, label: string) => ({ key, label, at: places.get(key) });
  return [
    ...scene.buttons.map(({ id, colour }) => named(id, `Button ${id} (${colour})`)),
    ...scene.doors.map(({ id }) => named(id, `Door ${id}`)),
    ...scene.alarm_tiles.map(({ id }) => named(id, `Alarm tile ${id}`)),
    named(SAFE, "Safe and picture"),
    { key: START, label: "Start", at: centre(startEdge(world).tile) },
    ...scene.openings.map((edge) => ({
      key: openingKey(edge),
      label: `Opening at ${edge.tile} ${edge.wall}`,
      at: towards(edge, UNIT / 2),
    })),
    ...scene.landmarks.map(({ id }) => named(id, `Furniture ${id}`)),
    ...scene.rooms.map(({ id, name }) => ({ key: roomKey(id), label: `Room: ${name}` })),
  ];
}

/** The key of the nearest thing, if one is within half a tile. */
export function thingAt(world: World, [x, y]: Point): string | undefined {
  const near = things(world).flatMap(({ key, at }) => {
    const distance = at ? Math.hypot(at[0] - x, at[1] - y) : UNIT;
    return distance <= UNIT / 2 ? [{ key, distance }] : [];
  });
  return near.sort((a, b) => a.distance - b.distance)[0]?.key;
}

/** Every effect that a button can have in this world. The usual one for a target comes first. */
export function possibleEffects({ scene }: World, button: string): Effect[] {
  const on = (targets: { id: string }[], kinds: Effect["kind"][]) =>
    targets.flatMap(({ id }) => kinds.map((kind) => ({ button, kind, target: id })));
  return [
    ...on(scene.doors, ["open", "close", "toggle"]),
    ...on(scene.alarm_tiles, ["disarm", "arm", "toggle"]),
    { button, kind: "move", target: PICTURE },
    { button, kind: "alarm", target: null },
  ];
}

export const effectInWords = ({ kind, target }: Effect) =>
  kind === "alarm" ? "sound the alarm" : `${kind} ${target}`;
