import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import type { Payee, Payroll } from "../../protocol/generated/payments";
import { api, useLoad } from "../api";
import { Await, Badge, Choice, type Column, Download, Field, Panel, Table, Tick, usePages } from "../ui";
import { EXITS, FLAGS } from "../words";
import { DecisionForm, VERDICTS } from "./Decision";
import { LISTS, PaymentLists } from "./PaymentLists";
import type { TabProps } from "./tab";

const plain = (code: string) => code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");
const nameOf = (person: Payee) => person.recruit_id ?? person.participation;
const reasonOf = ({ reason }: Payee) => (reason === "left" ? "Left" : (EXITS[reason] ?? plain(reason)));
const outcomeOf = (outcome: string) => (outcome === "cancelled" ? "Quit" : plain(outcome));

const COLUMNS: Column<Payee>[] = [
  {
    label: "Pay",
    cell: (row) => (
      <>
        <Badge tone={row.approve ? "good" : "bad"}>{row.approve ? "Yes" : "No"}</Badge>
        <div>{reasonOf(row)}</div>
      </>
    ),
  },
  { label: "Outcome", cell: (row) => row.outcomes.map(outcomeOf).join(", ") },
  { label: "Effort", cell: (row) => row.effort },
  { label: "Flags", cell: (row) => row.flags.map((flag) => FLAGS[flag] ?? plain(flag)).join(", ") },
  { label: "Bonus", cell: (row) => (Number(row.bonus) ? row.bonus : ""), numeric: true },
  {
    label: "Waiting",
    cell: (row) =>
      row.owed_minutes > 0 && `${Number(row.owed) ? `${row.owed} for ` : ""}${row.owed_minutes} min`,
    numeric: true,
  },
  { label: "Paid", cell: (row) => row.paid.map((list) => LISTS[list]).join(", ") },
];

function Deciding(props: { study: string; person: Payee; onChanged: () => void; onClose: () => void }) {
  const { study, person, onChanged, onClose } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="dialog card deciding" aria-label="Decision" onClose={onClose}>
      <div class="stack">
        <div class="row spread">
          <h2>Decision</h2>
          <Button kind="quiet" onClick={close}>
            Close
          </Button>
        </div>
        <p class="utterance">About {nameOf(person)}</p>
        <DecisionForm
          study={study}
          person={person.participation}
          decision={person.decision}
          onChanged={() => {
            close();
            onChanged();
          }}
        />
      </div>
    </dialog>
  );
}

function People(props: { study: string; people: Payee[]; givers: boolean; onChanged: () => void }) {
  const { study, people, givers, onChanged } = props;
  const [search, setSearch] = useState("");
  const [doubtful, setDoubtful] = useState(false);
  const [chosen, setChosen] = useState<Payee>();
  const { query, pager } = usePages({ search, doubtful: String(doubtful) }, ["Earlier", "Later"]);
  const page = new URLSearchParams(query);
  const offset = Number(page.get("offset"));
  const found = people.filter(
    (row) =>
      `${row.participation} ${nameOf(row)}`.toLowerCase().includes(search.trim().toLowerCase()) &&
      (!doubtful || !row.approve || row.flags.length > 0),
  );
  const who = (row: Payee) =>
    givers ? nameOf(row) : <a href={`studies/${study}/participants/${row.participation}`}>{nameOf(row)}</a>;
  const decide = (row: Payee) => (
    <button type="button" class="link" onClick={() => setChosen(row)}>
      {row.decision ? VERDICTS[row.decision.decision] : "Decide…"}
    </button>
  );
  return (
    <>
      <div class="row inline-form">
        <Field label="Find an id">
          {(control) => (
            <input {...control} type="search" onInput={(event) => setSearch(event.currentTarget.value)} />
          )}
        </Field>
        <Tick label="Only the flagged and the unpaid" value={doubtful} onChange={setDoubtful} />
      </div>
      <Table
        label="Payments"
        rows={found.slice(offset, offset + Number(page.get("limit")))}
        empty="Nobody."
        columns={[{ label: "Person", cell: who }, { label: "Decision", cell: decide }, ...COLUMNS]}
      />
      {pager(found.length)}
      {chosen && (
        <Deciding study={study} person={chosen} onChanged={onChanged} onClose={() => setChosen(undefined)} />
      )}
    </>
  );
}

export function Payments({ study, mode, modes }: TabProps) {
  const [group, setGroup] = useState<"players" | "givers">("players");
  const at = (route: string) => `studies/${study.id}/${route}?mode=${mode}&givers=${group === "givers"}`;
  const loaded = useLoad<Payroll>(at("payroll"));
  const groups = { players: "Players", givers: "Givers" };
  return (
    <>
      <Panel
        title="Still to pay"
        help="Paste a list into your recruitment platform. Then mark it as paid, so that no later list repeats it."
        aside={
          <div class="row">
            {study.links.giver && (
              <Choice label="People" options={groups} value={group} onChange={setGroup} />
            )}
            {modes}
          </div>
        }
      >
        <Await loaded={loaded}>
          {({ lists, notes }) => (
            <>
              {notes.map((note) => (
                <Notice key={note}>{note.replaceAll("`", "")}</Notice>
              ))}
              <PaymentLists
                key={at("payouts")}
                lists={lists}
                path={at("payouts")}
                refresh={() => api<Payroll>("GET", at("payroll")).then(loaded.set)}
              />
            </>
          )}
        </Await>
      </Panel>
      {loaded.data && (
        <Panel
          title="Everybody"
          help="The study's rules decide who is paid, unless you decide about a person."
          aside={<Download path={`${at("payments")}&list=all`}>Save as CSV</Download>}
        >
          <People
            study={study.id}
            people={loaded.data.people}
            givers={group === "givers"}
            onChanged={loaded.reload}
          />
        </Panel>
      )}
    </>
  );
}
