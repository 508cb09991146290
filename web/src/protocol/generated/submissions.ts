// Generated from give_schemas.submissions by `make schemas`. Do not edit.
import type * as entailment from "./entailment";

export const MAX_FILE_BYTES = 7000000;

export const MAX_DAILY_SUBMISSIONS = 50;

export const MAX_TESTED_RUNS = 50;

export type Verdict = "accepted" | "rejected" | "withdrawn";

export type Mailing = "off" | "waiting" | "sent" | "failed";

export interface SubmissionRules {
  /** A submission must have arrived in full by then. */
  deadline: number;
  runs_per_team: number;
}

export interface File {
  name: string;
  content: string;
}

export interface NewTestSet {
  pairs: File;
  /** Its labels replace any that the pairs have. */
  key: File | null;
  /** Needed only for labels that could be two-way or three-way. */
  ways: entailment.Ways | null;
  /** Of both files. Needed only if it is not UTF-8, UTF-16 or Windows-1252. */
  encoding: string | null;
}

export interface TestSet {
  pairs: number;
  ways: entailment.Ways;
  /** How many pairs have each. Empty for a team, as are the notices. */
  labels: { [key: string]: number };
  /** What had to be assumed in reading the key. */
  notices: string[];
}

export interface NewSubmission {
  organisation: string;
  /** The address to which the receipt is mailed. */
  contact: string;
  tag: string;
  description: string;
  /** A run is rejected unless this is true. */
  automatic_decisions: boolean;
  /** Must be given for a run that has justifications. */
  automatic_justifications: boolean | null;
  file: File;
}

export interface Submission {
  id: string;
  /** Its title at the time. */
  challenge: string;
  team: string;
  account: string;
  received_at: number;
  verdict: Verdict;
  organisation: string;
  contact: string;
  tag: string;
  description: string;
  justifications: "none" | "automatic" | "manual";
  file: string;
  sha256: string;
  mail: Mailing;
}

export interface Receipt {
  submission: Submission;
  faults: entailment.Fault[];
  /** All of it in plain text, as it is mailed. */
  text: string;
}

export interface Figure {
  value: number;
  low: number;
  /** The 95% interval. */
  high: number;
}

export interface Entry {
  /** Equal accuracies share a rank. */
  rank: number;
  tag: string;
  team: string;
  organisation: string;
  description: string;
  justifications: "none" | "automatic" | "manual";
  /** Three-way, unless the key is two-way. */
  accuracy: Figure;
  two_way: Figure;
  /** Runs that share a letter were not shown to differ. Empty for a run that was not tested. */
  letters: string;
}

export interface PairedTest {
  a: string;
  b: string;
  difference: Figure;
  p: number | null;
  p_holm: number | null;
  differs: boolean;
}

export interface Leaderboard {
  pairs: number;
  ways: entailment.Ways;
  entries: Entry[];
  tests: PairedTest[];
}
