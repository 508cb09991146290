// Generated from give_schemas.rating by `make schemas`. Do not edit.
import type * as questionnaire from "./questionnaire";

export const LETTERS = "ABCDE";

export const TIE = "tie";

export type Purpose = "ordinary" | "gold" | "repeat";

export interface Turn {
  speaker: string;
  text: string;
}

export type Passage = string | Turn[];

/** What is judged. No browser is sent `system`. */
export interface Output {
  content: Passage;
  system?: string;
}

export interface RatingItem {
  id: string;
  /** One, or the alternatives to compare. */
  outputs: Output[];
  context?: Passage;
  /** The right answers as the file has them, by question id; "" stands for a study's only question. */
  gold?: { [key: string]: string[] };
  /** In an episode: how many earlier rows of the file have the same content. */
  copy?: number;
}

/** An item at one place in an episode. */
export interface Showing {
  item: RatingItem;
  /** For each letter on the page, the index of its output in the item. */
  order: number[];
  purpose: Purpose;
}

export interface RatingConfig {
  /** The upload that the items are from. */
  items: string;
  questions: questionnaire.Item[];
  showings: Showing[];
}

/** All that a participant is told of an item. */
export interface Card {
  /** Its place in the episode, from 1. */
  number: number;
  context: Passage;
  contents: Passage[];
}

export interface RaterView {
  questions: questionnaire.Item[];
  total: number;
  /** None once every item is rated. */
  card: Card | null;
}

export interface Rate {
  type: "rate";
  number: number;
  answers: { [key: string]: questionnaire.Answer };
}

export interface Rated {
  type: "rated";
  number: number;
  item: string;
  purpose: Purpose;
  /** As given: a letter is that of the page. A skipped question has None. */
  answers: { [key: string]: questionnaire.Answer };
}

/** The next item is due. The first has no such event: it is due from the start. */
export interface Presented {
  type: "presented";
  card: Card;
}
