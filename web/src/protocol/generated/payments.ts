// Generated from give_schemas.payments by `make schemas`. Do not edit.

export const MAX_REASON_CHARS = 500;

export type Verdict = "approved" | "rejected" | "excluded";

export type BulkList = "approve" | "bonus" | "waiting";

export interface Decide {
  decision: Verdict;
  reason: string;
}

export interface Decision {
  decision: Verdict;
  reason: string;
  /** The account's name, or None for the `give` command. */
  decided_by: string | null;
  created_at: number;
}

export interface MarkPaid {
  list: BulkList;
  /** The lines that were paid, as the list gave them. */
  text: string;
  undo: boolean;
}

export interface Marked {
  /** The people whose record changed. */
  changed: number;
}

/** One person's row in the payment list. Amounts are decimal text. */
export interface Payee {
  participation: string;
  recruit_id: string | null;
  approve: boolean;
  reason: string;
  outcomes: string[];
  effort: string;
  flags: string[];
  bonus: string;
  owed_minutes: number;
  owed: string;
  decision: Decision | null;
  /** The lists on which something has been marked as paid. */
  paid: BulkList[];
}

export interface Payroll {
  people: Payee[];
  /** What is still to be paid, in parts that the recruitment platform takes at once. */
  lists: { [key in BulkList]?: string[] };
  /** What the lists leave to the researcher. */
  notes: string[];
}
