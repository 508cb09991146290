/** Mirrors give_schemas/challenge.py. */

import type { EpisodeRow } from "./console";
import type { Status } from "./study";
import type { SubmissionRules, TestSet } from "./submissions";

export type Phase = "development" | "evaluation" | "open" | "closed" | "released";
export type ChallengeTask = "hunt" | "entailment";
export type GameKind = "played" | "practice" | "qualifying" | "evaluation";
export type World = string | { text: string };

export interface Qualifying {
  player: string;
  games: number;
  min_success: number;
}

export interface Rules {
  title: string;
  description: string;
  public_worlds: World[];
  private_worlds: World[];
  qualifying: Qualifying;
  submissions: SubmissionRules | null;
}

export interface ChallengeRow {
  id: string;
  title: string;
  task: ChallengeTask;
  phase: Phase;
}

export interface TeamSystem {
  name: string;
  revoked: boolean;
  workers: number;
  capacity: number;
  versions: string[];
  admitted: string | null;
}

export interface TeamRow {
  id: string;
  name: string;
  challenge: ChallengeRow;
}

export interface Team extends TeamRow {
  description: string;
  qualifying: Qualifying;
  worlds: string[];
  released_worlds: string[];
  members: string[];
  invitations: number;
  systems: TeamSystem[];
  submissions: SubmissionRules | null;
  test_set: TestSet | null;
}

export interface Challenge extends ChallengeRow {
  rules: Rules;
  rules_version: string;
  public_worlds: string[];
  private_worlds: string[];
  teams: Team[];
  study: string | null;
  study_status: Status | null;
  test_set: TestSet | null;
}

export interface SystemAccess {
  name: string;
  token: string;
  commands: Record<string, string>;
}

export interface Tally {
  text: string;
  count: number;
}

export interface Run {
  id: string;
  kind: "practice" | "qualifying";
  system: string;
  version: string;
  player: string;
  created_at: number;
  state: "running" | "finished" | "stopped";
  games: number;
  outcomes: Record<string, number>;
  passed: boolean | null;
  problem: string | null;
  failures: Tally[];
  unparsed: Tally[];
}

export interface Game extends EpisodeRow {
  kind: GameKind;
}

export interface Standing {
  rank: number | null;
  team: string;
  system: string;
  version: string;
  games: number;
  value: number | null;
  low: number | null;
  high: number | null;
  letters: string;
}

export interface Ranking {
  measure: string;
  share: boolean;
  standings: Standing[];
}
