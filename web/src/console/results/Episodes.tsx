import { useState } from "preact/hooks";
import { OUTCOMES } from "../../episode/outcomes";
import { type EpisodeRow, type Episodes, systemNames } from "../../protocol/console";
import { useLoad } from "../api";
import { studyParts } from "../editor/tasks";
import { Await, Badge, Choice, type Column, Panel, Table, usePages } from "../ui";
import { when } from "../words";
import type { TabProps } from "./tab";

export const STATES: Record<string, string> = { running: "Running", ...OUTCOMES };

export function Outcome({ outcome }: { outcome: string | null }) {
  const tone = outcome === null ? "good" : outcome.endsWith("_failed") ? "bad" : undefined;
  return <Badge tone={tone}>{STATES[outcome ?? "running"] ?? outcome}</Badge>;
}

export function EpisodeTable({ study, rows }: { study: string; rows: EpisodeRow[] }) {
  const { material } = studyParts(rows[0]?.task ?? "");
  const columns: (Column<EpisodeRow> | false)[] = [
    {
      label: "Started",
      cell: (row) => <a href={`studies/${study}/episodes/${row.id}`}>{when(row.created_at)}</a>,
    },
    { label: "Outcome", cell: (row) => <Outcome outcome={row.outcome} /> },
    rows.some((row) => row.system) && { label: "System", cell: (row) => row.system },
    !!material && { label: material, cell: (row) => row.material },
    {
      label: "Participant",
      cell: ({ participation }) => (
        <a href={`studies/${study}/participants/${participation}`}>{participation}</a>
      ),
    },
    { label: "Study version", cell: (row) => row.study_version, numeric: true },
  ];
  return (
    <Table
      label="Episodes"
      rows={rows}
      columns={columns.filter((each) => each !== false)}
      empty="No episodes."
    />
  );
}

export function EpisodeList({ study, mode, modes }: TabProps) {
  const [system, setSystem] = useState("");
  const [outcome, setOutcome] = useState("");
  const { query, pager } = usePages({ mode, system, outcome });
  const loaded = useLoad<Episodes>(`studies/${study.id}/episodes?${query}`, 5);
  const names = systemNames(study.file);
  const systems: Record<string, string> = {
    "": "Any",
    ...Object.fromEntries(names.map((name) => [name, name])),
  };
  return (
    <Panel
      title="Episodes"
      help="Open one to read it, to replay it, or to watch it while it runs."
      aside={modes}
    >
      <div class="columns">
        {names.length > 1 && <Choice label="System" options={systems} value={system} onChange={setSystem} />}
        <Choice<string>
          label="Outcome"
          options={{ "": "Any", ...STATES }}
          value={outcome}
          onChange={setOutcome}
        />
      </div>
      <Await loaded={loaded}>
        {({ episodes, total }) => (
          <>
            <EpisodeTable study={study.id} rows={episodes} />
            {pager(total)}
          </>
        )}
      </Await>
    </Panel>
  );
}
