// Generated from give_schemas.browser by `make schemas`. Do not edit.
import type * as base from "./base";
import type * as questionnaire from "./questionnaire";
import type * as study from "./study";

export const MAX_FRAME_BYTES = 16384;

export const MAX_REQUEST_BYTES = 262144;

export type OwnOutcome = "won" | "lost" | "completed" | "cancelled" | "abandoned" | "timed_out" | "system_failed" | "platform_failed" | "partner_left";

export const PARTICIPANT = "participant";

export interface Problem {
  code: string;
  reason: string;
  /** The questionnaire item at fault. */
  item: string | null;
}

export interface Join {
  /** From an earlier visit. If this study knows it, that participation goes on. */
  token: string | null;
  /** The link's query: a recruit's id, which outranks the token, and the `pilot` or `preview` key. A newcomer may be refused as `no_such_study`, `bad_link`, `missing_id`, `not_open`, `paused`, `closed`, `withdrawn` or `too_many_joins`. */
  parameters: { [key: string]: string };
}

export interface Withdraw {
  key: string;
}

export interface Reply {
  step: number;
  answers: { [key: string]: questionnaire.Answer };
  /** The answer to the consent page. */
  agree: boolean | null;
  /** In a preview: pass over the tutorial, or an episode that has not begun. */
  skip: boolean;
  /** `waited_too_long` is for the waiting page, and is ignored on any other. */
  leave: "unsuitable_device" | "waited_too_long" | null;
  /** Of a quiz. With it, a reply that is sent twice uses up only one attempt. */
  attempt: number | null;
}

export interface BasePage {
  page: "BasePage";
  step: number;
  steps: number;
  /** The study's. */
  title: string;
  task: string;
  mode: study.Mode;
  /** How the last episode that was not a tutorial ended. */
  last_outcome: OwnOutcome | null;
  /** That episode was erased with the data of its human giver, or of another of its people. */
  guide_erased: boolean;
  /** The key in the participant's own link for withdrawing. */
  withdrawal: string;
  /** Whether the study's texts are Markdown, and not plain. */
  markdown: boolean;
  /** The `data:` address of each image that this page's texts name by its file. */
  images: { [key: string]: string };
}

export interface IntroductionPage {
  page: "introduction";
  step: number;
  steps: number;
  /** The study's. */
  title: string;
  task: string;
  mode: study.Mode;
  /** How the last episode that was not a tutorial ended. */
  last_outcome: OwnOutcome | null;
  /** That episode was erased with the data of its human giver, or of another of its people. */
  guide_erased: boolean;
  /** The key in the participant's own link for withdrawing. */
  withdrawal: string;
  /** Whether the study's texts are Markdown, and not plain. */
  markdown: boolean;
  /** The `data:` address of each image that this page's texts name by its file. */
  images: { [key: string]: string };
  text: string;
  /** What the browser checks before it goes on. */
  device: study.Device;
}

export interface ConsentPage {
  page: "consent";
  step: number;
  steps: number;
  /** The study's. */
  title: string;
  task: string;
  mode: study.Mode;
  /** How the last episode that was not a tutorial ended. */
  last_outcome: OwnOutcome | null;
  /** That episode was erased with the data of its human giver, or of another of its people. */
  guide_erased: boolean;
  /** The key in the participant's own link for withdrawing. */
  withdrawal: string;
  /** Whether the study's texts are Markdown, and not plain. */
  markdown: boolean;
  /** The `data:` address of each image that this page's texts name by its file. */
  images: { [key: string]: string };
  text: string;
}

export interface InstructionsPage {
  page: "instructions";
  step: number;
  steps: number;
  /** The study's. */
  title: string;
  task: string;
  mode: study.Mode;
  /** How the last episode that was not a tutorial ended. */
  last_outcome: OwnOutcome | null;
  /** That episode was erased with the data of its human giver, or of another of its people. */
  guide_erased: boolean;
  /** The key in the participant's own link for withdrawing. */
  withdrawal: string;
  /** Whether the study's texts are Markdown, and not plain. */
  markdown: boolean;
  /** The `data:` address of each image that this page's texts name by its file. */
  images: { [key: string]: string };
  text: string;
}

/** A system that the participant has met, under its neutral name. */
export interface Met {
  letter: string;
  /** The task's view for the participant at that episode's end. */
  view: unknown;
}

export interface QuestionnairePage {
  page: "questionnaire";
  step: number;
  steps: number;
  /** The study's. */
  title: string;
  task: string;
  mode: study.Mode;
  /** How the last episode that was not a tutorial ended. */
  last_outcome: OwnOutcome | null;
  /** That episode was erased with the data of its human giver, or of another of its people. */
  guide_erased: boolean;
  /** The key in the participant's own link for withdrawing. */
  withdrawal: string;
  /** Whether the study's texts are Markdown, and not plain. */
  markdown: boolean;
  /** The `data:` address of each image that this page's texts name by its file. */
  images: { [key: string]: string };
  /** With its items in this participant's order. */
  questionnaire: questionnaire.Questionnaire;
  /** The letter of the system that it is about, if the participant meets several. */
  about: string | null;
  /** What its A/B items choose among. */
  met: Met[];
  /** Of a quiz, which `Reply.attempt` repeats. */
  attempt: number;
  /** The items that the quiz's last attempt got wrong. */
  wrong: string[];
  /** The study's, to read again during a quiz that follows them. */
  instructions: string;
}

