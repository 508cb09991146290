// Generated from give_schemas.worker by `make schemas`. Do not edit.
import type * as base from "./base";

export const HEARTBEAT_SECONDS = 1.0;

export const SILENCE_SECONDS = 4.0;

export const MAX_BATCH_BYTES = 1048576;

export const MAX_CAPACITY = 10000;

export const STOPPED = "The worker was stopped.";

export const OUTAGE = "The model's provider failed";

export const WEBSOCKET_PATH = "/worker";

export interface Message {
  type: "Message";
}

/** The only message of a session's first batch. The worker then waits for `Welcome`. */
export interface Hello {
  type: "hello";
  /** Random, and the same for the life of the process. */
  worker: string;
  system: string;
  task: string;
  version: string;
  capacity: number;
  /** The episodes in progress, each with the last `seq` received. */
  episodes?: { [key: string]: number };
  /** The hunt: the worker understands free movement. If not, such games are told in the grid's terms. */
  exact_poses?: boolean;
}

/** A command. `n` counts from 1 within the episode and goes on across sessions. */
export interface Act {
  type: "act";
  episode: string;
  n: number;
  command: unknown;
  /** The `seq` of the event that this answers. */
  cause?: number | null;
}

/** On a simulated clock: all up to `seq` is dealt with. Wake me at `wake_at`, if nothing comes first. */
export interface Done {
  type: "done";
  episode: string;
  seq: number;
  wake_at?: number | null;
}

/** The system cannot go on with this episode, which ends as `system_failed`. */
export interface Failed {
  type: "failed";
  episode: string;
  error: string;
  /** The provider of the system's model failed. Outside a challenge, the end is then `platform_failed`. */
  outage?: boolean;
}

/** A new capacity. A worker that wants to stop announces 0 and finishes its episodes. */
export interface Capacity {
  type: "capacity";
  capacity: number;
}

/** The worker is leaving for good. Its episodes in progress end as `system_failed`. */
export interface Goodbye {
  type: "goodbye";
}

export interface Welcome {
  type: "welcome";
  /** Over RabbitMQ: the routing key for the rest of this session. */
  route: string;
}

/** The worker is not accepted, and trying again will not help. */
export interface Rejected {
  type: "rejected";
  reason: string;
}

/** The gateway has lost track of this session: open a new one. */
export interface Reset {
  type: "reset";
  reason?: string;
}

/** A new episode, with the system's view of it after the event `seq`. */
export interface Begin {
  type: "begin";
  /** A `seat_id`, here and in every other message. */
  episode: string;
  task: string;
  seq: number;
  at: number;
  /** For the system's own random choices. It is not the seed of the rules. */
  seed: number;
  clock: base.ClockKind;
  view: unknown;
  /** The name of the seat that the system holds. */
  seat?: string;
  /** The study's language, as a BCP 47 tag such as `de` or `pt-BR`. */
  language?: string;
}

/** An event. `seq` rises, with gaps where an event was not for the system. `ended` is the last. */
export interface Happened {
  type: "happened";
  episode: string;
  seq: number;
  at: number;
  event: unknown;
}

/** Every `Act` up to `n` has been dealt with, and these among them were refused. */
export interface Acknowledged {
  type: "acknowledged";
  episode: string;
  n: number;
  refusals?: base.Refusal[];
}

/** The platform knows no such episode for this worker: forget it. */
export interface Dropped {
  type: "dropped";
  episode: string;
  reason: string;
}

export type FromWorker = Hello | Act | Done | Failed | Capacity | Goodbye;

export type ToWorker = Welcome | Rejected | Reset | Begin | Happened | Acknowledged | Dropped;

/** Decode as `Batch[Raw]` and then each message singly, skipping unknown types: formats grow. */
export interface Batch {
  /** Random, chosen by the worker. Batches of any other session than the current one are ignored. */
  session: string;
  /** Counts from 1 in each direction. `Reset` and `Rejected` hold whatever their batch's number. */
  n: number;
  worker: string;
  messages: unknown[];
  v: number;
}

export const HELLO_ROUTE = "hello";
