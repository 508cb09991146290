import type { ConditionProgress, Progress } from "../../protocol/console";
import { useLoad } from "../api";
import { Presence } from "../studies/Connections";
import { Await, type Column, Facts, Panel, Table } from "../ui";
import { EXITS } from "../words";
import type { TabProps } from "./tab";

function Filled({ label, done, of }: { label: string; done: number; of: number }) {
  return (
    <span class="filled">
      <progress aria-label={label} value={done} max={of} />
      {`${done} of ${of}`}
    </span>
  );
}

const ERASED: Column<ConditionProgress> = { label: "Erased", cell: (row) => row.erased, numeric: true };

export function ProgressPage({ study, mode, modes }: TabProps) {
  const loaded = useLoad<Progress>(`studies/${study.id}/progress?mode=${mode}`, 3);
  const counted = study.file.assignment.quota_counts;
  const quota: Column<ConditionProgress> = {
    label: `Quota (${counted})`,
    cell: (row) => row.quota && <Filled label={row.condition} done={row[counted]} of={row.quota} />,
  };

  function content({ conditions, ratings, systems, exits, ...totals }: Progress) {
    const ended = Object.entries(exits).map(([exit, people]) => [EXITS[exit] ?? exit, people]);
    const facts = { Arrived: totals.arrived, Unfinished: totals.under_way, Completed: 0 };
    return (
      <>
        <Facts
          large
          facts={{
            ...facts,
            ...Object.fromEntries(ended),
            Erased: totals.erased || null,
            "Episodes running": totals.running,
          }}
        />
        {ratings && (
          <Facts
            facts={{
              "Ratings in": <Filled label="Ratings" done={ratings.rated} of={ratings.wanted} />,
              "Being rated": ratings.held,
            }}
          />
        )}
        <Table
          label="Conditions"
          rows={conditions}
          columns={[
            { label: "Condition", cell: (row) => row.condition },
            { label: "Assigned", cell: (row) => row.assigned, numeric: true },
            { label: "Active", cell: (row) => row.active, numeric: true },
            { label: "Completed", cell: (row) => row.completed, numeric: true },
            { label: "Dropped out", cell: (row) => row.dropped, numeric: true },
            ...(conditions.some((row) => row.erased) ? [ERASED] : []),
            ...(conditions.some((row) => row.quota) ? [quota] : []),
          ]}
        />
        <Table
          label="Systems"
          rows={systems}
          columns={[
            { label: "System", cell: (system) => system.name },
            { label: "Now", cell: (system) => <Presence system={system} /> },
            { label: "Version connected", cell: (system) => system.versions.join(", ") },
            { label: "Version pinned", cell: (system) => study.pins[system.name] },
          ]}
        />
      </>
    );
  }
  return (
    <Panel title="Progress" help="This updates by itself, and is not a look at the results." aside={modes}>
      <Await loaded={loaded}>{content}</Await>
    </Panel>
  );
}
