/** The arrows on the screen in free movement: each acts for as long as a finger or the mouse is down on it. */

import type { ComponentProps } from "preact";
import type { Movement } from "../protocol";
import type { Held } from "./held";

/** A keyboard or a screen reader can only click, which counts as holding for this long. */
const NUDGE_MS = 250;

export function holdable(held: Held, movement: Movement): ComponentProps<"button"> {
  const release = ({ pointerId }: PointerEvent) => held.release(`pointer ${pointerId}`);
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      // So that the release is heard even if the finger has slipped off.
      event.currentTarget.setPointerCapture(event.pointerId);
      held.hold(`pointer ${event.pointerId}`, movement);
    },
    onPointerUp: release,
    onPointerCancel: release,
    onLostPointerCapture: release,
    // A long touch would open the browser's menu.
    onContextMenu: (event) => event.preventDefault(),
    onClick({ detail }) {
      if (detail > 0) return;
      held.hold(movement.direction, movement);
      setTimeout(() => held.release(movement.direction), NUDGE_MS);
    },
  };
}
