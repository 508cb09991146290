// Generated from give_schemas.study by `make schemas`. Do not edit.
import type * as design from "./design";
import type * as hunt from "./hunt";
import type * as questionnaire from "./questionnaire";
import type * as rating from "./rating";
import type * as scenario from "./scenario";

export const MAX_HOLDERS = 100;

export type Holders = string | string[];

export const PERSON = "person";

export const DEFAULT_TASK = "hunt";

export const DEFAULT_SERVER_TASK = "dialog";

export const TASK_PARTS = ["worlds","hunt","givers","dialog","rating"];

export type Status = "draft" | "piloting" | "open" | "paused" | "closed";

export type Mode = "live" | "pilot" | "preview";

export type Exit = "completed" | "no_consent" | "unsuitable_device" | "study_full" | "waited_too_long" | "failed_checks" | "not_eligible" | "left" | "screened_out";

export type Flag = "failed_attention" | "failed_gold" | "inconsistent" | "speeding" | "straight_lining" | "no_effort";

export interface Section {
}

/** Time limits, of up to 86,400 seconds. */
export interface TimeLimits {
  /** After this time, an episode ends as `timed_out`. */
  episode_seconds: number;
  /** The same for the tutorial. */
  tutorial_seconds: number;
  /** A participant who has waited this long for an episode leaves as `waited_too_long`. */
  waiting_seconds: number;
  /** If a participant is disconnected for this long, the episode ends as `abandoned`. */
  away_seconds: number;
  /** An assigned participant who does nothing between episodes for this long has dropped out. */
  idle_seconds: number;
}

export const LLM_KEY_PREFIX = "GIVE_LLM_KEY_";

/** How to ask a model behind an OpenAI-compatible chat endpoint. */
export interface LlmSettings {
  model: string;
  /** Empty for the task's built-in one. */
  prompt: string;
  /** The name of one of the gateway's environment variables, never the key itself. */
  key_variable: string;
  temperature: number;
  /** An answer that reaches this limit is not used. */
  max_tokens: number;
  /** For one answer, with all retries. */
  timeout_seconds: number;
  requests_per_minute: number | null;
  /** Requests at once. */
  concurrency: number;
  /** More fields for each request. A null leaves a field out. */
  extra: { [key: string]: unknown };
  /** Whether each request has a picture of what the player sees. */
  vision: boolean;
}

/** A system that the gateway calls over HTTP. */
export interface Endpoint {
  /** The system's name in the results. */
  name: string;
  /** The server's address. */
  url: string;
  protocol: "dialport" | "openai";
  /** Episodes at once, for each gateway. */
  capacity: number;
  /** With the protocol `openai`, and only then. */
  llm: LlmSettings | null;
}

/** A world file's content, so that a study can be whole in one file. */
export interface WorldText {
  text: string;
}

export interface HuntSettings {
  /** Whether the player steps from tile to tile, or walks freely. */
  movement: "grid" | "free";
  /** The player may type or speak to the system. */
  talk: boolean;
  /** An instruction may carry an arrow on the floor. */
  arrows: boolean;
  /** An instruction may highlight an object. */
  highlights: boolean;
  /** The browser speaks each instruction. */
  read_aloud: boolean;
  /** The hunt's word for `design.episodes_each`, to which it is moved when the study is read. */
  games_each: number | null;
}

/** The rules of a chat. */
export interface DialogSettings {
  /** After this many turns, the participant may finish. */
  min_turns: number;
  /** After this many turns, the chat ends. */
  max_turns: number;
  /** A system that takes longer over a turn has failed. */
  reply_seconds: number;
  /** How many systems each participant talks to. By default all of them. */
  systems_each: number | null;
  /** Whether to offer speech input and output. */
  speech: boolean;
  /** A file beside the study's, or the scenarios themselves. Each chat gets one as its task. */
  scenarios: string | scenario.Scenario[];
}

export interface ShownColumn {
  column: string;
  /** A cell of media holds a path from the items' file, or the bytes in Parquet. */
  format: "text" | "markdown" | "dialog" | "image" | "audio" | "video";
  /** A heading in place of the usual one. For an output: its system, by default the column's name. */
  label: string;
}

/** Which columns of a file are shown, and as what. A bare name stands for text. */
export interface ItemColumns {
  /** One column for each system, or one column beside `system`. */
  outputs: (string | ShownColumn)[];
  /** Rows with the same id hold outputs for the same input. By default each row stands alone. */
  id: string | string[];
  /** In a long table, the column that names each row's system. */
  system: string | null;
  context: string | ShownColumn | null;
  /** A chat that led up to the outputs. */
  transcript: string | null;
  source: string | ShownColumn | null;
  reference: string | ShownColumn | null;
  /** Columns to export with the ratings. Raters never see them. */
  keep: string[];
  /** How many of an input's outputs are compared at once. By default all. */
  alternatives: number | null;
}

