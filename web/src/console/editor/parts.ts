/** What a task adds to the console's pages about a study. */

import type { FunctionComponent } from "preact";
import type { StudyDetails } from "../../protocol/console";
import type { StudyFile } from "../../protocol/generated/study";
import type { TemplateOption } from "../../protocol/generated/task_pages";

export interface Section {
  path: string;
  label: string;
  Content: FunctionComponent;
  /** The study's settings that it holds. */
  keys: string[];
}

/** A built-in task exports those that differ from the default as `study`, from `tasks/NAME/study.tsx`. */
export interface StudyParts {
  /** Where its templates stand among the others. */
  order: number;
  /** Takes the place of the server's list. */
  templates?: TemplateOption[];
  /** The editor's sections that are the task's own. */
  sections: (file: StudyFile) => Section[];
  /** Ends "A condition is…". Null if people are not assigned to conditions. */
  condition: string | null;
  /** The labels of the time limits. */
  limits: { episode: string; tutorial?: string };
  /** What a bonus is paid for. */
  bonus: string;
  /** A remark on the questions that are asked first. */
  before?: string;
  /** What an episode is called, if a person can have several. */
  repeated?: string;
  episodesEach: (file: StudyFile) => number;
  /** The heading of a column of the episodes' materials. */
  material?: string;
  /** What sets the sample size, if quotas do not. */
  sampleSize?: string;
  /** The name of the system that people play, if there is one. */
  humanSystem?: (file: StudyFile) => string | undefined;
  /** Stands last in the tab Run. */
  RunPanel?: FunctionComponent<{ study: StudyDetails }>;
}
