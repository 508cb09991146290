import { useState } from "preact/hooks";
import { Button } from "../../design";
import type { ParticipantRow, Participants } from "../../protocol/console";
import { useLoad } from "../api";
import { Await, Badge, type Column, Field, Panel, Table, Tick, usePages } from "../ui";
import { EXITS, FLAGS, when } from "../words";
import type { TabProps } from "./tab";

const RECRUITED: Column<ParticipantRow> = { label: "Recruitment id", cell: (row) => row.recruit_id };
const COLUMNS: Column<ParticipantRow>[] = [
  { label: "Arrived", cell: (row) => when(row.created_at) },
  { label: "Condition", cell: (row) => row.condition },
  { label: "Way out", cell: ({ exit }) => (exit ? (EXITS[exit] ?? exit) : "None yet") },
  {
    label: "Flags",
    cell: ({ flags }) =>
      flags.map((flag) => (
        <div key={flag}>
          <Badge tone="bad">{FLAGS[flag] ?? flag}</Badge>
        </div>
      )),
  },
  { label: "Study version", cell: (row) => row.study_version, numeric: true },
];

export function ParticipantList({ study, mode, modes }: TabProps) {
  const [search, setSearch] = useState("");
  const [flagged, setFlagged] = useState(false);
  const { query, pager } = usePages({ mode, search, flagged: String(flagged) });
  const path = `studies/${study.id}/participants`;
  const loaded = useLoad<Participants>(`${path}?${query}`);
  return (
    <Panel
      title="Participants"
      help="A flag deletes nothing. Open a participant to see their answers, or to approve, reject, exclude or erase them."
      aside={modes}
    >
      <form
        class="row inline-form"
        onSubmit={(event) => {
          event.preventDefault();
          setSearch(String(new FormData(event.currentTarget).get("search")));
          loaded.reload();
        }}
      >
        <Field label="Participant or recruitment id">
          {(control) => <input {...control} type="search" name="search" />}
        </Field>
        <Button type="submit">Search</Button>
        <Tick label="Only those with a flag" value={flagged} onChange={setFlagged} />
      </form>
      <Await loaded={loaded}>
        {({ participants, total }) => (
          <>
            <Table
              label="Participants"
              rows={participants}
              empty="No participants."
              columns={[
                { label: "Participant", cell: ({ id }) => <a href={`${path}/${id}`}>{id}</a> },
                ...(participants.some((row) => row.recruit_id) ? [RECRUITED] : []),
                ...COLUMNS,
              ]}
            />
            {pager(total)}
          </>
        )}
      </Await>
    </Panel>
  );
}
