/** Pages that a built-in task adds to the console. It exports one as `area`, from `tasks/NAME/console.tsx`. */

import type { FunctionComponent } from "preact";

export interface Area {
  /** The first segment of its addresses. */
  path: string;
  /** The name of its tab, which researchers see. */
  label: string;
  Page: FunctionComponent<{ path: string[]; account: string }>;
}

export const TASK_AREAS = Object.values(
  import.meta.glob<Area>("../tasks/*/console.tsx", { import: "area", eager: true }),
);
