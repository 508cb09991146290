/** Simulated people go through the study, to show its balance, duration, cost and report. */

import { useState } from "preact/hooks";
import { Button } from "../../design";
import type { Rehearsal } from "../../protocol/generated/rehearsal";
import { api, useAction } from "../api";
import { Facts, Failure, Field, Panel, Table } from "../ui";
import { EXITS } from "../words";

const INPUTS = [
  { name: "participants", label: "Simulated people", usual: 40, min: 1, max: 2000 },
  { name: "drop_out", label: "Drop-outs, in %", usual: 10, min: 0, max: 100, divisor: 100 },
  { name: "seed", label: "Seed", usual: 0, min: 0, max: 1e9 },
];

export function Rehearse({ id }: { id: string }) {
  const action = useAction();
  const [done, setDone] = useState<{ path: string; found: Rehearsal }>();

  function start(form: HTMLFormElement) {
    const data = new FormData(form);
    const query = INPUTS.map(({ name, divisor = 1 }) => `${name}=${Number(data.get(name)) / divisor}`);
    const path = `studies/${id}/rehearsal?${query.join("&")}`;
    action.run(async () => setDone({ path, found: await api<Rehearsal>("GET", path) }));
  }

  return (
    <Panel
      title="Rehearse"
      help="Simulated people go through the saved study. It needs no system connected, and nothing is stored."
    >
      <form
        class="row inline-form"
        onSubmit={(event) => {
          event.preventDefault();
          start(event.currentTarget);
        }}
      >
        {INPUTS.map(({ name, label, usual, min, max }) => (
          <Field key={name} label={label}>
            {(control) => (
              <input
                {...control}
                type="number"
                required
                name={name}
                min={min}
                max={max}
                defaultValue={usual}
              />
            )}
          </Field>
        ))}
        <div>
          <Button type="submit" busy={action.busy}>
            {action.busy ? "Rehearsing…" : "Rehearse"}
          </Button>
        </div>
      </form>
      <Failure problem={action.problem} />
      {done && <Findings {...done} />}
    </Panel>
  );
}

function Findings({ path, found }: { path: string; found: Rehearsal }) {
  const { minutes, cost } = found;
  const exits: Record<string, string> = { ...EXITS, unfinished: "Closed the page" };
  const counts = (label: string, rows: [string, number][]) => (
    <Table
      label={label}
      rows={rows}
      columns={[
        { label, cell: ([name]) => name },
        { label: "Simulated people", cell: ([, count]) => count, numeric: true },
      ]}
    />
  );
  return (
    <>
      <Facts
        large
        facts={{
          "Median minutes": minutes?.median,
          "Longest minutes": minutes?.longest,
          "Reward each": cost.reward.toFixed(2),
          "Cost before fees": cost.total.toFixed(2),
        }}
      />
      {counts(
        "Way out",
        Object.entries(found.exits).map(([exit, count]) => [exits[exit] ?? exit, count]),
      )}
      {counts(
        "Systems met, in order",
        Object.entries(found.orders).map(([order, count]) => [order.replaceAll(",", ", "), count]),
      )}
      <Table
        label="Balance"
        rows={Object.entries(found.conditions)}
        columns={[
          { label: "Condition", cell: ([name]) => name },
          { label: "Assigned", cell: ([, each]) => each.assigned, numeric: true },
          { label: "Completed", cell: ([, each]) => each.completed, numeric: true },
        ]}
      />
      <p class="soft">{found.notes.join(" ")}</p>
      <div>
        <a class="button" href={`api/${path}&format=html`} target="_blank" rel="noopener">
          Open the specimen report
        </a>
      </div>
    </>
  );
}
