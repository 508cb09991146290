/** Finds a task's `StudyParts`. A plug-in gets sections that are made from its seats and settings. */

import { byTask } from "../../byTask";
import type { StudyParts } from "./parts";
import { Seats } from "./Seats";
import { SYSTEMS } from "./Systems";
import { TaskSettings } from "./TaskSettings";

const DEFAULT: StudyParts = {
  order: Number.MAX_SAFE_INTEGER,
  sections: (file) => [
    { path: "seats", label: "Seats", Content: Seats, keys: ["seats"] },
    ...(file.systems.length ? [SYSTEMS] : []),
    { path: "settings", label: "Task settings", Content: TaskSettings, keys: ["settings"] },
  ],
  condition: "one way of filling the seats",
  limits: { episode: "Each episode" },
  bonus: "For work with no flag.",
  episodesEach: (file) => file.design?.episodes_each ?? 1,
};

const BUILT_IN = byTask(
  import.meta.glob<Partial<StudyParts>>("../../tasks/*/study.tsx", { import: "study", eager: true }),
);

export const studyParts = (task: string): StudyParts => ({ ...DEFAULT, ...BUILT_IN.get(task) });
