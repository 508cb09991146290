// Generated from give_schemas.questionnaire by `make schemas`. Do not edit.

export type Answer = string | number | string[] | null;

export type Direction = "higher" | "lower" | "middle" | "neither";

export interface BaseItem {
  kind: "BaseItem";
  id: string;
  text: string;
  required: boolean;
  /** Makes the item an attention check, which these labels or choices pass. No browser is sent them. */
  expected: string[];
}

/** Answered with a whole number, where 1 stands for the first label. */
export interface Likert {
  kind: "likert";
  id: string;
  text: string;
  required: boolean;
  /** Makes the item an attention check, which these labels or choices pass. No browser is sent them. */
  expected: string[];
  labels: string[];
  better: Direction;
}

/** Answered with a number from `min` to `max`. */
export interface Slider {
  kind: "slider";
  id: string;
  text: string;
  required: boolean;
  /** Makes the item an attention check, which these labels or choices pass. No browser is sent them. */
  expected: string[];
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
  /** Makes the item an attention check, which these labels or choices pass. No browser is sent them. */
  expected: string[];
  choices: string[];
}

/** Answered with a list of the choices' texts. */
export interface MultipleChoice {
  kind: "multiple";
  id: string;
  text: string;
  required: boolean;
  /** Makes the item an attention check, which these labels or choices pass. No browser is sent them. */
  expected: string[];
  choices: string[];
}

/** Answered with free text. */
export interface OpenEnded {
  kind: "text";
  id: string;
  text: string;
  required: boolean;
  /** Makes the item an attention check, which these labels or choices pass. No browser is sent them. */
  expected: string[];
  max_length: number;
}

/** Which of the systems that the participant met, or of an item's alternatives, was better. Answered with a neutral letter, `A` for the first one shown, or with `tie`. */
export interface Preference {
  kind: "ab";
  id: string;
  text: string;
  required: boolean;
  /** Makes the item an attention check, which these labels or choices pass. No browser is sent them. */
  expected: string[];
  allow_tie: boolean;
}

export type Item = Likert | Slider | SingleChoice | MultipleChoice | OpenEnded | Preference;

export interface Questionnaire {
  id: string;
  title: string;
  introduction: string;
  /** Each participant gets the items in an order of their own, which is recorded. */
  shuffle: boolean;
  items: Item[];
}
