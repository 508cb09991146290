import type { ComponentType } from "preact";
import type { Ticket } from "./connection";

export interface EpisodeProps {
  ticket: Ticket;
  /** The time limit. */
  seconds: number;
  /** The participant has seen how the episode ended, or it was over already. */
  onFinished: () => void;
}

/** What a task adds to the participant's pages. */
export interface TaskPages {
  /** How to take part, shown under the study's introduction. */
  Primer: ComponentType;
  Episode: ComponentType<EpisodeProps>;
  /** For a task that not every browser can run. */
  device?: { suitable: () => boolean; Advice: ComponentType };
}
