import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { byTask } from "../byTask";
import { Loading } from "../design";
import type { TaskPages } from "../episode/task";
import { t } from "../i18n";
import { Trouble } from "./pages/Trouble";
import { adviceFor, type Entry, Unsuitable } from "./pages/Unsuitable";

/** A task's code is fetched only by those who take part in it. */
const BUILT_IN = byTask(import.meta.glob<TaskPages>("../tasks/*/index.tsx", { import: "pages" }));
const loading = new Map<string, Promise<TaskPages>>();

function load(task: string): Promise<TaskPages> {
  const pages =
    loading.get(task) ??
    BUILT_IN.get(task)?.() ??
    import("../plugin").then(({ loadPlugin }) => loadPlugin(task));
  loading.set(task, pages);
  return pages;
}

/** Null while they load. */
export function useTask(task: string): TaskPages | "failed" | null {
  const [loaded, setLoaded] = useState<TaskPages | "failed" | null>(null);
  useEffect(() => {
    load(task).then(setLoaded, (error) => {
      console.error(`The page of the task ${task} did not load:`, error);
      loading.delete(task);
      setLoaded("failed");
    });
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
  if (pages === "failed")
    return frame(
      <Trouble
        reason={t(
          "A part of this page did not load. If trying again does not help, please tell the researchers that the page of the task “{task}” has failed.",
          { task },
        )}
      />,
    );
  return advice ? frame(<Unsuitable entry={entry}>{advice}</Unsuitable>) : children(pages);
}
