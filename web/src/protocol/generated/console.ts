// Generated from give_schemas.console by `make schemas`. Do not edit.
import type * as questionnaire from "./questionnaire";
import type * as rating from "./rating";
import type * as study from "./study";

export const MAX_REQUEST_BYTES = 20971520;

export const MIN_PASSWORD_CHARS = 10;

export interface Problem {
  code: string;
  reason: string;
  /** Leads to the setting at fault, as in `["systems", 0, "url"]`. */
  trail: (string | number)[] | null;
}

export interface Account {
  name: string;
  admin: boolean;
  state: "invited" | "active" | "disabled";
  /** False for a team account, which has only its teams. See `give_schemas.challenge`. */
  researcher: boolean;
  /** Owns the account's work. A later account of the same name has another id. */
  id: string;
}

export interface SignIn {
  name: string;
  password: string;
}

export interface LinkKey {
  key: string;
}

export interface LinkDetails {
  /** Empty for the first account, whose holder chooses the name. */
  name: string | null;
}

export interface Redeem {
  key: string;
  password: string;
  name: string | null;
}

export interface NewPassword {
  current: string;
  password: string;
}

export interface NewAccount {
  name: string;
  admin: boolean;
}

export interface AccountChange {
  admin: boolean;
  disabled: boolean;
  /** True promotes a team account, as `admin` does. No account becomes a team account again. */
  researcher: boolean | null;
}

export interface OneTimeLink {
  url: string;
  expires_at: number;
}

export interface NewToken {
  label: string;
}

export interface Token {
  id: string;
  label: string;
  created_at: number;
}

export interface IssuedToken {
  id: string;
  label: string;
  created_at: number;
  /** Shown only this once. */
  secret: string;
}

export interface SystemOption {
  name: string;
  task: string;
  /** For one that the gateway calls. */
  url: string | null;
  workers: number;
  capacity: number;
  versions: string[];
  /** In a study: the only version that its participants get. */
  pinned: string | null;
  /** The places at workers of that version, or at all if none is pinned. */
  usable: number | null;
}

export interface MeasureOption {
  id: string;
  label: string;
}

/** What the forms offer to this account. */
export interface Options {
  templates: { [key: string]: study.StudyFile };
  worlds: string[];
  questionnaires: { [key: string]: questionnaire.Questionnaire };
  systems: SystemOption[];
  /** By task, the main one first. `Checked` has a study's own, with its questions. */
  measures: { [key: string]: MeasureOption[] };
}

export interface Warned {
  warnings: string[];
}

export interface Upload {
  /** What to put in `rating.items`. */
  items: string;
  count: number;
  gold: number;
  warnings: string[];
}

export interface ItemsInUse {
  /** What to put in `rating.items`. */
  items: string;
  count: number;
  gold: number;
  first: rating.RatingItem[];
  warnings: string[];
}

/** Exactly one of the two. */
export interface Draft {
  /** A `StudyFile`. */
  file: { [key: string]: unknown } | null;
  yaml: string | null;
}

export interface Checked {
  file: study.StudyFile;
  yaml: string;
  measures: MeasureOption[];
}

/** The texts that a study's participants can meet. */
export interface Translation {
  /** Each English text with its translation, which is empty where there is none. */
  texts: { [key: string]: string };
  missing: string[];
  /** Warnings about the study's own texts that replace nothing. */
  unknown: string[];
  notes: string[];
}

/** A `template`, a `file` or `yaml`. `id` and `title` replace what that has. */
export interface NewStudy {
  /** A `StudyFile`. */
  file: { [key: string]: unknown } | null;
  yaml: string | null;
  template: string | null;
  id: string | null;
  title: string | null;
}

export interface Save {
  /** A `StudyFile`. */
  file: { [key: string]: unknown } | null;
  yaml: string | null;
  /** The version that was edited. */
  after: number;
  /** Agrees that a launched study takes the new version of each endpoint that this changes. */
  repin: boolean;
}

/** What a save would do, in sentences. Both are empty before the launch. */
export interface Effects {
  notes: string[];
  warnings: string[];
}

export interface SystemDraft {
  /** An entry of a study's `systems`. */
  system: string | { [key: string]: unknown };
}

export interface Readiness {
  version: number;
  status: study.Status;
  systems: SystemOption[];
  /** As in `StudyRow`. */
  alarms: string[];
}

export interface StatusChange {
  /** The first `open` is the launch. */
  status: study.Status;
  /** If given, the change is refused as `stale` unless this is the latest version. A pause never is. */
  version: number | null;
}

export interface StudyRow {
  id: string;
  title: string;
  task: string;
  status: study.Status;
  version: number;
  owner: string | null;
  updated_at: number;
  launched_at: number | null;
  arrived: number;
  completed: number;
  /** If an open study lacks a system: what happens to newcomers, and then each cause. */
  alarms: string[];
}

export interface Version {
  version: number;
  created_at: number;
}

/** A link is absolute if `GIVE_PUBLIC_URL` is set; otherwise it is relative to the platform's root. */
export interface Links {
  live: string;
  pilot: string;
  preview: string;
  giver: string | null;
  /** These two are for recruited instruction givers. */
  giver_pilot: string | null;
}

export interface GiverLink {
  link: string;
}

export interface StudyDetails {
  id: string;
  title: string;
  task: string;
  status: study.Status;
  version: number;
  owner: string | null;
  updated_at: number;
  launched_at: number | null;
  arrived: number;
  completed: number;
  file: study.StudyFile;
  versions: Version[];
  next_statuses: study.Status[];
  /** What the launch froze. */
  plan: study.Analysis | null;
  pins: { [key: string]: string };
  links: Links;
  /** The code for each way out. */
  codes: { [key: string]: string };
  /** Likewise for recruited givers. */
  giver_codes: { [key: string]: string };
  collaborators: string[];
  /** Whether the caller may change the collaborators and delete the draft. */
  may_manage: boolean;
  measures: MeasureOption[];
  /** If an open study lacks a system: what happens to newcomers, and then each cause. */
  alarms: string[];
}

export interface Invited {
  /** For a collaborator who had no account: the owner passes it on. */
  link: OneTimeLink | null;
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
  /** They, or the human giver of their game, were erased. These are not among the `dropped`. */
  erased: number;
}

export interface RatingProgress {
  wanted: number;
  /** Given to participants who are still at work. */
  held: number;
  rated: number;
}

export interface Progress {
  mode: study.Mode;
  arrived: number;
  under_way: number;
  exits: { [key: string]: number };
  erased: number;
  /** Episodes. */
  running: number;
  conditions: ConditionProgress[];
  ratings: RatingProgress | null;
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
