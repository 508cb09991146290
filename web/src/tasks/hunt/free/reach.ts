/** Mirrors `give_tasks.hunt.reach`: what a player who walks freely can press or take. */

import { type Floor, inReadingOrder, onOffer, type Target } from "../floor";
import { type Edge, type Point, type Situation, TROPHY } from "../protocol";
import { VECTORS } from "../scene/compass";
import { FRAME, PULL_BACK } from "../scene/dimensions";
import { crossings, distance, REACH, tileAt } from "./body";

/** How far to the right of straight ahead the middle of a wall lies, or null if it is out of reach. */
function bearingInReach(floor: Floor, situation: Situation, { tile, wall }: Edge): number | null {
  const { x, y, heading } = situation.pose;
  const here: Point = [x, y];
  const middle: Point = [tile[0] + 0.49 * VECTORS[wall][0], tile[1] + 0.49 * VECTORS[wall][1]];
  if (distance(here, middle) > REACH || floor.roomAt(tileAt(here)) !== floor.roomAt(tile)) return null;
  const [sin, cos] = [Math.sin((heading * Math.PI) / 180), Math.cos((heading * Math.PI) / 180)];
  const [dx, dy] = [middle[0] - x, middle[1] - y];
  const [right, ahead] = [dx * cos - dy * sin, dx * sin + dy * cos];
  if (ahead <= 0 || Math.abs(right) > FRAME.right * (ahead + PULL_BACK)) return null;
  for (const [left, side, entered] of crossings(here, middle)) {
    if (floor.obstacle({ tile: left, wall: side }, situation) || floor.armed(entered, situation)) return null;
  }
  return Math.atan2(right, ahead);
}

/** From left to right, and on one wall in reading order. */
export function withinReach(floor: Floor, situation: Situation): Target[] {
  const { buttons, safe } = floor.scene;
  const things: [Edge, Target][] = inReadingOrder(buttons).map((button) => [
    button,
    { id: button.id, button },
  ]);
  if (onOffer(situation)) things.push([safe, { id: TROPHY }]);
  return things
    .flatMap(([edge, target]) => {
      const bearing = bearingInReach(floor, situation, edge);
      return bearing === null ? [] : [{ bearing, target }];
    })
    .sort((a, b) => a.bearing - b.bearing)
    .map(({ target }) => target);
}
