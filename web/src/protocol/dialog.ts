/** Mirrors `give_schemas.dialog`. */

export const MAX_UTTERANCE_CHARS = 2_000;

export interface Say {
  type: "say";
  text: string;
  spoken?: boolean;
  confidence?: number;
}

export type DialogCommand = Say | { type: "finish" };

export type DialogEvent =
  | { type: "said"; turn: number; text: string; spoken?: boolean; confidence?: number }
  | { type: "replied"; turn: number; text: string; full_length?: number };

export interface Line {
  role: "participant" | "system";
  text: string;
}

export interface DialogView {
  min_turns: number;
  max_turns: number;
  speech: boolean;
  lines: Line[];
}
