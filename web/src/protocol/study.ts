/** Mirrors `give_schemas.study`, as the console gets it: with every default filled in. */

export type Task = "hunt" | "dialog" | "rating";
export type Status = "draft" | "piloting" | "open" | "paused" | "closed";
export type Mode = "live" | "pilot" | "preview";
export type ItemKind = "likert" | "slider" | "single" | "multiple" | "text" | "ab";

/** An item as its author sees it. Which further settings it has depends on its kind. */
export interface ItemDraft {
  kind: ItemKind;
  id: string;
  text: string;
  required: boolean;
  expected: string[];
  labels?: string[];
  choices?: string[];
}

export interface QuestionnaireDraft {
  id: string;
  title: string;
  introduction: string;
  shuffle: boolean;
  items: ItemDraft[];
}

export interface Endpoint {
  name: string;
  url: string;
  protocol?: "dialport" | "openai";
  capacity?: number;
  /** With the protocol `openai`. The editor reaches its other settings by their trails. */
  llm?: { model: string } | null;
}

export interface Analysis {
  primary_measure: string;
  sample_size: number | null;
  exclude: string[];
}

/** The settings that the pages reason about. The editor reaches the others by their trails. */
export interface StudyFile {
  id: string;
  title: string;
  task: Task;
  systems: (string | Endpoint)[];
  worlds: (string | { text: string })[];
  givers: { system: string } | null;
  dialog: { systems_each: number | null } | null;
  rating: { items: string; items_name: string; questions: ItemDraft[] } | null;
  before: (string | QuestionnaireDraft)[];
  between: (string | QuestionnaireDraft)[];
  after: (string | QuestionnaireDraft)[];
  assignment: { quota: number | null; quota_counts: "assigned" | "completed"; pin_versions: boolean };
  recruitment: { platform: "open" | "prolific" | "custom"; codes: Record<string, string> };
  analysis: Analysis;
  may_repeat: boolean;
}

export const systemName = (system: string | Endpoint) => (typeof system === "string" ? system : system.name);
