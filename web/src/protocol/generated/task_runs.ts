// Generated from give_schemas.task_runs by `make schemas`. Do not edit.
import type * as base from "./base";

export interface TaskRun {
  id: string;
  task: string;
  input: string;
  seed: number;
  created_at: number;
  status: "running" | "finished" | "stopped";
  /** Episodes for each system, if that is known. */
  planned: number | null;
  /** The episodes that have ended, by system and then by outcome. */
  outcomes: { [key: string]: { [key: string]: number } };
}

export interface TaskRuns {
  total: number;
  runs: TaskRun[];
}

export interface RunEpisode {
  id: string;
  item: string;
  system: string;
  outcome: string | null;
  /** In a few words. Empty until the episode has been summarised. */
  result: string;
}

export interface RunEpisodes {
  total: number;
  episodes: RunEpisode[];
}

export interface Figure {
  text: string;
  detail: string;
  letters: string;
  strong: boolean;
}

/** One of the report's tables. */
export interface Figures {
  caption: string;
  head: string[];
  /** A string is a heading for the rows below it. */
  rows: (Figure[] | string)[];
  note: string;
  /** How many columns, from the left, hold words. */
  labels: number;
}

export interface Comparison {
  headline: string[];
  cautions: string[];
  tables: Figures[];
}

export interface Span {
  text: string;
  mark?: "open" | "given" | "right" | "wrong" | null;
}

export interface Line {
  label: string;
  spans: Span[];
}

export interface Image {
  /** A `data:` address. */
  url: string;
  caption: string;
}

export interface Turn {
  title: string;
  lines: Line[];
  picture?: Image | null;
}

/** An episode of an automatic task, as people read it. It shows the gold answers. */
export interface Transcript {
  episode: string;
  task: string;
  item: string;
  system: string;
  outcome: base.Outcome | null;
  /** Why it ended, if it failed. */
  detail: string;
  opening: Line[];
  /** Turns in the whole episode. */
  total: number;
  turns: Turn[];
}
