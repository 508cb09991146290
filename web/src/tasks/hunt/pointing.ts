/** An instruction's arrow and highlight in words, for screen readers. */

import { type Floor, onOffer } from "./floor";
import { crossings } from "./free/body";
import {
  type Button,
  type Edge,
  PICTURE,
  type Point,
  type Pointers,
  type Pose,
  SAFE,
  type Scene,
  type Situation,
  TROPHY,
} from "./protocol";
import { VECTORS } from "./scene/compass";
import { FRAME, PULL_BACK } from "./scene/dimensions";

const HEADINGS = ["forward", "to the right", "back", "to the left"];

export function buttonName({ colour, slot }: Button): string {
  return `the ${colour} button${slot === "centre" ? "" : `, ${slot.replace("-", " ")}`}`;
}

/** The middle of a wall, just inside its tile. A depth over a half is on the other side. */
function onWall({ tile, wall }: Edge, depth = 0.49): Point {
  return [tile[0] + depth * VECTORS[wall][0], tile[1] + depth * VECTORS[wall][1]];
}

/** An object's name, and the points at which it can be seen. What is hidden in the safe has none. */
function locate(id: string, scene: Scene, situation: Situation): [string, ...Point[]] {
  const named = (each: { id: string }) => each.id === id;
  const [button, door] = [scene.buttons.find(named), scene.doors.find(named)];
  const [alarm, landmark] = [scene.alarm_tiles.find(named), scene.landmarks.find(named)];
  if (button) return [buttonName(button), onWall(button)];
  if (door) return ["a door", onWall(door), onWall(door, 0.51)];
  if (alarm) return ["an alarm tile", alarm.tile];
  if (landmark) return [`the ${landmark.kind}`, onWall(landmark, 0.3)];
  const shown =
    id === PICTURE || (id === SAFE && situation.picture_aside) || (id === TROPHY && onOffer(situation));
  return shown ? [`the ${id}`, onWall(scene.safe)] : [""];
}

/** Where a point lies, as in "2 steps ahead and 1 step to the left", or null if it is out of view. */
function placeInView(floor: Floor, situation: Situation, point: Point): string | null {
  const { x, y, heading } = situation.pose;
  const [sin, cos] = [Math.sin((heading * Math.PI) / 180), Math.cos((heading * Math.PI) / 180)];
  const [dx, dy] = [point[0] - x, point[1] - y];
  const [right, ahead] = [dx * cos - dy * sin, dx * sin + dy * cos];
  // The half tile lets in what the frame cuts through.
  if (ahead < -PULL_BACK || Math.abs(right) > FRAME.right * (ahead + PULL_BACK) + 0.5) return null;
  for (const [tile, wall] of crossings([x, y], point)) {
    if (floor.obstacle({ tile, wall }, situation)) return null;
  }
  const side = right < 0 ? "left" : "right";
  const parts = [steps(ahead, "ahead"), steps(Math.abs(right), `to the ${side}`)].filter(Boolean);
  if (parts.length) return parts.join(" and ");
  if (Math.max(ahead, Math.abs(right)) < 0.25) return "where you stand";
  return ahead > Math.abs(right) ? "in front of you" : `on your ${side}`;
}

function steps(tiles: number, direction: string): string {
  const count = Math.round(tiles);
  return count > 0 ? `${count} ${count > 1 ? "steps" : "step"} ${direction}` : "";
}

function directionOf(arrow: Pose, viewer: Pose): string | undefined {
  return HEADINGS[Math.round((arrow.heading - viewer.heading + 720) / 90) % 4];
}

/** Only what is in view is described, since the picture gives no hint of the rest either. */
export function describePointers(floor: Floor, situation: Situation, pointers: Pointers = {}): string {
  const { highlight, arrow } = pointers;
  const sentences = [];
  if (highlight) {
    const [name, ...points] = locate(highlight, floor.scene, situation);
    const place = points.map((point) => placeInView(floor, situation, point)).find(Boolean);
    if (place) sentences.push(`Highlighted: ${name}, ${place}.`);
  }
  const place = arrow && placeInView(floor, situation, [arrow.x, arrow.y]);
  if (place) sentences.push(`An arrow on the floor, ${place}, points ${directionOf(arrow, situation.pose)}.`);
  return sentences.join(" ");
}
