/** The changes that the editor makes. Each gives a new world, or throws a `Refusal` that says why not. */

import {
  type Colour,
  type Edge,
  type LandmarkKind,
  PICTURE,
  SAFE,
  type Scene,
  type Slot,
  type Tile,
  type World,
} from "../protocol";
import { beyond, edgeKey, SIDES } from "../scene/compass";
import { openingKey, possibleEffects, roomKey, START, startEdge } from "./things";

export class Refusal extends Error {}

export const MAX_SIDE = 100;
const MAX_TILES = 4_000;
const ROOM_IDS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"];
const SLOTS: Slot[][] = [
  ["centre"],
  ["left", "right"],
  ["top-left", "top-right", "bottom"],
  ["top-left", "top-right", "bottom-left", "bottom-right"],
];

function refuse(reason: string): never {
  throw new Refusal(reason);
}

export const withScene = (world: World, part: Partial<Scene>): World => ({
  ...world,
  scene: { ...world.scene, ...part },
});

export const changed = <T extends { id: string }>(list: T[], id: string, part: Partial<T>): T[] =>
  list.map((each) => (each.id === id ? { ...each, ...part } : each));

export const switched = (ids: string[], id: string, on: boolean) =>
  [...ids.filter((each) => each !== id), ...(on ? [id] : [])].sort();

const same = (a: Tile, b: Tile) => a[0] === b[0] && a[1] === b[1];
const face = ({ tile, wall }: Edge) => `${tile} ${wall}`;

export const roomAt = ({ scene }: World, tile: Tile) =>
  scene.rooms.find((room) => room.tiles.some((each) => same(each, tile)))?.id;

const withinRoom = (world: World, edge: Edge) => roomAt(world, edge.tile) === roomAt(world, beyond(edge));
const joinsRooms = (world: World, edge: Edge) =>
  !!roomAt(world, edge.tile) && !!roomAt(world, beyond(edge)) && !withinRoom(world, edge);
const isPassage = ({ scene }: World, edge: Edge) =>
  [...scene.doors, ...scene.openings].some((each) => edgeKey(each) === edgeKey(edge));

export function rectangle(a: Tile, b: Tile): Tile[] {
  const span = (from: number, to: number) =>
    Array.from({ length: Math.abs(to - from) + 1 }, (_, n) => Math.min(from, to) + n);
  return span(a[0], b[0]).flatMap((x) => span(a[1], b[1]).map((y): Tile => [x, y]));
}

/** The smallest world that can be won, so that its author starts from one that works. */
export function firstWorld(name: string): World {
  return {
    name,
    description: "",
    scene: {
      rooms: [{ id: "a", name: "room a", tiles: rectangle([0, 0], [3, 3]) }],
      safe: { tile: [1, 3], wall: "north" },
      buttons: [{ id: "b1", colour: "blue", slot: "centre", tile: [0, 2], wall: "west" }],
      openings: [],
      doors: [],
      alarm_tiles: [],
      landmarks: [],
    },
    start: {
      pose: { x: 1, y: 0, heading: 0 },
      open_doors: [],
      armed_tiles: [],
      picture_aside: false,
      safe_open: false,
      trophy_taken: false,
    },
    effects: [{ button: "b1", kind: "move", target: PICTURE }],
    code: ["b1"],
  };
}

export const newRoomId = ({ scene }: World) =>
  ROOM_IDS.find((id) => scene.rooms.every((room) => room.id !== id)) ??
  refuse(`A world has ${ROOM_IDS.length} rooms at most.`);

