/** The frames of an episode's socket, with a task's own types in place of their raw JSON. */

import type * as browser from "./generated/browser";
import type { Ended, Observe, Quit } from "./generated/episode";

export type { Outcome, Refusal, Role } from "./generated/base";
export {
  type Conditions,
  type Ended,
  ERASED,
  type Record as LogRecord,
  type Started,
} from "./generated/episode";

/** `T`, with some of its fields narrowed. */
export type With<T, Fields> = Omit<T, keyof Fields> & Fields;

export type SharedCommand = Observe | Quit;
export type Shown<Event> = With<browser.Shown, { event: Event | Ended }>;

export type FromBrowser<Command> =
  Exclude<browser.FromBrowser, browser.Do> | With<browser.Do, { command: Command | SharedCommand }>;

export type ToBrowser<View, Event> =
  | Exclude<browser.ToBrowser, browser.Snapshot | browser.Update>
  | With<browser.Snapshot, { view: View }>
  | With<browser.Update, { events?: Shown<Event>[] }>;
