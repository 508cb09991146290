/** Mirrors `give_schemas.giver`. */

import type { World } from "../tasks/hunt/map";
import type { Outcome, Shown, ToBrowser } from "./episode";
import type { HuntEvent, HuntOptions, Pointers, Pose, Situation } from "./hunt";
import type { Exit } from "./pages";

export const MAX_INSTRUCTION_CHARS = 2_000;

export interface Instruct extends Pointers {
  type: "instruct";
  text: string;
}

export interface Standing {
  type: "standing";
  stage: "consent" | "idle" | "waiting" | "game" | "final";
  title: string;
  consent: string;
  instructions: string;
  recruited: boolean;
  games: number;
  games_each: number | null;
  away_seconds: number;
  withdrawal: string;
  seconds_left: number | null;
  episode: string | null;
  last_outcome: Outcome | null;
  exit: Exit | null;
  code: string | null;
  redirect: string | null;
  last_erased: boolean;
  has_waited: boolean;
}

export interface Opening {
  type: "opening";
  episode: string;
  seq: number;
  at: number;
  seconds: number;
  view: { world: World; situation: Situation; code_progress: number; options: HuntOptions };
  key: number;
  conversation: Shown<HuntEvent>[];
  away_seconds: number;
}

export interface Step {
  kind: "forward" | "backward" | "left" | "right" | "press" | "take";
  target: string | null;
  after: Pose;
}

export type Choice = { type: "consent"; agree: boolean } | { type: "ready" | "rest" | "finish" };

export type FromGiver =
  { type: "enter"; token: string } | Choice | { type: "do"; n: number; key: number; command: Instruct };

export type ToGiver =
  | Standing
  | Opening
  | { type: "plan"; steps: Step[] }
  | Exclude<ToBrowser<never, HuntEvent>, { type: "snapshot" }>;
