// Generated from give_schemas.episode by `make schemas`. Do not edit.
import type * as base from "./base";

/** One event as it is logged. `data` is its JSON, kept byte for byte. */
export interface Record {
  episode: string;
  /** Counts from 1, without gaps. */
  seq: number;
  type: string;
  /** Seconds on the episode's own clock, which starts once every role is there and stops in an outage. */
  at: number;
  /** Unix time at the world service. */
  wall: number;
  data: unknown;
  v: number;
  /** Unix time on the browser's clock, for events that a participant's command caused. */
  client_at?: number | null;
  /** For events that a system's command caused: the `seq` of the event that it was answering. */
  cause?: number | null;
  /** In an episode whose first event has `seats`: the seat whose command caused this event. */
  seat?: string | null;
}

export interface SystemRef {
  name: string;
  version: string;
  worker: string;
  /** If a person gives the instructions: an id that is the same in all their games, and names nobody. */
  giver?: string | null;
  /** How long that person may be disconnected. */
  away_seconds?: number | null;
}

/** Who holds one seat of an episode. */
export interface Occupant {
  kind: "person" | "system" | "simulated";
  /** Of a participant, or of a simulated player that connects as one. */
  participation?: string | null;
  /** Of a worker's program, or of a person who stands in for a system. */
  system?: SystemRef | null;
}

export interface Limits {
  /** The episode times out when its clock gets here. */
  seconds: number;
  /** How long a participant may be disconnected before the episode counts as abandoned. On a simulated clock, and in an automatic task: how long the system may take over one answer. */
  away_seconds: number;
}

/** The first event. It holds all that is needed to replay the episode. */
export interface Started {
  type: "started";
  task: string;
  config: unknown;
  seed: number;
  platform_version: string;
  limits: Limits;
  clock: base.ClockKind;
  purpose: "evaluation" | "tutorial";
  /** The name of the world, or of whatever else the episode is about. */
  material: string;
  system: SystemRef | null;
  /** The systems among which this one was drawn. */
  eligible: string[];
  participation: string | null;
  /** `person`, or the name of the simulated player. */
  player: string;
  study: string | null;
  study_version: number | null;
  run: string | null;
  format: number;
  /** The study's, which systems are told. */
  language: string;
  /** Who holds each seat. `participation` and `system` repeat the first of their kind. Left empty, those two hold the seats `participant` and `system`. */
  seats: { [key: string]: Occupant };
  /** In a study: its place among its participants' episodes, from 0. */
  position: number | null;
  /** The level of each of the study's own factors. */
  factors: { [key: string]: string };
}

export interface Connected {
  type: "connected";
  role: string;
}

export interface Disconnected {
  type: "disconnected";
  role: string;
  /** The platform lost the connection; the other side did not leave. The clock stands until it is back. */
  outage?: boolean;
  /** For so many seconds before this event the outage had begun, and the clock still ran. */
  unnoticed?: number;
}

/** The platform could not run this episode for a while. Its clock stood still meanwhile. */
export interface Stalled {
  type: "stalled";
  seconds: number;
}

/** A simulated clock reached the time at which `role` asked to be woken. */
export interface Woken {
  type: "woken";
  role: string;
}

/** A system's remark for the log. No participant sees it. */
export interface Note {
  type: "note";
  text: string;
  data?: { [key: string]: unknown };
}

export interface Noted {
  type: "noted";
  text: string;
  data?: { [key: string]: unknown };
}

/** What may confound a result. The browser reports the fields that it has just measured. */
export interface Conditions {
  fps?: number | null;
  rtt_ms?: number | null;
  input?: "keyboard" | "mouse" | "touch" | null;
  hidden?: boolean | null;
}

export interface Observe {
  type: "observe";
  conditions: Conditions;
}

export interface Observed {
  type: "observed";
  conditions: Conditions;
}

/** The participant gives up. */
export interface Quit {
  type: "quit";
}

/** Sent by the engine when a task's deadline has come. */
export interface Tick {
  type: "tick";
}

/** The last event. */
export interface Ended {
  type: "ended";
  outcome: base.Outcome;
  detail?: string;
  /** In an episode whose first event has `seats`: the one that quit, stayed away or failed. */
  seat?: string | null;
}

export const ERASED = {"type":"ended","outcome":"cancelled","detail":"The participant was erased."};
