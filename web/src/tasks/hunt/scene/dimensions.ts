/** The camera and the sizes of things, in tiles. `give_tasks.hunt.camera` judges sight by the same numbers. */

import type { Slot } from "../protocol";

export const EYE_HEIGHT = 0.8;
/** How far behind the player's position the eye is, where no wall is in the way. */
export const PULL_BACK = 0.42;
/** The edges of the frame, one tile in front of the eye. */
export const FRAME = { right: 0.96, top: 0.42, bottom: -0.78 };
/** Width over height of the view, in every window. */
export const ASPECT = 16 / 10;

export const WALL_HEIGHT = 1.5;
export const DOOR_HEIGHT = 1.2;
export const LINTEL = 0.08;
/** Half the width of the posts that stand beside every door and opening. */
export const POST = 0.04;

export const BUTTON = { size: 0.2, depth: 0.035 };
export const ALARM_TILE_SIZE = 0.96;
export const PICTURE_BOX = { x: -0.2, y: 0.82, width: 0.42, height: 0.44, depth: 0.04, slide: 0.43 };
export const SAFE_BOX = { x: -0.2, y: 0.79, width: 0.36, height: 0.36, depth: 0.025 };

/** The centre of a button: to the right of the middle of its wall, and above the floor. */
export function slotPosition(slot: Slot): [number, number] {
  const across = Number(slot.endsWith("right")) - Number(slot.endsWith("left"));
  const up = Number(slot.startsWith("top")) - Number(slot.startsWith("bottom"));
  return [0.125 * across, 0.82 + 0.115 * up];
}
