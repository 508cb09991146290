/** Mirrors `give_schemas.rating`. */

import type { Answers, Item } from "./questionnaire";

export const LETTERS = "ABCDE";

export type Passage = string | { speaker: string; text: string }[];
export type Purpose = "ordinary" | "gold" | "repeat";

export interface Card {
  number: number;
  context: Passage;
  contents: Passage[];
}

export interface RaterView {
  questions: Item[];
  total: number;
  card: Card | null;
}

export type Rate = { type: "rate"; number: number; answers: Answers };
export type Presented = { type: "presented"; card: Card };
export type Rated = { type: "rated"; number: number; answers: Answers };

/** What follows is only in the log, which no participant sees. */
export interface Showing {
  item: {
    id: string;
    outputs: { content: Passage; system?: string }[];
    context?: Passage;
    gold?: Record<string, string[]>;
  };
  order: number[];
  purpose: Purpose;
}

export interface RatingConfig {
  questions: Item[];
  showings: Showing[];
}
