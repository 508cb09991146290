/** Mirrors give_schemas/submissions.py. */

export const MAX_FILE_BYTES = 7_000_000;

export type Verdict = "accepted" | "rejected" | "withdrawn";
export type Justifications = "none" | "automatic" | "manual";

export interface SubmissionRules {
  deadline: number;
  runs_per_team: number;
}

export interface TestSet {
  pairs: number;
  ways: 2 | 3;
  labels: Record<string, number>;
  notices: string[];
}

export interface Submission {
  id: string;
  challenge: string;
  team: string;
  account: string;
  received_at: number;
  verdict: Verdict;
  organisation: string;
  contact: string;
  tag: string;
  description: string;
  justifications: Justifications;
  file: string;
  sha256: string;
  mail: "off" | "waiting" | "sent" | "failed";
}

export interface Receipt {
  submission: Submission;
  faults: { line: number | null; message: string }[];
  text: string;
}

export interface Figure {
  value: number;
  low: number;
  high: number;
}

export interface Entry {
  rank: number;
  tag: string;
  team: string;
  organisation: string;
  description: string;
  justifications: Justifications;
  accuracy: Figure;
  two_way: Figure;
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
  ways: 2 | 3;
  entries: Entry[];
  tests: PairedTest[];
}
