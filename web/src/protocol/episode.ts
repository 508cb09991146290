/** Mirrors `give_schemas.episode`, and the socket's frames in `give_schemas.browser`. */

export type Outcome =
  | "won"
  | "lost"
  | "completed"
  | "cancelled"
  | "abandoned"
  | "timed_out"
  | "system_failed"
  | "platform_failed";

export type Role = "participant" | "system";

/** The `detail` of an episode that is `cancelled` because one of its people withdrew or was erased. */
export const ERASED = "The participant was erased.";

export type InputDevice = "keyboard" | "mouse" | "touch";

export interface Conditions {
  fps?: number;
  rtt_ms?: number;
  input?: InputDevice;
  hidden?: boolean;
}

export type SharedCommand = { type: "observe"; conditions: Conditions } | { type: "quit" };

export interface Ended {
  type: "ended";
  outcome: Outcome;
  detail?: string;
}

export interface Refusal {
  n: number;
  code: string;
  reason: string;
}

export interface Shown<Event> {
  seq: number;
  at: number;
  event: Event | Ended;
}

export type FromBrowser<Command> =
  | { type: "enter"; token: string; episode: string }
  | { type: "do"; n: number; command: Command | SharedCommand; client_at: number; key?: number }
  | { type: "ping"; t: number };

export type ToBrowser<View, Event> =
  | { type: "snapshot"; seq: number; at: number; view: View; key?: number }
  | { type: "update"; events?: Shown<Event>[]; acked?: number; refusals?: Refusal[] }
  | { type: "pong"; t: number }
  | { type: "link"; healthy: boolean; away?: Role[] }
  | { type: "error"; code: string; reason: string; fatal?: boolean };
