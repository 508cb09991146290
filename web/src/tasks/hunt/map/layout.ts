/** Where things go on the map. South is +y here, as in SVG. */

import { type Button, type Edge, PICTURE, SAFE, type Scene, type Side, type Tile, TROPHY } from "../protocol";

/** The side of a tile. */
export const UNIT = 40;
export const BUTTON_SIZE = 17;

export type Point = readonly [number, number];

const OUTWARDS: Record<Side, Point> = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

export const centre = ([x, y]: Tile): Point => [x * UNIT, -y * UNIT];

/** A point `out` towards a wall from its tile's centre, and `right` along it for someone who faces it. */
export function towards({ tile, wall }: Edge, out: number, right = 0): Point {
  const [x, y] = centre(tile);
  const [dx, dy] = OUTWARDS[wall];
  return [x + dx * out - dy * right, y + dy * out + dx * right];
}

/** The same for both faces of an edge. */
const edgeKey = (edge: Edge) => String(towards(edge, UNIT / 2));

export const along = (edge: Edge, half = UNIT / 2) =>
  `M${towards(edge, UNIT / 2, -half)}L${towards(edge, UNIT / 2, half)}`;

export function square(tile: Tile): string {
  const [x, y] = centre(tile);
  return `M${x - UNIT / 2},${y - UNIT / 2}h${UNIT}v${UNIT}h${-UNIT}z`;
}

/** All the walls, as one path. */
export function walls({ rooms, openings, doors }: Scene): string {
  const gaps = new Set([...openings, ...doors].map(edgeKey));
  const sides = Object.keys(OUTWARDS) as Side[];
  return rooms
    .flatMap(({ tiles }) => {
      const inside = new Set(tiles.map((tile) => String(centre(tile))));
      const edges = tiles.flatMap((tile) => sides.map((wall) => ({ tile, wall })));
      return edges.filter((edge) => !inside.has(String(towards(edge, UNIT))) && !gaps.has(edgeKey(edge)));
    })
    .map((edge) => along(edge))
    .join("");
}

export function viewBox({ rooms }: Scene): string {
  const points = rooms.flatMap((room) => room.tiles.map(centre));
  const span = (axis: 0 | 1) => {
    const values = points.map((point) => point[axis]);
    const least = values.reduce((a, b) => Math.min(a, b));
    return [least - 0.7 * UNIT, values.reduce((a, b) => Math.max(a, b)) - least + 1.4 * UNIT];
  };
  const [[left, width], [top, height]] = [span(0), span(1)];
  return `${left} ${top} ${width} ${height}`;
}

/** Buttons lie as if their wall were seen from its tile: the top ones against it, the bottom ones inwards. */
export function placeOf(button: Button): Point {
  const step = BUTTON_SIZE + 1;
  const right = button.slot.endsWith("left") ? -0.5 : button.slot.endsWith("right") ? 0.5 : 0;
  return towards(button, (UNIT - step) / 2 - 1 - (button.slot.startsWith("bottom") ? step : 0), right * step);
}

export const furniturePlace = (edge: Edge) => towards(edge, edge.wall.endsWith("th") ? 11 : 0);

export function placesOf(scene: Scene): Map<string, Point> {
  return new Map([
    ...scene.buttons.map((button) => [button.id, placeOf(button)] as const),
    ...scene.doors.map((door) => [door.id, towards(door, UNIT / 2)] as const),
    ...scene.alarm_tiles.map((alarm) => [alarm.id, centre(alarm.tile)] as const),
    ...scene.landmarks.map((landmark) => [landmark.id, furniturePlace(landmark)] as const),
    ...[PICTURE, SAFE, TROPHY].map((id) => [id, towards(scene.safe, UNIT / 2)] as const),
  ]);
}
