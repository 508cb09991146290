/** The plan and the world's objects, in words that a stranger understands. */

import { t } from "../../../i18n";
import type { World } from "../map";
import { PICTURE, type Pose, SAFE, type Scene, TROPHY } from "../protocol";
import type { Step } from "./protocol";

/** The way to one press, or to the trophy. */
export interface Leg {
  way: string[];
  goal: string;
  /** What reaching the goal does. */
  why: string;
}

export function nameOf({ buttons, doors, alarm_tiles, landmarks }: Scene, id: string): string {
  const button = buttons.find((each) => each.id === id);
  const landmark = landmarks.find((each) => each.id === id);
  if (button) return `${t(`${button.colour} button`)} ${id.slice(1)}`;
  if (landmark) return t(`the ${landmark.kind}`);
  if (doors.some((each) => each.id === id)) return t("door {id}", { id });
  if (alarm_tiles.some((each) => each.id === id)) return t("alarm tile {id}", { id });
  return [PICTURE, SAFE, TROPHY].includes(id) ? t(`the ${id}`) : id;
}

const EFFECTS = {
  open: (name: string) => t("opens {name}", { name }),
  close: (name: string) => t("closes {name}", { name }),
  toggle: (name: string) => t("switches {name}", { name }),
  arm: (name: string) => t("turns on {name}", { name }),
  disarm: (name: string) => t("turns off {name}", { name }),
  move: (name: string) => t("moves {name}", { name }),
  alarm: () => t("sets off the alarm"),
};

/** What a button does: "opens door d1". It is empty for a button that does nothing. */
export function purposeOf({ scene, effects, code }: World, button: string): string {
  return effects
    .filter((effect) => effect.button === button)
    .map(({ kind, target }) => EFFECTS[kind](nameOf(scene, target ?? "")))
    .concat(code.includes(button) ? [t("is part of the safe's code")] : [])
    .reduce((first, second) => (first ? t("{first} and {second}", { first, second }) : second), "");
}

function stepByStep(moves: readonly Step[]): string[] {
  const runs: [Step["kind"], number][] = [];
  for (const { kind } of moves) {
    const last = runs.at(-1);
    if (last?.[0] === kind) last[1]++;
    else runs.push([kind, 1]);
  }
  return runs.map(([kind, times]) => {
    if (kind === "left" || kind === "right") return times > 1 ? t("turn round") : t(`turn ${kind}`);
    const direction = kind === "forward" ? t("forward") : t("back");
    return t("{count, plural, one {# step} other {# steps}} {direction}", { count: times, direction });
  });
}

/** Someone who walks freely has no steps to count. */
function roughly(from: Pose, moves: readonly Step[], scene: Scene): string[] {
  const way = [];
  const tileOf = ({ x, y }: Pose) => String([Math.round(x), Math.round(y)]);
  const next = moves.find(({ after }) => tileOf(after) !== tileOf(from))?.after;
  const bearing = next
    ? (Math.atan2(next.x - from.x, next.y - from.y) * 180) / Math.PI
    : (moves.at(-1)?.after.heading ?? from.heading);
  const turn = ((bearing - from.heading + 900) % 360) - 180;
  if (Math.abs(turn) > 135) way.push(t("turn round"));
  else if (Math.abs(turn) > 30) way.push(turn < 0 ? t("turn left") : t("turn right"));

  const roomOf = (pose: Pose) =>
    scene.rooms.find(({ tiles }) => tiles.some((tile) => String(tile) === tileOf(pose)));
  const rooms = [from, ...moves.map(({ after }) => after)].map(roomOf);
  const doorways = rooms.filter((room, index) => index > 0 && room !== rooms[index - 1]).length;
  if (doorways)
    way.push(
      doorways > 1 ? t("walk through {doorways} doorways", { doorways }) : t("walk into the next room"),
    );
  else if (next) way.push(t("walk on in this room"));
  return way;
}

export function legsOf(world: World, pose: Pose, plan: readonly Step[], free: boolean): Leg[] {
  const legs: Leg[] = [];
  let [from, moves] = [pose, [] as Step[]];
  for (const action of plan) {
    if (!action.target) {
      moves.push(action);
      continue;
    }
    legs.push({
      way: free ? roughly(from, moves, world.scene) : stepByStep(moves),
      goal:
        action.kind === "take"
          ? t("take the trophy")
          : t("press {name}", { name: nameOf(world.scene, action.target) }),
      why: purposeOf(world, action.target),
    });
    [from, moves] = [action.after, []];
  }
  return legs;
}