/** Gives tiles to a room, or with `null` erases them. Things move out with their wall, or go with their floor. */
export function paint(world: World, tiles: Tile[], id: string | null): World {
  const painted = new Set(tiles.map(String));
  const known = world.scene.rooms;
  const added = id && !known.some((room) => room.id === id) ? [{ id, name: `room ${id}`, tiles: [] }] : [];
  const rooms = [...known, ...added]
    .map((room) => ({
      ...room,
      tiles: [...room.tiles.filter((tile) => !painted.has(String(tile))), ...(room.id === id ? tiles : [])],
    }))
    .filter((room) => room.tiles.length);
  let next = withScene(world, { rooms });
  const { scene } = next;
  const bare = ({ tile }: { tile: Tile }) => !roomAt(next, tile);
  if (bare(scene.safe)) refuse("The safe stands there. Move it first.");
  if (bare(startEdge(next))) refuse("The player starts there. Move the start first.");
  const lost = [
    ...[...scene.buttons, ...scene.alarm_tiles, ...scene.landmarks].filter(bare).map((each) => each.id),
    ...scene.doors.filter((door) => !joinsRooms(next, door)).map((door) => door.id),
    ...scene.openings.filter((gap) => !joinsRooms(next, gap)).map(openingKey),
  ];
  next = lost.reduce(remove, next);
  const onWall = <T extends Edge>(thing: T): T =>
    withinRoom(next, thing) ? onWall({ ...thing, tile: beyond(thing) }) : thing;
  return inBounds(withScene(next, { safe: onWall(scene.safe), buttons: next.scene.buttons.map(onWall) }));
}

/** Shifts a world that has grown west or south of 0,0. */
function inBounds(world: World): World {
  const { scene, start } = world;
  const all = scene.rooms.flatMap((room) => room.tiles);
  if (all.length > MAX_TILES) refuse(`A world has ${MAX_TILES} tiles of floor at most.`);
  const least = (axis: 0 | 1) => Math.min(0, ...all.map((tile) => tile[axis]));
  const [left, bottom] = [least(0), least(1)];
  const shift = ([x, y]: Tile): Tile => [x - left, y - bottom];
  if (all.some((tile) => Math.max(...shift(tile)) >= MAX_SIDE))
    refuse(`A world is ${MAX_SIDE} tiles wide and long at most.`);
  const moved = <T extends { tile: Tile }>(thing: T): T => ({ ...thing, tile: shift(thing.tile) });
  return {
    ...world,
    start: { ...start, pose: { ...start.pose, x: start.pose.x - left, y: start.pose.y - bottom } },
    scene: {
      rooms: scene.rooms.map((room) => ({ ...room, tiles: room.tiles.map(shift) })),
      safe: moved(scene.safe),
      openings: scene.openings.map(moved),
      doors: scene.doors.map(moved),
      buttons: scene.buttons.map(moved),
      alarm_tiles: scene.alarm_tiles.map(moved),
      landmarks: scene.landmarks.map(moved),
    },
  };
}

/** Removes a thing, with its wires and its presses in the code. */
export function remove(world: World, key: string): World {
  const { scene, start } = world;
  if (key === SAFE || key === START) refuse("Every world has a safe and a start. You can move them.");
  const room = scene.rooms.find(({ id }) => roomKey(id) === key);
  if (room) return paint(world, room.tiles, null);
  const others = <T extends { id: string }>(list: T[]) => list.filter(({ id }) => id !== key);
  return {
    ...withScene(world, {
      openings: scene.openings.filter((gap) => openingKey(gap) !== key),
      doors: others(scene.doors),
      buttons: others(scene.buttons),
      alarm_tiles: others(scene.alarm_tiles),
      landmarks: others(scene.landmarks),
    }),
    start: {
      ...start,
      open_doors: switched(start.open_doors, key, false),
      armed_tiles: switched(start.armed_tiles, key, false),
    },
    effects: world.effects.filter(({ button, target }) => button !== key && target !== key),
    code: world.code.filter((button) => button !== key),
  };
}

/** The nearest side of the tile that suits, so that a click need not be exact. */
function suitable(edge: Edge, suits: (edge: Edge) => boolean, reason: string): Edge {
  return [edge, ...SIDES.map((wall) => ({ ...edge, wall }))].find(suits) ?? refuse(reason);
}

function passageAt(world: World, edge: Edge): Edge {
  const taken = [world.scene.safe, ...world.scene.buttons].map(edgeKey);
  const at = suitable(edge, (each) => joinsRooms(world, each), "Choose a wall between two rooms that touch.");
  if (isPassage(world, at)) refuse("There is already a door or an opening here.");
  return taken.includes(edgeKey(at)) ? refuse("A button or the safe is on this wall.") : at;
}

