/** The part of `give_schemas.hunt` that a player's browser is never sent. */

import type { Scene, Situation } from "../../../protocol/hunt";

export interface Effect {
  button: string;
  kind: "open" | "close" | "toggle" | "arm" | "disarm" | "move" | "alarm";
  target: string | null;
}

export interface World {
  name: string;
  scene: Scene;
  start: Situation;
  effects: readonly Effect[];
  /** The buttons that open the safe, in order. */
  code: readonly string[];
}
