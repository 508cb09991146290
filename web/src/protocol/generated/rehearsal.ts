// Generated from give_schemas.rehearsal by `make schemas`. Do not edit.

export const MAX_PARTICIPANTS = 2000;

export interface RehearsalOptions {
  participants: number;
  seed: number;
  /** The share who close the page at some point. */
  drop_out: number;
  /** The share whose answers meet the study's `screen_out` rules, if it has any. */
  screen_out: number;
  /** By default the study's. */
  hourly_rate: number | null;
}

export interface Balance {
  assigned: number;
  completed: number;
}

/** How long those who finished took. */
export interface Minutes {
  median: number;
  shortest: number;
  longest: number;
}

/** In the study's currency, without a recruitment platform's fees. */
export interface Cost {
  hourly_rate: number;
  /** For one person: the median duration at the hourly rate. */
  reward: number;
  approved: number;
  /** With the payments to those who were screened out. */
  bonuses: number;
  waiting: number;
  total: number;
}

export interface Rehearsal {
  study: string;
  simulated: boolean;
  participants: number;
  seed: number;
  /** People by their way out. `unfinished` stands for those who closed the page. */
  exits: { [key: string]: number };
  /** Those who finished, by the systems that they met, joined by commas. */
  orders: { [key: string]: number };
  conditions: { [key: string]: Balance };
  /** Episodes, without tutorials. */
  outcomes: { [key: string]: number };
  minutes: Minutes | null;
  cost: Cost;
  /** The baseline that played in place of each system that was not at hand. */
  stand_ins: { [key: string]: string };
  notes: string[];
  /** The specimen report's. */
  headline: string[];
}

/** What a preview link may name as its `page` and its `condition`. */
export interface PreviewTargets {
  pages: string[];
  conditions: string[];
}
