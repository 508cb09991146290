/** Which keys and on-screen arrows are down, and what they add up to. */

import type { Movement } from "../protocol";

/** Each is -1, 0 or 1. Forward and right are positive. */
export interface Steering {
  drive: number;
  turn: number;
}

export const AT_REST: Steering = { drive: 0, turn: 0 };

export class Held {
  /** By key or finger, so that letting go of ↑ does not stop someone who also holds W. */
  private readonly down = new Map<string, Movement["direction"]>();

  constructor(private readonly changed: (steering: Steering) => void) {}

  hold(source: string, { direction }: Movement): void {
    if (this.down.get(source) === direction) return;
    this.down.set(source, direction);
    this.report();
  }

  release(source: string): void {
    if (this.down.delete(source)) this.report();
  }

  releaseAll(): void {
    if (!this.down.size) return;
    this.down.clear();
    this.report();
  }

  private report(): void {
    const directions = new Set(this.down.values());
    this.changed({
      drive: Number(directions.has("forward")) - Number(directions.has("backward")),
      turn: Number(directions.has("right")) - Number(directions.has("left")),
    });
  }
}

/**
 * Lets go of a key when it comes up, and of everything whenever that news might never arrive: in another window
 * or tab, under a menu, or while ⌘ is down. Typing and dialogs stop the player too. Gives the function that stops it.
 */
export function listenForRelease(held: Held, elsewhere: string): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal };
  const releaseAll = () => held.releaseAll();
  window.addEventListener("keyup", ({ code }) => held.release(code), { ...options, capture: true });
  window.addEventListener("keydown", ({ metaKey }) => metaKey && releaseAll(), options);
  window.addEventListener("blur", releaseAll, options);
  window.addEventListener("contextmenu", (event) => event.defaultPrevented || releaseAll(), options);
  document.addEventListener("visibilitychange", releaseAll, options);
  document.addEventListener(
    "focusin",
    ({ target }) => target instanceof Element && target.closest(elsewhere) && releaseAll(),
    options,
  );
  return () => {
    stop.abort();
    releaseAll();
  };
}
