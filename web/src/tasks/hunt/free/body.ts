/** Mirrors `give_tasks.hunt.body`. Both are tested against `tests/support/movement-cases.json`. */

import type { Point, Side, Tile } from "../protocol";

/** Tiles a second. */
export const SPEED = 2;
/** Degrees a second. */
export const TURN_RATE = 120;
export const REPORT_SECONDS = 0.2;
export const SLACK_SECONDS = 1;
export const RADIUS = 0.2;
export const STRIDE = 0.1;
export const REACH = 1.25;
export const MAX_WAYPOINTS = 32;

/** Whether one can cross this edge of a tile. */
export type Passable = (tile: Tile, side: Side) => boolean;

export const tileAt = ([x, y]: Point): Tile => [Math.floor(x + 0.5), Math.floor(y + 0.5)];
export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The nearest point of the same tile at which the body touches no wall and no closed door. */
export function settle(passable: Passable, point: Point): Point {
  let [x, y] = point;
  const tile = tileAt(point);
  const [column, row] = tile;
  const [east, north] = [x >= column ? 1 : -1, y >= row ? 1 : -1];
  const [cornerX, cornerY] = [column + east / 2, row + north / 2];
  const across = east > 0 ? "east" : "west";
  const along = north > 0 ? "north" : "south";
  if (Math.abs(cornerX - x) < RADIUS && !passable(tile, across)) x = cornerX - east * RADIUS;
  if (Math.abs(cornerY - y) < RADIUS && !passable(tile, along)) y = cornerY - north * RADIUS;
  const gap = Math.hypot(x - cornerX, y - cornerY);
  if (gap >= RADIUS || (passable([column + east, row], along) && passable([column, row + north], across)))
    return [x, y];
  if (!gap) return [cornerX - east * RADIUS, cornerY - north * RADIUS];
  return [cornerX + ((x - cornerX) * RADIUS) / gap, cornerY + ((y - cornerY) * RADIUS) / gap];
}

/** Where a push by (dx, dy) ends. */
export function slide(passable: Passable, start: Point, dx: number, dy: number): Point {
  const strides = Math.ceil(Math.hypot(dx, dy) / STRIDE);
  let point = start;
  for (let stride = 0; stride < strides; stride++) {
    point = settle(passable, [point[0] + dx / strides, point[1] + dy / strides]);
  }
  return point;
}

/** The edges that a straight line crosses: each as the tile left, its side, and the tile entered. */
export function* crossings(start: Point, end: Point): Generator<[Tile, Side, Tile]> {
  let [column, row] = tileAt(start);
  const [lastColumn, lastRow] = tileAt(end);
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const [east, north] = [dx > 0 ? 1 : -1, dy > 0 ? 1 : -1];
  while (column !== lastColumn || row !== lastRow) {
    const left: Tile = [column, row];
    const sideways =
      row === lastRow ||
      (column !== lastColumn && (column + east / 2 - start[0]) / dx <= (row + north / 2 - start[1]) / dy);
    if (sideways) column += east;
    else row += north;
    yield [left, sideways ? (east > 0 ? "east" : "west") : north > 0 ? "north" : "south", [column, row]];
  }
}
