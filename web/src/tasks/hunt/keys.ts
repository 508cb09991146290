/** The keyboard. */

import { listenForRelease } from "./free/held";
import type { Movement } from "./protocol";
import type { Session } from "./session";

export const FORWARD: Movement = { type: "move", direction: "forward" };
export const BACKWARD: Movement = { type: "move", direction: "backward" };
export const LEFT: Movement = { type: "turn", direction: "left" };
export const RIGHT: Movement = { type: "turn", direction: "right" };

/** By position, so that the four letters lie together on every layout. */
const MOVEMENTS: Record<string, Movement> = {
  ArrowUp: FORWARD,
  KeyW: FORWARD,
  ArrowDown: BACKWARD,
  KeyS: BACKWARD,
  ArrowLeft: LEFT,
  KeyA: LEFT,
  ArrowRight: RIGHT,
  KeyD: RIGHT,
};

/** On the grid, a held key walks at this pace, which leaves time to let go before an alarm tile. */
const REPEAT_MS = 320;

/** Keys that are pressed in one of these are not meant for the game. */
const ELSEWHERE = "dialog[open], input, textarea, select, [contenteditable]";

export type Intent = Movement | { type: "help" } | { type: "use"; index?: number };

/** A key goes by its letter, and by its position on keyboards that have no Latin letters. */
export function isLetter({ code, key }: Pick<KeyboardEvent, "code" | "key">, letter: string): boolean {
  return /^[a-z]$/i.test(key) ? key.toLowerCase() === letter : code === `Key${letter.toUpperCase()}`;
}

export function intentOf({ code, key }: Pick<KeyboardEvent, "code" | "key">): Intent | undefined {
  const movement = MOVEMENTS[code];
  if (movement) return movement;
  if (isLetter({ code, key }, "h")) return { type: "help" };
  if (key === " " || key === "Enter") return { type: "use" };
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code);
  return digit ? { type: "use", index: Number(digit[1]) - 1 } : undefined;
}

function use(session: Session, index?: number): void {
  const { targets } = session;
  const target = targets[index ?? 0];
  if (index === undefined && targets.length > 1)
    session.hint("Click the button you want, or type its number.");
  else if (target) session.use(target);
  else if (targets.length === 0) session.hint("Nothing is within reach. Walk right up to it and face it.");
}

/** Gives the function that stops listening. `home` takes the focus when the player moves. */
export function listenToKeys(session: Session, home: HTMLElement): () => void {
  let lastMove = 0;
  function onKey(event: KeyboardEvent) {
    const intent = intentOf(event);
    if (!intent || event.ctrlKey || event.metaKey || event.altKey || session.status !== "live") return;
    const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
    if (within(ELSEWHERE)) return;
    if (intent.type === "use" && intent.index === undefined && within("button, a, summary")) return;
    event.preventDefault();
    if (intent.type === "move" || intent.type === "turn") {
      // In free movement, a player who has been stopped must press again.
      if (event.repeat && (session.roaming || event.timeStamp - lastMove < REPEAT_MS)) return;
      lastMove = event.timeStamp;
      home.focus({ preventScroll: true });
      if (session.roaming) session.roaming.held.hold(event.code, intent);
      else session.move(intent);
    } else if (!event.repeat) {
      if (intent.type === "help") session.askForHelp();
      else use(session, intent.index);
    }
  }
  window.addEventListener("keydown", onKey);
  const stopReleasing = session.roaming && listenForRelease(session.roaming.held, ELSEWHERE);
  return () => {
    window.removeEventListener("keydown", onKey);
    stopReleasing?.();
  };
}