const solidWallAt = (world: World, edge: Edge) =>
  suitable(edge, (each) => !withinRoom(world, each) && !isPassage(world, each), "Choose a tile by a wall.");

/** Moves a thing to a side of a tile. */
export function move(world: World, key: string, edge: Edge): World {
  const { scene, start } = world;
  const has = (list: { id: string }[]) => list.some(({ id }) => id === key);
  const { tile } = edge;
  if (!roomAt(world, tile)) refuse("There is no floor here. Draw a room first.");
  if (key === START) {
    const pose = { x: tile[0], y: tile[1], heading: 90 * SIDES.indexOf(edge.wall) };
    return { ...world, start: { ...start, pose } };
  }
  if (key === SAFE) {
    const safe = solidWallAt(world, edge);
    if (scene.buttons.some((each) => face(each) === face(safe))) refuse("This wall has buttons.");
    return withScene(world, { safe });
  }
  const rest = remove(world, key);
  if (has(scene.doors)) return withScene(world, { doors: changed(scene.doors, key, passageAt(rest, edge)) });
  if (has(scene.alarm_tiles)) {
    if (rest.scene.alarm_tiles.some((each) => same(each.tile, tile)))
      refuse("This is already an alarm tile.");
    return withScene(world, { alarm_tiles: changed(scene.alarm_tiles, key, { tile }) });
  }
  if (has(scene.landmarks)) {
    if (rest.scene.landmarks.some((each) => face(each) === face(edge)))
      refuse("Furniture already stands here.");
    return withScene(world, { landmarks: changed(scene.landmarks, key, edge) });
  }
  if (!has(scene.buttons))
    return key.startsWith("@opening") ? addOpening(rest, edge) : refuse("Redraw a room to move it.");
  const at = solidWallAt(world, edge);
  if (face(at) === face(scene.safe)) refuse("The picture and the safe take up this wall.");
  const buttons = changed(scene.buttons, key, at);
  const wall = buttons.filter((each) => face(each) === face(at));
  const slots = SLOTS[wall.length - 1] ?? refuse(`One wall of a tile holds ${SLOTS.length} buttons at most.`);
  return withScene(world, {
    buttons: buttons.map((each) => ({ ...each, slot: slots[wall.indexOf(each)] ?? each.slot })),
  });
}

export const addOpening = (world: World, edge: Edge) =>
  withScene(world, { openings: [...world.scene.openings, passageAt(world, edge)] });

export type NewThing = "door" | "alarm" | { colour: Colour } | { kind: LandmarkKind };

/** Adds a closed door, an armed tile, a button or furniture. Gives the world and the new id. */
export function add(world: World, what: NewThing, edge: Edge): [World, string] {
  const { doors, buttons, alarm_tiles, landmarks } = world.scene;
  const taken = new Set([...doors, ...buttons, ...alarm_tiles, ...landmarks].map(({ id }) => id));
  const stem = typeof what === "string" ? what[0] : "kind" in what ? what.kind : "b";
  let number = 1;
  while (taken.has(`${stem}${number}`)) number++;
  const id = `${stem}${number}`;
  const part: Partial<Scene> =
    what === "door"
      ? { doors: [...doors, { id, ...edge }] }
      : what === "alarm"
        ? { alarm_tiles: [...alarm_tiles, { id, tile: edge.tile }] }
        : "kind" in what
          ? { landmarks: [...landmarks, { id, ...what, ...edge }] }
          : { buttons: [...buttons, { id, ...what, ...edge, slot: "centre" }] };
  const start = { ...world.start, armed_tiles: switched(world.start.armed_tiles, id, what === "alarm") };
  return [move({ ...withScene(world, part), start }, id, edge), id];
}

/** Makes a button open a door, disarm a tile or move the picture. */
export function wire(world: World, button: string, key: string): World {
  const target = key === SAFE ? PICTURE : key;
  if (world.effects.some((each) => each.button === button && each.target === target))
    refuse(`${button} is already wired to ${target}.`);
  const effect =
    possibleEffects(world, button).find((each) => each.target === target) ??
    refuse("A wire ends at a door, an alarm tile or the picture.");
  return { ...world, effects: [...world.effects, effect] };
}