/** What is rated, and how often. */
export interface RatingSettings {
  /** A file beside the study's, or `upload:DIGEST` for one that is stored already. */
  items: string;
  /** Asked about every item. */
  questions: rating.RatingQuestion[];
  /** How many people rate each item. */
  ratings_per_item: number;
  /** How many items each participant rates. */
  items_each: number;
  /** Items with a known answer that each participant gets besides, if the file has any. */
  gold_each: number;
  /** Items that each participant is shown a second time. */
  repeats_each: number;
  /** The name of the file that the stored items were read from, or `sample`. Only the console shows it. */
  items_name: string;
  /** By default the columns are recognised by their usual names. */
  columns: ItemColumns | null;
  /** Whether audio and video must be played through before an answer counts. By default only with `mos`. */
  play_to_end: boolean | null;
  /** People rate the outputs for only so many inputs, chosen at random. A model judge still rates all. */
  sample_size: number | null;
}

export interface Assignment {
  /** Permuted blocks, or independent draws. */
  method: "blocks" | "random";
  /** By default one is drawn, and stored, when the study is first stored. */
  seed: number | null;
  /** Participants for each condition. */
  quota: number | null;
  /** With `completed`, a drop-out's place is given out again. */
  quota_counts: "assigned" | "completed";
  /** What admission does while a system is full or down: wait for it, or draw among the others. */
  when_unavailable: "wait" | "skip";
  /** Once launched, take only the version that each system had then. */
  pin_versions: boolean;
}

/** How people reach the study, and what they get at the end. */
export interface Recruitment {
  platform: "open" | "prolific" | "custom";
  /** The link's parameter that names the person. For Prolific, `PROLIFIC_PID` by default. */
  id_parameter: string;
  /** Other parameters to keep. For Prolific, `STUDY_ID` and `SESSION_ID` are always kept. */
  parameters: string[];
  /** Where people go at the end; `{code}`, `{exit}` and `{PARAMETER}` are filled in. */
  redirect: string;
  /** A way out that has none here gets one that is made for this study. */
  codes: { [key in Exit]?: string };
  /** Recruits who took part in one of these studies leave as `not_eligible`. */
  exclude_studies: string[];
  /** For each game won, or for an unflagged participation in other tasks. */
  bonus: number;
  /** Where each way out leads, in place of `redirect`. An empty address leads nowhere. */
  redirects: { [key in Exit]?: string };
  /** What is paid for an hour for which the study kept somebody waiting. */
  hourly_rate: number;
  /** What is paid, as a bonus, to somebody who leaves as `screened_out`. */
  screen_out_payment: number;
}

/** People who give the instructions, as one of a hunt study's systems. */
export interface Givers {
  /** The name in `systems` that stands for them. */
  system: string;
  /** If there is any, a giver must agree before the first game. */
  consent: string;
  /** Your briefing for the givers. */
  instructions: string;
  /** Left out, only the study's members can give instructions, from the console. */
  recruitment: Recruitment | null;
  /** The most that one recruit gives. */
  games_each: number;
  /** How long a recruit waits for each player. */
  waiting_seconds: number;
  /** How long a giver may be disconnected from a game. */
  away_seconds: number;
  /** How long they may leave a player without a word, from the start or the player's next action. */
  silent_seconds: number;
}

export interface Device {
  /** Of the screen, in CSS pixels. */
  min_width: number;
  /** Whether a device with no mouse or trackpad may take part. */
  allow_touch_only: boolean;
}

export interface Quality {
  /** With more failed attention checks than this, a participant leaves as `failed_checks`. */
  max_failed_checks: number | null;
  /** Answering faster than this on average is flagged as speeding. */
  seconds_per_answer: number;
}

/** Frozen at the first launch. */
export interface Analysis {
  /** A measure's id; by default the task's main one. */
  primary_measure: string;
  /** Participants in all; by default what the quotas or the items need. */
  sample_size: number | null;
  /** People with one of these flags count in no measure. */
  exclude: Flag[];
}

