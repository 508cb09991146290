/** Mirrors `give_schemas.task_runs`. */

import type { Outcome } from "./episode";

export interface TaskRun {
  id: string;
  task: string;
  input: string;
  seed: number;
  created_at: number;
  status: "running" | "finished" | "stopped";
  planned: number | null;
  outcomes: Record<string, Record<string, number>>;
}

export interface TaskRuns {
  total: number;
  runs: TaskRun[];
}

export interface RunEpisodes {
  total: number;
  episodes: { id: string; item: string; system: string; outcome: Outcome | null; result: string }[];
}

export interface Figures {
  caption: string;
  head: string[];
  rows: ({ text: string; detail: string; letters: string; strong: boolean }[] | string)[];
  note: string;
  labels: number;
}

export interface Comparison {
  headline: string[];
  cautions: string[];
  tables: Figures[];
}

export interface Line {
  label: string;
  spans: { text: string; mark?: "open" | "given" | "right" | "wrong" }[];
}

export interface Transcript {
  episode: string;
  task: string;
  item: string;
  system: string;
  outcome: Outcome | null;
  detail: string;
  opening: Line[];
  total: number;
  turns: { title: string; lines: Line[]; picture?: { url: string; caption: string } }[];
}
