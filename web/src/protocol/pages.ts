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
  agree?: boolean;
  skip?: boolean;
  leave?: "unsuitable_device" | "waited_too_long";
}

export type Exit =
  | "completed"
  | "no_consent"
  | "unsuitable_device"
  | "study_full"
  | "waited_too_long"
  | "failed_checks"
  | "not_eligible"
  | "left";

export type Mode = "live" | "pilot" | "preview";

export interface Device {
  min_width: number;
  allow_touch_only: boolean;
}

export interface Met {
  letter: string;
  view: unknown;
}

interface BasePage {
  step: number;
  steps: number;
  title: string;
  task: string;
  mode: Mode;
  last_outcome: Outcome | null;
  guide_erased: boolean;
  withdrawal: string;
}

export type Page = BasePage &
  (
    | { page: "introduction"; text: string; device: Device }
    | { page: "consent"; text: string }
    | { page: "instructions"; text: string }
    | { page: "questionnaire"; questionnaire: Questionnaire; about: string | null; met: Met[] }
    | { page: "waiting"; seconds_left: number; later: boolean; paused: boolean }
    | {
        page: "episode";
        episode: string;
        tutorial: boolean;
        seconds: number;
        letter: string | null;
        number: number;
        of: number;
        instructions: string;
      }
    | {
        page: "final";
        exit: Exit;
        closed: boolean;
        no_effort: boolean;
        may_repeat: boolean;
        saving: boolean;
        code: string | null;
        redirect: string | null;
      }
  );

export type PageOf<Kind extends Page["page"]> = Extract<Page, { page: Kind }>;

export interface Joined {
  token: string;
  page: Page;
}
