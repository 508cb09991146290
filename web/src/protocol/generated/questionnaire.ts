// Generated from give_schemas.questionnaire by `make schemas`. Do not edit.

export type Answer = string | number | string[] | null;

export const AGREEMENT = ["Strongly disagree","Disagree","Neither","Agree","Strongly agree"];

export type Direction = "higher" | "lower" | "middle" | "neither";

/** A test of one answer. Every part that is given must hold, and no rule holds for a missing answer. */
export interface Rule {
  /** `ITEM` or `QUESTIONNAIRE.ITEM`. A row of a matrix is the item `MATRIX.ROW`. */
  item: string;
  /** In place of `item`: one of the design's factors, whose level is tested. */
  factor: string;
  /** Choices or labels. A ranking's answer is its first choice. */
  any_of: string[];
  none_of: string[];
  /** A slider's value, or a place on a scale, from 1. */
  at_least: number | null;
  at_most: number | null;
}

export type Rules = Rule | Rule[];

export interface BaseItem {
  kind: "BaseItem";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
}

export interface ChoiceItem {
  kind: "ChoiceItem";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
  choices: string[];
  /** Each participant gets the choices in an order of their own, which is recorded. */
  shuffle: boolean;
  /** How many choices, such as "None of these", stay at the end when the others are shuffled. */
  keep_last: number;
}

/** Answered with a whole number, where 1 stands for the first label. */
export interface Likert {
  kind: "likert";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
  /** 2 to 11 labels. By default five, from "Strongly disagree" to "Strongly agree". */
  labels: string[];
  /** Which end of the scale the report treats as good. */
  better: Direction;
}

/** Answered with a number from `min` to `max`. */
export interface Slider {
  kind: "slider";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
  min: number;
  max: number;
  step: number;
  min_label: string;
  max_label: string;
  better: Direction;
}

/** Answered with the text of one choice. */
export interface SingleChoice {
  kind: "single";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
  choices: string[];
  /** Each participant gets the choices in an order of their own, which is recorded. */
  shuffle: boolean;
  /** How many choices, such as "None of these", stay at the end when the others are shuffled. */
  keep_last: number;
}

/** Answered with a list of the choices' texts. */
export interface MultipleChoice {
  kind: "multiple";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
  choices: string[];
  /** Each participant gets the choices in an order of their own, which is recorded. */
  shuffle: boolean;
  /** How many choices, such as "None of these", stay at the end when the others are shuffled. */
  keep_last: number;
}

/** Answered with free text. */
export interface OpenEnded {
  kind: "text";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
  max_length: number;
}

/** Which of the systems that the participant met, or of an item's alternatives, was better. Answered with a neutral letter, `A` for the first one shown, or with `tie`. */
export interface Preference {
  kind: "ab";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
  allow_tie: boolean;
}

/** Answered with a list of all the choices' texts, the first place first. */
export interface Ranking {
  kind: "ranking";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
  choices: string[];
  /** Each participant gets the choices in an order of their own, which is recorded. */
  shuffle: boolean;
  /** How many choices, such as "None of these", stay at the end when the others are shuffled. */
  keep_last: number;
}

export interface Row {
  id: string;
  text: string;
  /** For a row that is worded the other way round. By default the matrix's. */
  better: Direction | null;
  expected: string[];
}

/** Several statements on one scale. Each is answered and analysed as the Likert item `MATRIX.ROW`. */
export interface Matrix {
  kind: "matrix";
  id: string;
  text: string;
  required: boolean;
  /** The labels or choices that pass an attention check, or a quiz's question. No browser is sent them. */
  expected: string[];
  /** The item is asked only if all of these hold. */
  show_if: Rules;
  rows: Row[];
  labels: string[];
  better: Direction;
  /** Each participant gets the rows in an order of their own, which is recorded. */
  shuffle: boolean;
}

export type Item = Likert | Slider | SingleChoice | MultipleChoice | OpenEnded | Preference;

export const QUESTIONNAIRE_ONLY = ["show_if","shuffle","keep_last"];

export type AnsweredItem = Likert | Slider | SingleChoice | MultipleChoice | OpenEnded | Preference | Ranking;

export type FormItem = Likert | Slider | SingleChoice | MultipleChoice | OpenEnded | Preference | Ranking | Matrix;

export interface AnswerQuota {
  /** Those for whom all of these hold count towards the quota. */
  when: Rules;
  /** How many such people are admitted. */
  limit: number;
}

/** Makes a page a comprehension quiz, whose right answers are the items' `expected`. */
export interface Quiz {
  /** How many more attempts follow the first. */
  retries: number;
  /** `continue` only flags the person. The others are exits. */
  on_failure: "screened_out" | "failed_checks" | "continue";
}

/** One page of questions. */
export interface Questionnaire {
  id: string;
  title: string;
  introduction: string;
  /** Each participant gets the items in an order of their own, which is recorded. */
  shuffle: boolean;
  items: FormItem[];
  /** The page is shown only if all of these hold. */
  show_if: Rules;
  /** Somebody for whom any of these holds leaves as `screened_out`. */
  screen_out: Rules;
  /** Somebody who falls under a quota that is full leaves as `screened_out`. */
  quotas: AnswerQuota[];
  quiz: Quiz | null;
}
