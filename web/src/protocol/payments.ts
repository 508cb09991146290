/** Mirrors `give_schemas.payments`. */

export type Verdict = "approved" | "rejected" | "excluded";
export type BulkList = "approve" | "bonus" | "waiting";

export interface Decision {
  decision: Verdict;
  reason: string;
  decided_by: string | null;
  created_at: number;
}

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
  paid: BulkList[];
}

export interface Payroll {
  people: Payee[];
  lists: Record<BulkList, string[]>;
  notes: string[];
}
