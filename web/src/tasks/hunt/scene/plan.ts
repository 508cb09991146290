/** The floor plan: what stands on each edge, and where things go. North is -z in three.js. */

import { Matrix4 } from "three";
import type { Edge, Pose, Scene, Side, Tile } from "../protocol";
import { beyond, edgeKey, VECTORS } from "./compass";
import { PULL_BACK } from "./dimensions";

/** From a wall's own axes (x to the right, y up, z out of the wall) to the world's. */
export function wallFrame({ tile, wall }: Edge): Matrix4 {
  const [dx, dy] = VECTORS[wall];
  return new Matrix4().makeRotationY(-Math.atan2(dx, dy)).setPosition(tile[0] + dx / 2, 0, -tile[1] - dy / 2);
}

export class Plan {
  private readonly rooms = new Map<string, number>();
  /** A door's id, or null for an opening. */
  private readonly gaps = new Map<string, string | null>();

  constructor(readonly scene: Scene) {
    for (const [index, room] of scene.rooms.entries()) {
      for (const tile of room.tiles) this.rooms.set(String(tile), index);
    }
    for (const opening of scene.openings) this.gaps.set(edgeKey(opening), null);
    for (const door of scene.doors) this.gaps.set(edgeKey(door), door.id);
  }

  /** The index of the room that a tile belongs to. */
  roomAt(tile: Tile): number | undefined {
    return this.rooms.get(String(tile));
  }

  kindOf(edge: Edge): "floor" | "gap" | "wall" {
    if (this.gaps.has(edgeKey(edge))) return "gap";
    return this.roomAt(edge.tile) === this.roomAt(beyond(edge)) ? "floor" : "wall";
  }

  /** The camera's place: behind the player, but never behind a wall or a closed door. */
  eye(pose: Pose, openDoors: readonly string[]): [number, number] {
    const blocked = (tile: Tile, wall: Side) => {
      const door = this.gaps.get(edgeKey({ tile, wall }));
      return door ? !openDoors.includes(door) : this.kindOf({ tile, wall }) === "wall";
    };
    const near = (value: number, centre: number) =>
      Math.min(Math.max(value, centre - PULL_BACK), centre + PULL_BACK);
    const heading = (pose.heading * Math.PI) / 180;
    let x = pose.x - PULL_BACK * Math.sin(heading);
    let y = pose.y - PULL_BACK * Math.cos(heading);
    const [column, row] = [Math.round(pose.x), Math.round(pose.y)];
    if (blocked([column, row], x > column ? "east" : "west")) x = near(x, column);
    if (blocked([Math.round(x), row], y > row ? "north" : "south")) y = near(y, row);
    return [x, y];
  }
}
