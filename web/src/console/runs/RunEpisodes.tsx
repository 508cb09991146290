import { useCallback, useState } from "preact/hooks";
import type { RunEpisodes, TaskRun, Transcript } from "../../protocol/generated/task_runs";
import { Exchanges } from "../../transcripts/Exchanges";
import { api, useLoad } from "../api";
import { Await, Badge, Choice, Field, Panel, Table, Tabs, usePages } from "../ui";

const OUTCOMES: Record<string, string> = {
  completed: "Completed",
  system_failed: "System failed",
  platform_failed: "Interrupted",
};

export function RunEpisodeList({ run }: { run: TaskRun }) {
  const [system, setSystem] = useState("");
  const [outcome, setOutcome] = useState("");
  const [item, setItem] = useState("");
  const { query, pager } = usePages({ system, outcome, item }, ["Previous", "Next"]);
  const loaded = useLoad<RunEpisodes>(`runs/${run.id}/episodes?${query}`, run.status === "running" ? 5 : 0);
  const choices = (keys: string[], words: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries([["", "Any"], ...keys.map((key) => [key, words[key] ?? key])]);
  const seen = Object.values(run.outcomes).flatMap((outcomes) => Object.keys(outcomes));
  return (
    <Panel title="Transcripts" help="Open one to read every exchange, with the gold answers.">
      <div class="columns">
        <Choice
          label="System"
          options={choices(Object.keys(run.outcomes))}
          value={system}
          onChange={setSystem}
        />
        <Choice label="Outcome" options={choices(seen, OUTCOMES)} value={outcome} onChange={setOutcome} />
        <Field label="Item’s id">
          {(control) => (
            <input
              {...control}
              type="search"
              onChange={(event) => setItem(event.currentTarget.value.trim())}
            />
          )}
        </Field>
      </div>
      <Await loaded={loaded}>
        {({ episodes, total }) => (
          <>
            <Table
              label="Episodes"
              rows={episodes}
              empty="No episodes."
              columns={[
                {
                  label: "Item",
                  cell: (row) => <a href={`runs/${run.id}/episodes/${row.id}`}>{row.item}</a>,
                },
                { label: "System", cell: (row) => row.system },
                {
                  label: "Outcome",
                  cell: ({ outcome }) => (
                    <Badge tone={outcome?.endsWith("_failed") ? "bad" : undefined}>
                      {outcome ? (OUTCOMES[outcome] ?? outcome) : "Not ended"}
                    </Badge>
                  ),
                },
                { label: "Result", cell: (row) => row.result },
              ]}
            />
            {pager(total)}
          </>
        )}
      </Await>
    </Panel>
  );
}

function Rivals({ run, id, item }: { run: string; id: string; item: string }) {
  const rows = useLoad<RunEpisodes>(`runs/${run}/episodes?${new URLSearchParams({ item })}`).data?.episodes;
  const tabs = (rows ?? [])
    .filter((row) => row.id === id || row.outcome !== "platform_failed")
    .map((row) => ({ href: `runs/${run}/episodes/${row.id}`, label: row.system, current: row.id === id }));
  return tabs.length > 1 ? <Tabs label="Systems on this item" tabs={tabs} /> : null;
}

export function TranscriptPage({ run, id }: { run: string; id: string }) {
  const [item, setItem] = useState("");
  const load = useCallback(
    async (query: string) => {
      const found = await api<Transcript>("GET", `runs/${run}/episodes/${id}?${query}`);
      setItem(found.item);
      return found;
    },
    [run, id],
  );
  return (
    <section class="panel stack" aria-label="Transcript">
      {item && <Rivals run={run} id={id} item={item} />}
      <Exchanges load={load} />
    </section>
  );
}
