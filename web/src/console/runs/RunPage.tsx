import "./runs.css";
import { Heading, Notice } from "../../design";
import type { TaskRun } from "../../protocol/generated/task_runs";
import { useLoad } from "../api";
import { useTaskTitles } from "../tasks";
import { Await, Panel, Table, Tabs } from "../ui";
import { when } from "../words";
import { done, outOf, RunStatus, systemsOf } from "./parts";
import { RunEpisodeList, TranscriptPage } from "./RunEpisodes";
import { RunResults } from "./RunResults";

const TABS = { results: "Results", episodes: "Transcripts" };

function Progress({ run }: { run: TaskRun }) {
  return (
    <Panel title="Progress">
      {run.status === "stopped" && (
        <Notice>
          Nothing is playing this run. To finish it, give its command again with <code>--resume</code>.
        </Notice>
      )}
      <Table
        label="Progress"
        rows={Object.entries(run.outcomes)}
        columns={[
          { label: "System", cell: ([name]) => name },
          {
            label: "Episodes",
            cell: ([name, outcomes]) => (
              <span class="filled">
                {run.planned !== null && (
                  <progress aria-label={name} max={run.planned} value={done(outcomes)} />
                )}
                {outOf(done(outcomes), run.planned)}
              </span>
            ),
          },
          {
            label: "System failed",
            cell: ([, outcomes]) => (outcomes.system_failed ?? 0).toLocaleString(),
            numeric: true,
          },
        ]}
      />
    </Panel>
  );
}

export function RunPage({ id, path: [tab = "results", episode] }: { id: string; path: string[] }) {
  const titleOf = useTaskTitles();
  const loaded = useLoad<TaskRun>(`runs/${id}`, 3);
  const tabs = Object.entries(TABS).map(([path, label]) => ({
    href: `runs/${id}/${path}`,
    label,
    current: path === tab,
  }));
  return (
    <Await loaded={loaded}>
      {(run) => (
        <>
          <div>
            <Heading>{`${titleOf(run.task)}: ${systemsOf(run)}`}</Heading>
            <p class="row soft">
              <RunStatus status={run.status} /> {run.input} · seed {run.seed} · {when(run.created_at)} · {id}
            </p>
          </div>
          <Tabs label="Run" tabs={tabs} />
          {tab !== "episodes" ? (
            <>
              {run.status !== "finished" && <Progress run={run} />}
              <RunResults run={run} />
            </>
          ) : episode ? (
            <TranscriptPage key={episode} run={id} id={episode} />
          ) : (
            <RunEpisodeList run={run} />
          )}
        </>
      )}
    </Await>
  );
}
