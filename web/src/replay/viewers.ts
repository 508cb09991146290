/** Finds the viewer that a built-in task has for its episodes. Any other task gets a transcript. */

import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { byTask } from "../byTask";
import type { LogRecord } from "../protocol/episode";

export interface ViewerProps {
  /** One episode's log from its first record on, in order. Pass a longer one as it grows. */
  records: readonly LogRecord[];
  /** Begin at the latest event and keep playing, to watch a running episode. */
  follow?: boolean;
}

/** A task exports it as `viewer` from `tasks/NAME/viewer.ts`. */
export interface TaskViewer {
  View: ComponentType<ViewerProps>;
  /** Takes the place of `View` in the console. */
  InConsole?: ComponentType<ViewerProps>;
  /** It names the system and the outcome itself. */
  showsFacts?: boolean;
}

/** Each is fetched when it is needed, since one may bring a 3D scene with it. */
const VIEWERS = byTask(import.meta.glob<TaskViewer>("../tasks/*/viewer.ts", { import: "viewer" }));

export function useViewer(task: string): TaskViewer | "none" | "loading" | "failed" {
  const [loaded, setLoaded] = useState<TaskViewer | "loading" | "failed">("loading");
  const load = VIEWERS.get(task);
  useEffect(() => {
    setLoaded("loading");
    load?.().then(setLoaded, () => setLoaded("failed"));
  }, [load]);
  return load ? loaded : "none";
}
