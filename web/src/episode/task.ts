import type { ComponentType } from "preact";
import type { Ticket } from "./connection";

export interface EpisodeProps {
  ticket: Ticket;
  /** The time limit. */
  seconds: number;
  /** The neutral name of the other side, if the participant meets several: "A" for the first. */
  letter?: string | null;
  /** What to call the holder of each other seat. */
  labels?: Record<string, string>;
  /** This is episode `number` of `of`, from 1. */
  number?: number;
  of?: number;
  /** The study's instructions, as plain text. */
  instructions?: string;
  /** The participant has seen how the episode ended, or it was over already. */
  onFinished: () => void;
}

/** What a task adds to the participant's pages. A built-in task exports it as `pages` from `tasks/NAME/index.tsx`. */
export interface TaskPages {
  /** How to take part, shown under the study's introduction. */
  Primer?: ComponentType;
  Episode: ComponentType<EpisodeProps>;
  /** Recalls a finished episode beside an A/B question. `view` is the participant's last. */
  Recap?: ComponentType<{ view: unknown; letter: string }>;
  /** For a task that not every browser can run. */
  device?: { suitable: () => boolean; Advice: ComponentType };
}
