import { useState } from "preact/hooks";
import { Heading } from "../../design";
import type { TaskRun, TaskRuns } from "../../protocol/generated/task_runs";
import { useLoad } from "../api";
import { useTasks } from "../tasks";
import { Await, Choice, Table, usePages } from "../ui";
import { when } from "../words";
import { done, outOf, RunStatus, systemsOf } from "./parts";

function episodes({ outcomes, planned }: TaskRun) {
  const counts = Object.values(outcomes).map(done);
  return outOf(
    counts.reduce((a, b) => a + b, 0),
    planned && planned * counts.length,
  );
}

export function RunList() {
  const [task, setTask] = useState("");
  const titles = Object.fromEntries((useTasks().data ?? []).map(({ name, title }) => [name, title]));
  const { query, pager } = usePages({ task });
  const loaded = useLoad<TaskRuns>(`runs?${query}`, 10);
  return (
    <>
      <div class="row spread">
        <Heading>Task runs</Heading>
        <Choice<string> label="Task" options={{ "": "Any", ...titles }} value={task} onChange={setTask} />
      </div>
      <div class="panel stack">
        <Await loaded={loaded}>
          {({ runs, total }) => (
            <>
              <Table
                label="Runs"
                rows={runs}
                empty={
                  <>
                    No runs yet. Start one in a terminal: <code>give task run TASK --system SYSTEM</code>.{" "}
                    <code>give task list</code> names the tasks and their baselines.
                  </>
                }
                columns={[
                  {
                    label: "Systems",
                    cell: (run) => (
                      <>
                        <a href={`runs/${run.id}`}>{systemsOf(run) || run.id}</a>
                        <p class="help">{run.id}</p>
                      </>
                    ),
                  },
                  { label: "Task", cell: (run) => titles[run.task] ?? run.task },
                  { label: "Input", cell: (run) => run.input },
                  { label: "Seed", cell: (run) => run.seed, numeric: true },
                  { label: "Episodes", cell: episodes, numeric: true },
                  { label: "Status", cell: (run) => <RunStatus status={run.status} /> },
                  { label: "Started", cell: (run) => when(run.created_at) },
                ]}
              />
              {pager(total)}
            </>
          )}
        </Await>
      </div>
    </>
  );
}
