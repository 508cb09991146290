import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Loading } from "../design";
import type { TaskPages } from "../episode/task";
import { Trouble } from "./pages/Trouble";
import { adviceFor, type Entry, Unsuitable } from "./pages/Unsuitable";

/** A task's code is fetched only by those who take part in it. */
const TASKS: Record<string, () => Promise<{ pages: TaskPages }>> = {
  hunt: () => import("../tasks/hunt"),
  dialog: () => import("../tasks/dialog"),
  rating: () => import("../tasks/rating"),
};

/** Null while they load. */
export function useTask(task: string): TaskPages | "failed" | null {
  const [loaded, setLoaded] = useState<TaskPages | "failed" | null>(null);
  useEffect(() => {
    const loading = TASKS[task]?.() ?? Promise.reject();
    loading.then(
      ({ pages }) => setLoaded(pages),
      () => setLoaded("failed"),
    );
  }, [task]);
  return loaded;
}

interface Props {
  task: string;
  /** The study's demands, which are made at the introduction. Only there can a participant leave over them. */
  entry?: Entry;
  /** Wraps what is shown in place of the task. */
  frame: (content: ComponentChildren) => ComponentChildren;
  children: (pages: TaskPages) => ComponentChildren;
}

/** Loads a task's pages and checks that this device can run them. */
export function WithTask({ task, entry, frame, children }: Props) {
  const pages = useTask(task);
  const advice = useMemo(() => pages && pages !== "failed" && adviceFor(pages, entry?.device), [pages]);
  if (!pages) return frame(<Loading />);
  if (pages === "failed") return frame(<Trouble reason="A part of this page did not load." />);
  return advice ? frame(<Unsuitable entry={entry}>{advice}</Unsuitable>) : children(pages);
}
