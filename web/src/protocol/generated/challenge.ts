// Generated from give_schemas.challenge by `make schemas`. Do not edit.
import type * as console from "./console";
import type * as study from "./study";
import type * as submissions from "./submissions";

export const MAX_TEAMS = 200;

export const MAX_MEMBERS = 20;

export const MAX_SYSTEMS = 5;

export const MAX_RUN_GAMES = 200;

export type Phase = "development" | "evaluation" | "open" | "closed" | "released";

export type GameKind = "played" | "practice" | "qualifying" | "evaluation";

export interface Qualifying {
  player: "careful" | "noisy";
  /** In all, going round the public worlds. */
  games: number;
  min_success: number;
}

export interface Rules {
  title: string;
  description: string;
  public_worlds: (string | study.WorldText)[];
  private_worlds: (string | study.WorldText)[];
  qualifying: Qualifying;
  /** An entailment challenge needs these, and has no worlds. */
  submissions: submissions.SubmissionRules | null;
}

export interface NewChallenge {
  title: string;
  description: string;
  public_worlds: (string | study.WorldText)[];
  private_worlds: (string | study.WorldText)[];
  qualifying: Qualifying;
  /** An entailment challenge needs these, and has no worlds. */
  submissions: submissions.SubmissionRules | null;
  id: string;
  /** Any task whose spec has a `challenge`. */
  task: string;
}

export interface ChallengeRow {
  id: string;
  title: string;
  task: string;
  phase: Phase;
}

export interface TeamSystem {
  name: string;
  revoked: boolean;
  workers: number;
  capacity: number;
  /** Of the workers that are connected. */
  versions: string[];
  /** The version that last passed a qualifying run. */
  admitted: string | null;
}

export interface Team {
  id: string;
  name: string;
  challenge: ChallengeRow;
  description: string;
  qualifying: Qualifying;
  /** The public worlds' names. */
  worlds: string[];
  /** The private ones', after the release. */
  released_worlds: string[];
  members: string[];
  /** Links that are still unused. */
  invitations: number;
  systems: TeamSystem[];
  submissions: submissions.SubmissionRules | null;
  test_set: submissions.TestSet | null;
}

export interface TeamRow {
  id: string;
  name: string;
  challenge: ChallengeRow;
}

export interface Challenge {
  id: string;
  title: string;
  task: string;
  phase: Phase;
  rules: Rules;
  public_worlds: string[];
  /** Their names, in the order of `rules`. */
  private_worlds: string[];
  teams: Team[];
  study: string | null;
  study_status: study.Status | null;
  test_set: submissions.TestSet | null;
  /** Changes with the rules. Send it as `after`, and a change made meanwhile is not overwritten. */
  rules_version: string;
}

export interface NewTeam {
  name: string;
}

export interface InvitedTeam {
  team: Team;
  link: console.OneTimeLink;
}

export interface Invitation {
  /** Its title. */
  challenge: string;
  team: string;
}

/** A new name makes a team account. An account that exists joins with its own password. */
export interface Join {
  key: string;
  name: string;
  password: string;
}

export interface NewSystem {
  name: string;
}

/** Shown only this once. */
export interface SystemAccess {
  name: string;
  token: string;
  /** The platform's root, for a worker's WebSocket. Empty unless `GIVE_PUBLIC_URL` is set. */
  url: string;
  /** For a queue consumer, where the platform has a broker. */
  amqp_url: string | null;
  /** The shell command that starts a worker: `websocket`, and with an `amqp_url` also `queue`. */
  commands: { [key: string]: string };
}

export interface Play {
  world: string;
}

export interface PlayLink {
  /** Absolute if `GIVE_PUBLIC_URL` is set; otherwise relative to the platform's root. */
  url: string;
}

/** A qualifying run follows the challenge's rule, and ignores `player`, `games` and `worlds`. */
export interface NewRun {
  system: string;
  kind: "practice" | "qualifying";
  player: "careful" | "noisy";
  games: number;
  /** By default, all the public ones. */
  worlds: string[];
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
  /** As many as were asked for. */
  games: number;
  /** Of those that have ended. */
  outcomes: { [key: string]: number };
  /** For a qualifying run that has finished. */
  passed: boolean | null;
  /** Why it stopped. */
  problem: string | null;
  failures: Tally[];
  /** The commonest instructions that the player could not parse. */
  unparsed: Tally[];
}

export interface Game {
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
  kind: GameKind;
  run: string | null;
  /** Why it ended, such as a system's traceback. */
  detail: string;
}

export interface Games {
  total: number;
  episodes: Game[];
}

export interface NewEvaluation {
  /** The new study's id. */
  study: string;
  /** In an entailment challenge: how many pairs are drawn, whose justifications are then rated. */
  pairs: number;
}

export interface Standing {
  /** Equal values share a rank. Empty with no games, and for a measure that has no better end. */
  rank: number | null;
  team: string;
  system: string;
  version: string;
  games: number;
  value: number | null;
  low: number | null;
  /** The 95% interval. */
  high: number | null;
  /** Systems that share a letter were not shown to differ. */
  letters: string;
}

export interface Ranking {
  /** The label of the study's primary measure. */
  measure: string;
  /** Whether the values are proportions, from 0 to 1. */
  share: boolean;
  standings: Standing[];
}
