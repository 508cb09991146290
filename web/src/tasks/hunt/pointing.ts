/** An instruction's arrow and highlight in words, for screen readers. */

import { t } from "../../i18n";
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

const HEADINGS = [t("forward"), t("to the right"), t("back"), t("to the left")];

export function buttonName({ colour, slot }: Button): string {
  const button = t(`the ${colour} button`);
  return slot === "centre" ? button : `${button}, ${t(slot.replace("-", " "))}`;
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
  if (door) return [t("a door"), onWall(door), onWall(door, 0.51)];
  if (alarm) return [t("an alarm tile"), alarm.tile];
  if (landmark) return [t(`the ${landmark.kind}`), onWall(landmark, 0.3)];
  const shown =
    id === PICTURE || (id === SAFE && situation.picture_aside) || (id === TROPHY && onOffer(situation));
  return shown ? [t(`the ${id}`), onWall(scene.safe)] : [""];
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
  const sideways = right < 0 ? t("to the left") : t("to the right");
  const [first, second] = [steps(ahead, t("ahead")), steps(Math.abs(right), sideways)].filter(Boolean);
  if (first) return second ? t("{first} and {second}", { first, second }) : first;
  if (Math.max(ahead, Math.abs(right)) < 0.25) return t("where you stand");
  if (ahead > Math.abs(right)) return t("in front of you");
  return right < 0 ? t("on your left") : t("on your right");
}

function steps(tiles: number, direction: string): string {
  const count = Math.round(tiles);
  return count > 0
    ? t("{count, plural, one {# step} other {# steps}} {direction}", { count, direction })
    : "";
}

function directionOf(arrow: Pose, viewer: Pose): string {
  return HEADINGS[Math.round((arrow.heading - viewer.heading + 720) / 90) % 4] ?? "";
}

/** Only what is in view is described, since the picture gives no hint of the rest either. */
export function describePointers(floor: Floor, situation: Situation, pointers: Pointers = {}): string {
  const { highlight, arrow } = pointers;
  const sentences = [];
  if (highlight) {
    const [name, ...points] = locate(highlight, floor.scene, situation);
    const place = points.map((point) => placeInView(floor, situation, point)).find(Boolean);
    if (place) sentences.push(t("Highlighted: {name}, {place}.", { name, place }));
  }
  const place = arrow && placeInView(floor, situation, [arrow.x, arrow.y]);
  if (place)
    sentences.push(
      t("An arrow on the floor, {place}, points {direction}.", {
        place,
        direction: directionOf(arrow, situation.pose),
      }),
    );
  return sentences.join(" ");
}
