// Generated from give_schemas.rating by `make schemas`. Do not edit.
import type * as questionnaire from "./questionnaire";

export const LETTERS = "ABCDE";

export const TIE = "tie";

export type Purpose = "ordinary" | "gold" | "repeat";

export interface Turn {
  speaker: string;
  text: string;
}

export interface Markdown {
  type: "markdown";
  text: string;
}

export interface Media {
  type: "media";
  kind: "image" | "audio" | "video";
  /** A hash of the stored bytes, and their ending. It is served as `media/NAME`. */
  name: string;
}

export type Passage = string | Turn[] | Markdown | Media;

/** Something that is shown above the outputs, such as a source or a reference. */
export interface Panel {
  label: string;
  content: Passage;
}

export const MQM_CATEGORIES = ["Accuracy/Mistranslation","Accuracy/Addition","Accuracy/Omission","Accuracy/Untranslated text","Fluency/Grammar","Fluency/Spelling","Fluency/Punctuation","Fluency/Register","Terminology","Style","Locale convention","Non-translation","Other"];

export const MAX_SPANS = 50;

export type Severity = "neutral" | "minor" | "major" | "critical";

/** Multidimensional Quality Metrics: answered with error spans, each with a category and a severity. */
export interface Mqm {
  kind: "mqm";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: questionnaire.Rule | questionnaire.Rule[];
  categories: string[];
  severities: Severity[];
}

/** Error Span Annotation: answered with minor and major error spans, and then a score from 0 to 100. */
export interface Esa {
  kind: "esa";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: questionnaire.Rule | questionnaire.Rule[];
}

/** A slider whose answers are standardised for each rater. */
export interface DirectAssessment {
  kind: "da";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: questionnaire.Rule | questionnaire.Rule[];
  min: number;
  max: number;
  step: number;
  min_label: string;
  max_label: string;
  better: questionnaire.Direction;
}

/** The five-point scale of a mean opinion score. */
export interface OpinionScore {
  kind: "mos";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: questionnaire.Rule | questionnaire.Rule[];
  /** 2 to 11 labels. By default five, from "Strongly disagree" to "Strongly agree". */
  labels: string[];
  /** Which end of the scale the report treats as good. */
  better: questionnaire.Direction;
}

/** Answered with two letters: the best alternative's, and the worst one's. */
export interface BestWorst {
  kind: "best_worst";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: questionnaire.Rule | questionnaire.Rule[];
}

export type RatingQuestion = questionnaire.Likert | questionnaire.Slider | questionnaire.SingleChoice | questionnaire.MultipleChoice | questionnaire.OpenEnded | questionnaire.Preference | Mqm | Esa | DirectAssessment | OpinionScore | BestWorst;

/** Offsets count Unicode code points, and `end` is excluded. An empty span marks something missing. */
export interface ErrorSpan {
  start: number;
  end: number;
  severity: Severity;
  category?: string;
  /** Whether the offsets are into the source. Only imported ratings have such spans. */
  in_source?: boolean;
}

/** The answer to an `mqm` or `esa` question. */
export interface Marking {
  type: "marking";
  spans: ErrorSpan[];
  score?: number | null;
}

export type RatingAnswer = string | number | string[] | null | Marking;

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
  panels?: Panel[];
  /** Shared by the items that hold several systems' outputs for one input. */
  group?: string;
  /** Columns that are exported, and never shown. */
  kept?: { [key: string]: string };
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
  questions: RatingQuestion[];
  showings: Showing[];
  play_to_end?: boolean;
}

/** All that a participant is told of an item. */
export interface Card {
  /** Its place in the episode, from 1. */
  number: number;
  context: Passage;
  contents: Passage[];
  panels?: Panel[];
  /** The names of the next item's media. */
  preload?: string[];
}

export interface RaterView {
  questions: RatingQuestion[];
  total: number;
  /** None once every item is rated. */
  card: Card | null;
  play_to_end?: boolean;
}

export interface Rate {
  type: "rate";
  number: number;
  answers: { [key: string]: RatingAnswer };
}

export interface Rated {
  type: "rated";
  number: number;
  item: string;
  purpose: Purpose;
  /** As given: a letter is that of the page. A skipped question has None. */
  answers: { [key: string]: RatingAnswer };
}

/** The next item is due. The first has no such event: it is due from the start. */
export interface Presented {
  type: "presented";
  card: Card;
}
