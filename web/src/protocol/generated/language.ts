// Generated from give_schemas.language by `make schemas`. Do not edit.
import type * as picture from "./picture";

export const MIN_STEPS = 120;

export const DEFAULT_STEPS = 240;

export const MAX_STEPS = 2000;

export const FULL_POINTS = 100;

export type LessonKind = "generated" | "demo";

export type Form = "simplified" | "pictures";

export type Stage = "naming" | "parts" | "features" | "location" | "counting";

/** The episode's seed decides the language and the pictures of a generated lesson. */
export interface LanguageConfig {
  lesson: LessonKind;
  form: Form;
  /** The length of a generated lesson. */
  steps: number;
  /** Send the pixels in the simplified form too. The SDK needs none, as it draws a scene on demand. */
  draw: boolean;
}

export interface LanguageView {
  form: Form;
  steps: number;
}

/** Due after every set of phrases. With no text it is silence. */
export interface Respond {
  type: "respond";
  text?: string;
}

/** A step that has a question. */
export interface Scheduled {
  step: number;
  stage: Stage;
  /** Its words have all been heard, but never together. */
  unseen?: boolean;
}

/** What there is to earn, so that a lesson that breaks off can be scored. No system sees it. */
export interface Planned {
  type: "planned";
  steps: number;
  questions: Scheduled[];
}

export interface Presented {
  type: "presented";
  /** Counts from 1. */
  step: number;
  picture: picture.Picture;
  /** A question ends in `?`, and a self-answer in `!`. Only the last can be a question for the system. */
  phrases: string[];
  /** Kept from the system, as is `unseen`. */
  stage?: Stage | null;
  unseen?: boolean;
}

/** An answer with its mark. No system sees it. */
export interface Responded {
  type: "responded";
  step: number;
  text: string;
  /** What would have earned all the points that were left. Absent if nothing was asked. */
  expected?: string | null;
  points?: number;
  /** The expected words that the answer had, or came close to. */
  found?: string[];
}

/** More about the same picture. */
export interface FollowedUp {
  type: "followed_up";
  step: number;
  phrases: string[];
}

/** The points for all the answers of a step. */
export interface Rewarded {
  type: "rewarded";
  step: number;
  points: number;
  possible: number;
}
