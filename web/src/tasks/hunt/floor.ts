/** As much of the rules as the player can see: where one can walk, and what is within reach. */

import {
  type Button,
  type Edge,
  type Movement,
  type Pose,
  type Scene,
  type Side,
  type Situation,
  type Slot,
  type Tile,
  TROPHY,
} from "./protocol";
import { beyond, edgeKey, SIDES } from "./scene/compass";

const READING_ORDER: Slot[] = [
  "top-left",
  "top",
  "top-right",
  "left",
  "centre",
  "right",
  "bottom-left",
  "bottom",
  "bottom-right",
];

export type Obstacle = "wall" | "door";

export interface Target {
  id: string;
  /** Missing for the trophy. */
  button?: Button;
}

const tileOf = (pose: Pose): Tile => [Math.round(pose.x), Math.round(pose.y)];
const sameFace = (a: Edge, b: Edge) => a.wall === b.wall && String(a.tile) === String(b.tile);

function faced(pose: Pose, quarterTurns = 0): Edge {
  return { tile: tileOf(pose), wall: SIDES[(Math.round(pose.heading / 90) + quarterTurns) % 4] as Side };
}

export function inReadingOrder(buttons: readonly Button[]): Button[] {
  return [...buttons].sort((a, b) => READING_ORDER.indexOf(a.slot) - READING_ORDER.indexOf(b.slot));
}

/** Whether the trophy is there to be taken. */
export function onOffer({ picture_aside, safe_open, trophy_taken }: Situation): boolean {
  return picture_aside && safe_open && !trophy_taken;
}

export class Floor {
  private readonly rooms: Map<string, string>;
  private readonly doors: Map<string, string>;
  private readonly openings: Set<string>;
  private readonly alarms: Map<string, string>;

  constructor(readonly scene: Scene) {
    this.rooms = new Map(scene.rooms.flatMap((room) => room.tiles.map((tile) => [String(tile), room.id])));
    this.doors = new Map(scene.doors.map((door) => [edgeKey(door), door.id]));
    this.openings = new Set(scene.openings.map(edgeKey));
    this.alarms = new Map(scene.alarm_tiles.map((alarm) => [String(alarm.tile), alarm.id]));
  }

  /** The pose after a movement, or what is in its way. */
  after(situation: Situation, { type, direction }: Movement): Pose | Obstacle {
    const { pose } = situation;
    if (type === "turn")
      return { ...pose, heading: (pose.heading + (direction === "left" ? 270 : 90)) % 360 };
    const edge = faced(pose, direction === "forward" ? 0 : 2);
    const [x, y] = beyond(edge);
    return this.obstacle(edge, situation) ?? { ...pose, x, y };
  }

  roomAt(tile: Tile): string | undefined {
    return this.rooms.get(String(tile));
  }

  /** What keeps the player from crossing an edge, if anything. */
  obstacle(edge: Edge, { open_doors }: Situation): Obstacle | null {
    const room = this.roomAt(beyond(edge));
    const door = this.doors.get(edgeKey(edge));
    if (door !== undefined && !open_doors.includes(door)) return "door";
    const joined = door !== undefined || this.openings.has(edgeKey(edge));
    return room === undefined || (room !== this.roomAt(edge.tile) && !joined) ? "wall" : null;
  }

  armed(tile: Tile, { armed_tiles }: Situation): boolean {
    const alarm = this.alarms.get(String(tile));
    return alarm !== undefined && armed_tiles.includes(alarm);
  }

  onArmedTile(situation: Situation): boolean {
    return this.armed(tileOf(situation.pose), situation);
  }

  /** What can be pressed or taken on the grid, in reading order. */
  withinReach(situation: Situation): Target[] {
    const edge = faced(situation.pose);
    const here = this.scene.buttons.filter((button) => sameFace(button, edge));
    const buttons = inReadingOrder(here).map((button) => ({ id: button.id, button }));
    return onOffer(situation) && sameFace(this.scene.safe, edge) ? [...buttons, { id: TROPHY }] : buttons;
  }
}
