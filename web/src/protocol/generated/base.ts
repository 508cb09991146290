// Generated from give_schemas.base by `make schemas`. Do not edit.

export const FORMAT_VERSION = 1;

export const STUDY_FORMAT = 2;

export const WORLD_FORMAT = 1;

export const EXPORT_FORMAT = 1;

export const MAX_TEXT_CHARS = 2000;

export const MAX_COMMAND_CHARS = 16384;

export const MAX_DEPTH = 32;

export type Role = string;

export type Outcome = "won" | "lost" | "completed" | "cancelled" | "abandoned" | "timed_out" | "system_failed" | "platform_failed";

export type ClockKind = "real" | "simulated";

/** A request, which may be refused. Subclasses set an explicit `tag`. */
export interface Command {
  type: "Command";
}

/** A fact. Subclasses set an explicit `tag`. */
export interface Event {
  type: "Event";
}

/** Why the command numbered `n` changed nothing. `code` is for programs, `reason` for people. */
export interface Refusal {
  n: number;
  code: string;
  reason: string;
}
