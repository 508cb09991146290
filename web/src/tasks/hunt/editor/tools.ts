/** The tools, and what a click or a drag with each one does. */

import type { Point } from "../map/layout";
import { type Colour, type Edge, type LandmarkKind, SAFE, type World } from "../protocol";
import { add, addOpening, move, newRoomId, paint, Refusal, rectangle, roomAt, wire } from "./edits";
import { roomKey, START, thingAt } from "./things";

export const TOOLS = {
  select: { label: "Select", key: "v", hint: "Click a thing to change it. Drag it to move it." },
  room: { label: "Room", key: "r", hint: "Drag a rectangle to draw a new room. Let it touch another one." },
  extend: { label: "Extend", key: "x", hint: "Drag from inside a room to make it larger." },
  erase: { label: "Erase", key: "e", hint: "Drag a rectangle to erase its floor." },
  door: { label: "Door", key: "d", hint: "Click a wall between two rooms." },
  opening: { label: "Opening", key: "o", hint: "Click a wall between two rooms." },
  button: { label: "Button", key: "b", hint: "Click just inside a wall. One wall of a tile holds four." },
  wire: { label: "Wire", key: "w", hint: "Drag from a button to a door, an alarm tile or the picture." },
  alarm: { label: "Alarm tile", key: "a", hint: "Click a tile. A player who steps on it loses." },
  furniture: { label: "Furniture", key: "f", hint: "Click a side of a tile. Furniture blocks nothing." },
  safe: { label: "Safe", key: "s", hint: "Click just inside a wall to hang the safe and its picture there." },
  start: { label: "Start", key: "t", hint: "Click a tile, on the side that the player faces." },
};

export type Tool = keyof typeof TOOLS;

export const drawsRectangle = (tool: Tool) => tool === "room" || tool === "extend" || tool === "erase";

/** A point of the map, and the side of a tile that it is nearest to. */
export interface Spot {
  edge: Edge;
  point: Point;
}

/** What new buttons and furniture look like. */
export interface Style {
  colour: Colour;
  kind: LandmarkKind;
}

/** Gives the world after a gesture, and the thing to select. A click is a drag that ends where it began. */
export function apply(world: World, tool: Tool, from: Spot, to: Spot, style: Style): [World, string?] {
  const tiles = rectangle(from.edge.tile, to.edge.tile);
  const [thing, room] = [thingAt(world, from.point), roomAt(world, from.edge.tile)];
  switch (tool) {
    case "select":
      if (!thing) return room ? [world, roomKey(room)] : [world];
      return [from === to ? world : move(world, thing, to.edge), thing];
    case "room":
    case "extend": {
      const id = tool === "room" ? newRoomId(world) : room;
      if (!id) throw new Refusal("Begin inside the room that you want to make larger.");
      return [paint(world, tiles, id), roomKey(id)];
    }
    case "erase":
      return [paint(world, tiles, null)];
    case "wire":
      if (!thing || !world.scene.buttons.some(({ id }) => id === thing))
        throw new Refusal("A wire begins at a button.");
      return [wire(world, thing, thingAt(world, to.point) ?? ""), thing];
    case "opening":
      return [addOpening(world, to.edge)];
    case "button":
      return add(world, { colour: style.colour }, to.edge);
    case "furniture":
      return add(world, { kind: style.kind }, to.edge);
    case "safe":
      return [move(world, SAFE, to.edge), SAFE];
    case "start":
      return [move(world, START, to.edge), START];
    default:
      return add(world, tool, to.edge);
  }
}
