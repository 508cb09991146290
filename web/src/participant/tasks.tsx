import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Loading, Message, Notice } from "../design";
import type { TaskPages } from "../episode/task";
import { Trouble } from "./pages/Trouble";
import type { Participation } from "./participation";

/** A task's code is fetched only by those who take part in it. */
const TASKS: Record<string, () => Promise<{ pages: TaskPages }>> = {
  hunt: () => import("../hunt"),
};

interface Props {
  task: string;
  participation: Participation;
  /** Wraps what is shown in place of the task. */
  frame: (content: ComponentChildren) => ComponentChildren;
  children: (pages: TaskPages) => ComponentChildren;
}

/** Loads a task's pages and checks that this browser can run them. */
export function WithTask({ task, participation: { reply, busy, failure }, frame, children }: Props) {
  const [loaded, setLoaded] = useState<{ pages: TaskPages; suitable: boolean } | "failed" | null>(null);
  useEffect(() => {
    const loading = TASKS[task]?.() ?? Promise.reject();
    loading.then(
      ({ pages }) => setLoaded({ pages, suitable: pages.device?.suitable() ?? true }),
      () => setLoaded("failed"),
    );
  }, [task]);

  if (!loaded) return frame(<Loading />);
  if (loaded === "failed") return frame(<Trouble reason="A part of this page did not load." />);
  const { pages, suitable } = loaded;
  if (suitable || !pages.device) return children(pages);
  return frame(
    <Message icon="warning" title="This browser cannot run the study" problem>
      <pages.device.Advice />
      {failure && <Notice problem>{failure.message}</Notice>}
      <div class="row">
        <Button kind="primary" onClick={() => location.reload()}>
          Check again
        </Button>
        <Button busy={busy} onClick={() => reply({ leave: "unsuitable_device" })}>
          Leave the study
        </Button>
      </div>
    </Message>,
  );
}
