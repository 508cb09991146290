// Generated from give_schemas.scenario by `make schemas`. Do not edit.

export const MAX_SCENARIOS = 500;

export type Wordings = string | string[];

/** One condition of success. It has exactly one of `says`, `never_says`, `did` and `never_did`. */
export interface Check {
  /** A reply holds one of these phrases, as whole words in any letter case. */
  says?: string | string[] | null;
  never_says?: string | string[] | null;
  /** The system logged an action with `self.note(NAME, …)`. */
  did?: string | null;
  never_did?: string | null;
  /** What that note's data must hold. */
  values?: { [key: string]: string };
}

export interface Response {
  /** A phrase of the system's reply. */
  when: Wordings;
  say: Wordings;
}

/** What the user is told. The system is told none of it. */
export interface Brief {
  goal: string;
  persona: string;
  facts: { [key: string]: string };
  /** What the scripted user says, in order, when it is not answering. By default the goal. */
  script: Wordings[];
  /** How the scripted user answers, where a fact will not do. */
  responses: Response[];
}

export interface Scenario {
  goal: string;
  persona: string;
  facts: { [key: string]: string };
  /** What the scripted user says, in order, when it is not answering. By default the goal. */
  script: Wordings[];
  /** How the scripted user answers, where a fact will not do. */
  responses: Response[];
  id: string;
  checks: Check[];
}
