/** The console's HTTP API. */

import type * as generated from "./generated/console";
import { type Endpoint, PERSON, type StudyFile } from "./generated/study";

export type * from "./generated/console";

/** The keys and indexes that lead to a setting, as in `["systems", 0, "url"]`. */
export type Trail = readonly (string | number)[];

/** A page makes some problems itself, and those have no trail. */
export type Problem = Omit<generated.Problem, "trail"> & { trail?: Trail | null };

export const systemName = (system: string | Endpoint) => (typeof system === "string" ? system : system.name);

/** All that are not people: those in `systems`, and those that only `seats` names. */
export function systemNames({ systems, seats }: StudyFile): string[] {
  const seated = Object.values(seats ?? {}).flat();
  return [...new Set([...systems.map(systemName), ...seated.filter((name) => name !== PERSON)])];
}
