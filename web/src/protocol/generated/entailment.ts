// Generated from give_schemas.entailment by `make schemas`. Do not edit.

export const MAX_JUSTIFICATION_CHARS = 2500;

export type Decision = "YES" | "NO" | "UNKNOWN";

export type Gold = "YES" | "NO" | "UNKNOWN" | "NOT_ENTAILED";

export type Ways = 2 | 3;

export const DECISIONS = ["YES","NO","UNKNOWN"];

/** In a bare key, the text and the hypothesis are empty. */
export interface Pair {
  id: string;
  text?: string;
  hypothesis?: string;
  /** The application from which the pair comes, such as `QA`. */
  task?: string;
  length?: string;
  gold?: Gold | null;
}

export interface EntailmentConfig {
  pair: Pair;
  /** How many labels the pair's key tells apart. None if there is no key. */
  ways: Ways | null;
}

/** All that a system is told. */
export interface Posed {
  type: "posed";
  id: string;
  text: string;
  hypothesis: string;
}

export interface Decide {
  type: "decide";
  decision: Decision;
  /** An empty justification is still one. */
  justification?: string | null;
  /** How many characters there were, if the sender has had to cut the justification. */
  full_length?: number | null;
}

export interface Decided {
  type: "decided";
  decision: Decision;
  justification?: string | null;
  /** Set only if the justification was cut. */
  full_length?: number | null;
}

/** A pair file or a key. Either every pair has a gold label, or none has and `ways` is None. */
export interface PairSet {
  source: string;
  pairs: Pair[];
  ways: Ways | null;
  /** What the reader had to assume. Show them to the user. */
  notices: string[];
}

export interface Response {
  decision: Decision;
  justification?: string | null;
}

/** A submission: a response for each pair's id. */
export interface Run {
  tag: string;
  justified: boolean;
  responses: { [key: string]: Response };
}

/** One breach of the submission format. */
export interface Fault {
  /** None for a fault of the run tag, or for something that is missing. */
  line: number | null;
  message: string;
}
