// Generated from give_schemas.cowrite by `make schemas`. Do not edit.

export const MAX_SENTENCES = 50;

export const MAX_SENTENCE_CHARS = 1000;

export const MAX_DRAFT_CHARS = 2000;

export const MAX_SLOTS = 100;

export const MAX_ROUNDS = 200;

export type Form = "rounds" | "single";

export interface Story {
  id: string;
  sentences: string[];
}

/** One story with all of the writer's random choices, which are thus the same for every system. */
export interface CowriteConfig {
  story: Story;
  /** The sentence that is missing. */
  gap: number;
  /** Slots, in the order in which their words become keywords. */
  keyword_order: number[];
  rounds: number;
  form: Form;
  /** How many keywords the first round has. */
  first_keywords: number;
  /** The slots that are filled before the first round. */
  first_accepts: number[];
}

/** The whole missing sentence, as the system would have it. */
export interface Write {
  type: "write";
  text: string;
}

/** The writer asks for a draft. */
export interface Prompted {
  type: "prompted";
  round: number;
  /** The accepted words, with None for each open slot. */
  slots: (string | null)[];
  /** In lower case, the newest last. */
  keywords: string[];
}

/** A draft, and what the writer made of it. */
export interface Drafted {
  type: "drafted";
  round: number;
  text: string;
  /** The open slots that it filled correctly. */
  accepted?: number[];
  /** The slots whose accepted word it changed or left out. */
  changed?: number[];
  /** How many more words it has than there are slots. Negative if it is too short. */
  surplus?: number;
  exact?: boolean;
}

/** What the system is told when it joins. */
export interface CowriteView {
  before: string[];
  after: string[];
  /** The missing sentence's full stop, question mark or exclamation mark, if it has one. */
  ending: string;
  form: Form;
  rounds: number;
}
