// Generated from give_schemas.dialog by `make schemas`. Do not edit.
import type * as scenario from "./scenario";

export const MAX_REPLY_CHARS = 4000;

export interface Say {
  type: "say";
  text: string;
  spoken?: boolean;
  /** The speech recogniser's, if it gave one. It implies `spoken`. */
  confidence?: number | null;
}

/** The participant ends the conversation, having had the least number of turns. */
export interface Finish {
  type: "finish";
}

/** The system's opening, or its answer to an utterance. With no text it only hands over the turn. */
export interface Reply {
  type: "reply";
  text?: string;
  /** Ends the conversation. */
  last?: boolean;
  /** How many characters there were, if the sender has had to cut the text. */
  full_length?: number | null;
}

export interface Said {
  type: "said";
  turn: number;
  text: string;
  spoken?: boolean;
  confidence?: number | null;
}

export interface Replied {
  type: "replied";
  turn: number;
  text: string;
  last?: boolean;
  /** Set only if the text was cut. */
  full_length?: number | null;
}

export interface Line {
  role: "participant" | "system";
  text: string;
}

/** What either role is told when it joins. Nothing in it names the system. */
export interface DialogView {
  min_turns: number;
  max_turns: number;
  reply_seconds: number;
  speech: boolean;
  /** They alternate, starting with the system's opening. So after an even number, a reply is due. */
  lines: Line[];
  /** The participant's task, if the chat has a scenario. */
  brief?: scenario.Brief | null;
}
