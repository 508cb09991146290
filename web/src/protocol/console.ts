/** Mirrors `give_schemas.console`. */

import type { Analysis, Mode, QuestionnaireDraft, Status, StudyFile, Task } from "./study";

export type Trail = readonly (string | number)[];

export interface Problem {
  code: string;
  reason: string;
  trail?: Trail | null;
}

export interface Account {
  name: string;
  admin: boolean;
  /** False for the account of a challenge's team. */
  researcher: boolean;
  state: "invited" | "active" | "disabled";
}

export interface OneTimeLink {
  url: string;
  expires_at: number;
}

export interface Token {
  id: string;
  label: string;
  created_at: number;
}

export interface SystemOption {
  name: string;
  task: string;
  url: string | null;
  workers: number;
  capacity: number;
  versions: string[];
  pinned: string | null;
  /** The places at workers of the pinned version, or at all if none is pinned. */
  usable: number;
}

export interface MeasureOption {
  id: string;
  label: string;
}

export interface Options {
  templates: Record<string, StudyFile>;
  worlds: string[];
  questionnaires: Record<string, QuestionnaireDraft>;
  systems: SystemOption[];
  measures: Record<string, MeasureOption[]>;
}

export interface Upload {
  items: string;
  count: number;
  gold: number;
}

export interface ItemsInUse extends Upload {
  first: { id: string; outputs: { content: string | { speaker: string; text: string }[] }[] }[];
}

export interface Effects {
  notes: string[];
  warnings: string[];
}

export interface Readiness {
  version: number;
  status: Status;
  systems: SystemOption[];
  alarms: string[];
}

export interface StudyRow {
  id: string;
  title: string;
  task: Task;
  status: Status;
  version: number;
  owner: string | null;
  updated_at: number;
  launched_at: number | null;
  arrived: number;
  completed: number;
  alarms: string[];
}

export interface StudyDetails extends StudyRow {
  file: StudyFile;
  versions: { version: number; created_at: number }[];
  next_statuses: Status[];
  plan: Analysis | null;
  pins: Record<string, string>;
  links: Record<Mode, string> & Record<"giver" | "giver_pilot", string | null>;
  codes: Record<string, string>;
  giver_codes: Record<string, string>;
  collaborators: string[];
  may_manage: boolean;
  measures: MeasureOption[];
}

export interface Connection {
  ok: boolean;
  summary: string;
  details: string[];
}

export interface ConditionProgress {
  condition: string;
  assigned: number;
  active: number;
  completed: number;
  dropped: number;
  quota: number | null;
  erased: number;
}

export interface Progress {
  mode: Mode;
  arrived: number;
  under_way: number;
  exits: Record<string, number>;
  erased: number;
  running: number;
  conditions: ConditionProgress[];
  ratings: { wanted: number; held: number; rated: number } | null;
  systems: SystemOption[];
}

export interface EpisodeRow {
  id: string;
  task: string;
  purpose: string;
  participation: string | null;
  study_version: number | null;
  system: string | null;
  system_version: string | null;
  material: string;
  created_at: number;
  ended_at: number | null;
  outcome: string | null;
  complete: boolean;
}

export interface Episodes {
  total: number;
  episodes: EpisodeRow[];
}

export interface ParticipantRow {
  id: string;
  recruit_id: string | null;
  study_version: number;
  created_at: number;
  condition: string | null;
  exit: string | null;
  flags: string[];
}

export interface Participants {
  total: number;
  participants: ParticipantRow[];
}

export interface GivenAnswer {
  questionnaire: string;
  item: string;
  question: string;
  value: unknown;
  episode: string | null;
}