/** The top level of a study's file. */
export interface StudyFile {
  /** The file's format. The latest is 2. */
  format: number;
  /** The name in the study's link. */
  id: string;
  /** Shown to participants. */
  title: string;
  /** Any installed task. */
  task: string;
  /** What participants read and hear, as a BCP 47 tag such as `de` or `pt-BR`. */
  language: string;
  /** The study's own wording for the platform's English texts, or the path of a file that holds it. */
  texts: string | { [key: string]: string };
  /** Shown on the first page. */
  introduction: string;
  /** If there is any, it must be agreed to before anything is asked. */
  consent: string;
  /** Shown before the first episode. */
  instructions: string;
  /** Whether texts are Markdown. Left out, saving makes it true, except in a study stored without it. */
  markdown: boolean | null;
  /** The `data:` address of each image that a text names by its file. Reading a file fills them in. */
  images: { [key: string]: string };
  /** The names that the systems' workers use, or servers that the gateway calls. */
  systems: (string | Endpoint)[];
  /** Names of built-in worlds, paths relative to the study's file, or worlds written out. */
  worlds: (string | WorldText)[];
  /** Whether a hunt begins with the tutorial. */
  tutorial: boolean;
  /** The game's options, or several sets of them to compare. */
  hunt: hunt.HuntOptions | hunt.HuntOptions[] | null;
  /** Makes people one of a hunt's systems. */
  givers: Givers | null;
  dialog: DialogSettings | null;
  rating: RatingSettings | null;
  /** Questionnaires before the first episode, by name or written out. In a hunt, `demographics`. */
  before: (string | questionnaire.Questionnaire)[] | null;
  /** Questionnaires after each episode. With several episodes, the task's ratings by default. */
  between: (string | questionnaire.Questionnaire)[] | null;
  /** The last questionnaires. Usually `hunt-ratings` after one game, `dialog-preference` after chats. */
  after: (string | questionnaire.Questionnaire)[] | null;
  limits: TimeLimits;
  device: Device;
  assignment: Assignment;
  recruitment: Recruitment;
  quality: Quality;
  analysis: Analysis;
  /** Whether the last page offers to take part again. */
  may_repeat: boolean;
  /** The task's own, which its `Design` decodes. */
  settings: { [key: string]: unknown } | null;
  /** A seat that is left out goes to a person, or to each of `systems`, as the task says. */
  seats: { [key: string]: Holders };
  design: design.StudyDesign;
}

/** A study as a file may spell it, which includes `hunt.games_each`. */
export interface WrittenStudy {
  /** The file's format. The latest is 2. */
  format: number;
  /** The name in the study's link. */
  id: string;
  /** Shown to participants. */
  title: string;
  /** Any installed task. */
  task: string;
  /** What participants read and hear, as a BCP 47 tag such as `de` or `pt-BR`. */
  language: string;
  /** The study's own wording for the platform's English texts, or the path of a file that holds it. */
  texts: string | { [key: string]: string };
  /** Shown on the first page. */
  introduction: string;
  /** If there is any, it must be agreed to before anything is asked. */
  consent: string;
  /** Shown before the first episode. */
  instructions: string;
  /** Whether texts are Markdown. Left out, saving makes it true, except in a study stored without it. */
  markdown: boolean | null;
  /** The `data:` address of each image that a text names by its file. Reading a file fills them in. */
  images: { [key: string]: string };
  /** The names that the systems' workers use, or servers that the gateway calls. */
  systems: (string | Endpoint)[];
  /** Names of built-in worlds, paths relative to the study's file, or worlds written out. */
  worlds: (string | WorldText)[];
  /** Whether a hunt begins with the tutorial. */
  tutorial: boolean;
  /** The game's options, or several sets of them to compare. */
  hunt: HuntSettings | hunt.HuntOptions[] | null;
  /** Makes people one of a hunt's systems. */
  givers: Givers | null;
  dialog: DialogSettings | null;
  rating: RatingSettings | null;
  /** Questionnaires before the first episode, by name or written out. In a hunt, `demographics`. */
  before: (string | questionnaire.Questionnaire)[] | null;
  /** Questionnaires after each episode. With several episodes, the task's ratings by default. */
  between: (string | questionnaire.Questionnaire)[] | null;
  /** The last questionnaires. Usually `hunt-ratings` after one game, `dialog-preference` after chats. */
  after: (string | questionnaire.Questionnaire)[] | null;
  limits: TimeLimits;
  device: Device;
  assignment: Assignment;
  recruitment: Recruitment;
  quality: Quality;
  analysis: Analysis;
  /** Whether the last page offers to take part again. */
  may_repeat: boolean;
  /** The task's own, which its `Design` decodes. */
  settings: { [key: string]: unknown } | null;
  /** A seat that is left out goes to a person, or to each of `systems`, as the task says. */
  seats: { [key: string]: Holders };
  design: design.StudyDesign;
}

/** What an episode is about, such as a world: a name, and the task's config. */
export interface Material {
  name: string;
  config: unknown;
}

/** One version of a study, with a copy of everything that its file names. Items are kept by digest. */
export interface Study {
  file: StudyFile;
  materials: Material[];
  tutorial: Material | null;
  before: questionnaire.Questionnaire[];
  between: questionnaire.Questionnaire[];
  after: questionnaire.Questionnaire[];
  /** Items that were read from a file, by digest. Saving moves them to a table of their own. */
  uploads: { [key: string]: string };
  /** The items' images, audio and video, by name. Saving moves them likewise. */
  media: { [key: string]: string };
  /** What reading the study's files showed. They are not stored. */
  warnings: string[];
  /** For each participant, as the task's `Design` has planned. Read `episodes_each`. */
  episodes: number;
}
