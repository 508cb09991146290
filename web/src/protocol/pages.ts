/** Mirrors the HTTP part of `give_schemas.browser`. */

import type { Outcome } from "./episode";
import type { Answers, Questionnaire } from "./questionnaire";

export interface Problem {
  code: string;
  reason: string;
  item?: string | null;
}

export interface Reply {
  step: number;
  answers?: Answers;
  leave?: "unsuitable_device";
}

export type Exit = "completed" | "waited_too_long" | "unsuitable_device" | "left";

export type Page = { step: number; steps: number; title: string; last_outcome: Outcome | null } & (
  | { page: "introduction"; task: string; text: string }
  | { page: "questionnaire"; questionnaire: Questionnaire }
  | { page: "waiting"; seconds_left: number }
  | { page: "episode"; episode: string; task: string; tutorial: boolean; seconds: number }
  | { page: "final"; exit: Exit; may_repeat: boolean }
);

export type PageOf<Kind extends Page["page"]> = Extract<Page, { page: Kind }>;

export interface Joined {
  token: string;
  page: Page;
}
