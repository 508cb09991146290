// Generated from give_schemas.task_pages by `make schemas`. Do not edit.

/** One field of a command or of a task's settings, as a form shows it. */
export interface FormField {
  name: string;
  kind: "text" | "number" | "switch" | "choice" | "json";
  required: boolean;
  default: unknown;
  choices: (string | number)[];
  /** The field's description and its bounds. */
  help: string;
}

export interface CommandForm {
  type: string;
  fields: FormField[];
}

/** The answer to `GET tasks/NAME`. The task's files are at `tasks/NAME/FILE`. */
export interface TaskPage {
  title: string;
  texts: { [key: string]: string };
  /** The task has a `page.js`. Without one, participants get the default page. */
  script: boolean;
  /** The task has a `page.css`. */
  style: boolean;
  /** What the default page offers, by seat. */
  commands: { [key: string]: CommandForm[] };
}

export interface SeatOption {
  name: string;
  /** Who holds the seat when a study does not say: `person` or `system`. */
  default: string;
}

/** A study to start from. */
export interface TemplateOption {
  name: string;
  title: string;
  description: string;
}

/** An installed task, for the console. */
export interface TaskOption {
  name: string;
  title: string;
  seats: SeatOption[];
  baselines: string[];
  /** Its simulated players. */
  players: string[];
  settings: FormField[];
  templates: TemplateOption[];
}