/** The people who are waiting to form a group. */
export interface Lobby {
  /** With the one who reads this. */
  present: number;
  /** The label of each seat that needs a person. Who gets which is drawn once all are there. */
  seats: string[];
}

export interface WaitingPage {
  page: "waiting";
  step: number;
  steps: number;
  /** The study's. */
  title: string;
  task: string;
  mode: study.Mode;
  /** How the last episode that was not a tutorial ended. */
  last_outcome: OwnOutcome | null;
  /** That episode was erased with the data of its human giver, or of another of its people. */
  guide_erased: boolean;
  /** The key in the participant's own link for withdrawing. */
  withdrawal: string;
  /** Whether the study's texts are Markdown, and not plain. */
  markdown: boolean;
  /** The `data:` address of each image that this page's texts name by its file. */
  images: { [key: string]: string };
  seconds_left: number;
  /** An episode has been had. If this one does not begin in time, the study goes on without it. */
  later: boolean;
  /** The study is paused. The wait has no limit until it goes on, and `seconds_left` then starts again. */
  paused: boolean;
  /** Set while the wait is for other participants. */
  lobby: Lobby | null;
  /** The study pays for the time spent waiting. */
  paid: boolean;
}

/** Once the socket has delivered `ended`, `GET api/page` gives the next page. */
export interface EpisodePage {
  page: "episode";
  step: number;
  steps: number;
  /** The study's. */
  title: string;
  task: string;
  mode: study.Mode;
  /** How the last episode that was not a tutorial ended. */
  last_outcome: OwnOutcome | null;
  /** That episode was erased with the data of its human giver, or of another of its people. */
  guide_erased: boolean;
  /** The key in the participant's own link for withdrawing. */
  withdrawal: string;
  /** Whether the study's texts are Markdown, and not plain. */
  markdown: boolean;
  /** The `data:` address of each image that this page's texts name by its file. */
  images: { [key: string]: string };
  episode: string;
  tutorial: boolean;
  /** The time limit. */
  seconds: number;
  /** The system's neutral name, if the participant meets several. */
  letter: string | null;
  number: number;
  of: number;
  instructions: string;
  /** The participant's own, which `Enter` must name. */
  seat: string;
  /** What to call the holder of each other seat. A person and a program look the same here. */
  labels: { [key: string]: string };
}

export interface FinalPage {
  page: "final";
  step: number;
  steps: number;
  /** The study's. */
  title: string;
  task: string;
  mode: study.Mode;
  /** How the last episode that was not a tutorial ended. */
  last_outcome: OwnOutcome | null;
  /** That episode was erased with the data of its human giver, or of another of its people. */
  guide_erased: boolean;
  /** The key in the participant's own link for withdrawing. */
  withdrawal: string;
  /** Whether the study's texts are Markdown, and not plain. */
  markdown: boolean;
  /** The `data:` address of each image that this page's texts name by its file. */
  images: { [key: string]: string };
  exit: study.Exit;
  /** With `study_full`: the researchers have closed the study, whether or not it was full. */
  closed: boolean;
  /** With `completed`: they made no real try, so the code and the redirect are those of `left`. */
  no_effort: boolean;
  /** The study lets the same browser join again, without its token. */
  may_repeat: boolean;
  /** Something is not stored yet, so there is neither code nor redirect. Ask again. */
  saving: boolean;
  /** An open link has none, unless the study gives codes or a redirect. */
  code: string | null;
  redirect: string | null;
}

export type Page = IntroductionPage | ConsentPage | InstructionsPage | QuestionnairePage | WaitingPage | EpisodePage | FinalPage;

export interface Joined {
  token: string;
  page: Page;
}

export interface Frame {
  type: "Frame";
}

export interface Enter {
  type: "enter";
  token: string;
  episode: string;
  seat?: string;
}

/** A command. `n` is the browser's own number for it, rising within one socket. */
export interface Do {
  type: "do";
  n: number;
  command: unknown;
  /** Unix seconds on the browser's clock. */
  client_at?: number | null;
  /** For texts and answers, which are sent again on a new socket: rises through the episode, and a key that is not above `Snapshot.key` has been applied already. */
  key?: number | null;
}

export interface Ping {
  type: "ping";
  t: number;
}

/** The participant's view after the event `seq`. It is the first frame on each socket. */
export interface Snapshot {
  type: "snapshot";
  seq: number;
  at: number;
  view: unknown;
  key?: number;
}

export interface Shown {
  seq: number;
  at: number;
  event: unknown;
}

/** New events; once they are applied, every command up to `acked` is accounted for. */
export interface Update {
  type: "update";
  events?: Shown[];
  acked?: number;
  refusals?: base.Refusal[];
}

export interface Pong {
  type: "pong";
  t: number;
}

/** Whether the platform behind this socket is answering. While it is not, show "reconnecting". */
export interface Link {
  type: "link";
  healthy: boolean;
  /** The other roles that have disconnected or gone silent. A person and a program look the same here. */
  away?: string[];
}

/** A frame was refused before it could be numbered, or, with `fatal`, the socket is about to close. Fatal codes: `replaced` (the episode was opened in another tab: do not reconnect unasked), `over` and `unauthorised` (ask for the page), `too_large` and `too_fast` (reconnect). */
export interface Error {
  type: "error";
  code: string;
  reason: string;
  fatal?: boolean;
}

export type FromBrowser = Enter | Do | Ping;

export type ToBrowser = Snapshot | Update | Pong | Link | Error;
