// Generated from give_schemas.design by `make schemas`. Do not edit.

export const MAX_EPISODES = 20;

export type Vary = "between" | "within";

export const SYSTEMS = "systems";

export const WORLDS = "worlds";

export interface Level {
  name: string;
  /** They take the place of the task's settings of the same names. */
  settings: { [key: string]: unknown };
  /** Shown on a page before each episode if the factor is `within`, else before the first. */
  instructions: string;
  /** Takes the place of `limits.episode_seconds`. */
  episode_seconds: number | null;
}

export interface Factor {
  name: string;
  /** Whether a person keeps one level, or meets several. */
  vary: Vary;
  /** A level that is only a name changes nothing itself, but `show_if` can test it. */
  levels: (string | Level)[];
}

/** How many episodes each person has, and what varies between them. */
export interface StudyDesign {
  /** By default 1, or what the task plans. */
  episodes_each: number | null;
  /** Whether a person keeps one system, or meets several. */
  systems: Vary | null;
  /** Left out, these two are `within` wherever a person has several episodes. */
  worlds: Vary | null;
  /** Lets a person meet a world again, if there are fewer worlds than episodes. */
  repeat_worlds: boolean;
  factors: Factor[];
}
