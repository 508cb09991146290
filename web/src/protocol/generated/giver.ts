// Generated from give_schemas.giver by `make schemas`. Do not edit.
import type * as base from "./base";
import type * as browser from "./browser";
import type * as hunt from "./hunt";
import type * as study from "./study";

export const VERSION = "person";

export const SYSTEM = "system";

export type Stage = "consent" | "idle" | "waiting" | "game" | "final";

export interface Admitted {
  token: string;
}

export interface Enter {
  type: "enter";
  token: string;
}

export interface Consent {
  type: "consent";
  agree: boolean;
}

/** Go into the waiting room. */
export interface Ready {
  type: "ready";
}

/** Leave the waiting room. */
export interface Rest {
  type: "rest";
}

/** Give no more instructions. A game in progress ends as `system_failed`. A recruit who has waited, and for whom no player has come, leaves as `waited_too_long`. */
export interface Finish {
  type: "finish";
}

/** Where the giver is. It is sent first, and whenever that changes. */
export interface Standing {
  type: "standing";
  stage: Stage;
  title: string;
  consent: string;
  /** The researcher's briefing. */
  instructions: string;
  recruited: boolean;
  /** How many they have been given, with the one in progress. */
  games: number;
  /** After so many, a recruit has finished. */
  games_each: number | null;
  away_seconds: number;
  /** The key in the giver's own link for withdrawing. */
  withdrawal: string;
  /** Of a recruit's wait. */
  seconds_left: number | null;
  /** The game in progress, or the one that has just ended. */
  episode: string | null;
  last_outcome: base.Outcome | null;
  exit: study.Exit | null;
  code: string | null;
  redirect: string | null;
  /** The last game was stopped because its player withdrew or was erased. */
  last_erased: boolean;
  /** They have spent time in the waiting room. */
  has_waited: boolean;
  task: string;
  /** Theirs in `episode`. */
  seat: string;
  markdown: boolean;
  /** As on a participant's page. */
  images: { [key: string]: string };
}

/** A game as it stands after the event `seq`. It comes once the player is there, and on each socket. */
export interface Opening {
  type: "opening";
  episode: string;
  seq: number;
  at: number;
  /** The time limit. */
  seconds: number;
  /** The view of the giver's seat. In the hunt, a `hunt.SystemView` without the player's answers. */
  view: unknown;
  /** A `Do` whose key is not above this has been applied. */
  key: number;
  /** The latest instructions, utterances and requests for help. */
  conversation: browser.Shown[];
  /** How long the player may be disconnected. */
  away_seconds: number;
}

export interface Step {
  kind: string;
  target: string | null;
  after: hunt.Pose;
}

/** A shortest safe way to win. It is empty if there is none. */
export interface Plan {
  type: "plan";
  steps: Step[];
}

export type FromGiver = Enter | Consent | Ready | Rest | Finish | browser.Do | browser.Ping;

export type ToGiver = Standing | Opening | Plan | browser.Update | browser.Pong | browser.Link | browser.Error;
