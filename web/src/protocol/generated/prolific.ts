// Generated from give_schemas.prolific by `make schemas`. Do not edit.
import type * as payments from "./payments";

export interface ProlificToken {
  token: string;
}

/** What Prolific needs that a study's file does not say. */
export interface ProlificDraft {
  /** For each participant, in the currency of the Prolific workspace. */
  reward: number;
  minutes: number;
  places: number;
  /** By default the study's introduction. */
  description: string;
  project: string;
  /** The id of a set of screeners that is saved at Prolific. */
  filter_set: string;
}

export interface ProlificSubmission {
  participant: string;
  status: string;
  /** The exit whose code they entered. */
  exit: string | null;
  bonus: string;
}

/** Bonuses that were sent to Prolific with no clear answer. They count as paid until they are settled. */
export interface UnconfirmedPayment {
  id: string;
  people: number;
  amount: string;
  sent_at: number;
}

export interface ProlificListing {
  id: string;
  status: string;
  places: number;
  reward: string;
  minutes: number;
  currency: string;
  /** Submissions by status. */
  counts: { [key: string]: number };
  submissions: ProlificSubmission[];
}

export interface ProlificState {
  /** Whether the operator has set `GIVE_PROLIFIC_URL`. */
  enabled: boolean;
  has_token: boolean;
  listing: ProlificListing | null;
  unconfirmed: UnconfirmedPayment | null;
}

/** What an action would spend. With no `people` there is nothing to do. */
export interface Quote {
  summary: string;
  people: number;
  total: string;
  currency: string;
  /** Sent back to agree. It changes with the sum and with the people. */
  key: string;
  notes: string[];
}

/** Without `key` this asks for a quote. With a quote's key it spends that sum. */
export interface Spend {
  action: "publish" | payments.BulkList;
  key: string;
}

export interface Settle {
  id: string;
  paid: boolean;
}
