// Generated from give_schemas.bus by `make schemas`. Do not edit.
import type * as base from "./base";

export const SHARDS = 64;

export const RUN_PREFIX = "run-";

export const BRIDGE_PREFIX = "bridge-";

export interface Message {
  type: "Message";
  episode: string;
}

export interface Start {
  type: "start";
  episode: string;
  /** The episode's first event. */
  started: unknown;
  /** The inbox at which its workers were last seen. */
  gateway?: string;
  /** The same by seat, for those that were seen elsewhere. */
  gateways?: { [key: string]: string };
}

/** End an episode whose live state was lost. Its stored log stops at `seq`, at the time `at`. */
export interface EndLost {
  type: "bury";
  episode: string;
  seq: number;
  at: number;
  holders?: { [key: string]: string };
}

export type Bury = EndLost;

/** End an episode from outside its seats. */
export interface Cancel {
  type: "cancel";
  episode: string;
  outcome?: base.Outcome;
  detail?: string;
  /** The one whose fault it is. */
  seat?: string | null;
}

/** Belongs to one attachment of one role. A higher `epoch` fences every lower one. */
export interface Addressed {
  type: "Addressed";
  episode: string;
  role: string;
  epoch: number;
}

export interface FromEdge {
  type: "FromEdge";
  episode: string;
  role: string;
  epoch: number;
  inbox: string;
}

export interface Attach {
  type: "attach";
  episode: string;
  role: string;
  epoch: number;
  inbox: string;
  /** Who is asking: see `holder_of`. */
  holder: string;
}

/** It is repeated until `Denied` or `Over` answers it. */
export interface Detach {
  type: "detach";
  episode: string;
  role: string;
  epoch: number;
  inbox: string;
  outage?: boolean;
}

/** The edge is still here, and asks whether it has missed anything. */
export interface Poll {
  type: "poll";
  episode: string;
  role: string;
  epoch: number;
  inbox: string;
  /** The last `Update.acked` that it got. */
  seen: number;
  /** The edge has not heard from its worker or browser lately, though it has not given up on it. */
  silent?: boolean;
}

/** Applied once, in the order of `n`, which counts from 1 within the epoch. */
export interface Order {
  type: "Order";
  episode: string;
  role: string;
  epoch: number;
  inbox: string;
  n: number;
  seen: number;
}

export interface Do {
  type: "do";
  episode: string;
  role: string;
  epoch: number;
  inbox: string;
  n: number;
  seen: number;
  /** JSON from outside, as a string so that nothing in it can spoil the list around it. */
  command: string;
  /** Rises through the episode, across epochs. A command whose key has been passed is skipped. */
  key?: number | null;
  client_at?: number | null;
  cause?: number | null;
}

/** On a simulated clock: this role has dealt with all up to `seq`. */
export interface Ready {
  type: "ready";
  episode: string;
  role: string;
  epoch: number;
  inbox: string;
  n: number;
  seen: number;
  seq: number;
  wake_at?: number | null;
}

export interface Abort {
  type: "abort";
  episode: string;
  role: string;
  epoch: number;
  inbox: string;
  n: number;
  seen: number;
  outcome: base.Outcome;
  detail: string;
}

/** The role's view after the event `seq`. It comes once every role has attached. */
export interface Attached {
  type: "attached";
  episode: string;
  role: string;
  epoch: number;
  task: string;
  clock: base.ClockKind;
  /** The role's own; it does not give away the seed of the rules. */
  seed: number;
  seq: number;
  at: number;
  view: unknown;
  key: number;
  /** The `seq` of the last event that was for this role. */
  told: number;
  language?: string;
}

/** An event as one role may see it. */
export interface Projected {
  seq: number;
  at: number;
  type: string;
  event: unknown;
}

export interface Update {
  type: "update";
  episode: string;
  role: string;
  epoch: number;
  /** The `seq` of the role's last event before these. An edge that lacks it has missed some. */
  told: number;
  acked: number;
  events?: Projected[];
  refusals?: base.Refusal[];
  /** The clock stands, because the platform has lost another role's connection. */
  halted?: boolean;
  /** The other roles that have disconnected or gone silent, and may yet come back. The clock runs. */
  away?: string[];
}

/** The episode has ended, with the event `seq`. */
export interface Over {
  type: "over";
  episode: string;
  role: string;
  epoch: number;
  seq: number;
}

/** This attachment is finished: it was `replaced`, or is `unauthorised`. */
export interface Denied {
  type: "denied";
  episode: string;
  role: string;
  epoch: number;
  code: string;
}

/** To a gateway: attach this worker. It is repeated until the worker is attached. */
export interface Invite {
  type: "invite";
  episode: string;
  system: string;
  worker: string;
  seat?: string;
}

/** A worker that is connected to a gateway. */
export interface Presence {
  system: string;
  worker: string;
  task: string;
  version: string;
  capacity: number;
  gateway: string;
}

export type ToWorld = Start | EndLost | Cancel | Attach | Detach | Poll | Do | Ready | Abort;

export type ToEdge = Attached | Update | Over | Denied | Invite;
