/** The four sides of a tile, in the world's own axes: north is +y. */

import type { Edge, Side, Tile } from "../protocol";

/** Clockwise, as headings are. */
export const SIDES = ["north", "east", "south", "west"] as const;
export const VECTORS: Record<Side, Tile> = { north: [0, 1], east: [1, 0], south: [0, -1], west: [-1, 0] };

export function beyond({ tile, wall }: Edge): Tile {
  return [tile[0] + VECTORS[wall][0], tile[1] + VECTORS[wall][1]];
}

/** The same for both faces of an edge. */
export function edgeKey(edge: Edge): string {
  const [x, y] = beyond(edge);
  return `${edge.tile[0] + x},${edge.tile[1] + y}`;
}
