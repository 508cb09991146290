/** For an administrator: what somebody owns, its transfer, and the removal of their account. */

import { useState } from "preact/hooks";
import { Heading, Notice } from "../../design";
import type { Account } from "../../protocol/console";
import type { Work } from "../../protocol/generated/ownership";
import { api, useAction, useLoad } from "../api";
import { Ask, REMOVAL } from "../challenges/parts";
import { navigate } from "../router";
import { Await, Choice, Failure, Panel, Table } from "../ui";
import { pathOf } from "./People";

const itemsOf = (work: Work) => [
  ...work.studies.map((id) => ({ kind: "Study", id })),
  ...work.challenges.map((id) => ({ kind: "Challenge", id })),
  ...work.systems.map((id) => ({ kind: "System", id })),
];

export function PersonPage({ name, me }: { name: string; me: string }) {
  const path = pathOf(name);
  const people = useLoad<Account[]>("accounts").data ?? [];
  const loaded = useLoad<Work>(`${path}/work`);
  const action = useAction();
  const [to, setTo] = useState("");
  const [heir, setHeir] = useState("");
  const heirs = people.filter((each) => each.researcher && each.state !== "disabled" && each.name !== name);
  const invited = people.some((each) => each.name === name && each.state === "invited");

  async function transfer() {
    await api("POST", `${path}/transfer`, { to });
    setHeir(to);
    loaded.reload();
  }
  const removal = ({ kind, id }: { kind: string; id: string }) =>
    kind === "Challenge" && (
      <Ask
        verb="Remove"
        what={`the challenge ${id}`}
        onYes={() => action.run(() => api("DELETE", `${path}/challenges/${id}`).then(loaded.reload))}
      >
        {REMOVAL}
      </Ask>
    );

  function content(work: Work) {
    const items = itemsOf(work);
    const remove = (
      <Ask
        verb={invited ? "Withdraw" : "Remove"}
        what={invited ? "the invitation" : "the account"}
        disabled={items.length > 0}
        onYes={() => action.run(() => api("DELETE", path).then(() => navigate("account")))}
      >
        {name} loses all access at once. This cannot be undone.
      </Ask>
    );
    return (
      <>
        <Panel title="Work" help="What this account owns. Studies that others share with it are not listed.">
          <Table
            label="Work"
            rows={items}
            empty={heir ? `It all belongs to ${heir} now.` : `${name} owns nothing.`}
            columns={[
              { label: "Kind", cell: ({ kind }) => kind },
              { label: "Id", cell: ({ id }) => id },
              ...(work.challenges.length ? [{ label: "Action", cell: removal }] : []),
            ]}
          />
          {work.keys.length > 0 && (
            <Notice>
              Some of these systems use {work.keys.join(", ")}. Before a transfer, ask the operator to allow
              the new owner to use that too, or the systems will stop.
            </Notice>
          )}
          {items.length > 0 && (
            <div class="row inline-form">
              <Choice
                label="New owner"
                options={{
                  "": "Choose…",
                  ...Object.fromEntries(heirs.map((each) => [each.name, each.name])),
                }}
                value={to}
                onChange={setTo}
              />
              <Ask primary verb="Transfer" what="all of it" disabled={!to} onYes={() => action.run(transfer)}>
                {to} gets these with all their data, and {name} no longer sees them. Collaborators and teams
                stay.
              </Ask>
            </div>
          )}
        </Panel>
        {name !== me && (
          <Panel
            title={invited ? "Withdraw the invitation" : "Remove the account"}
            help={
              items.length
                ? "Transfer its work first."
                : "The name is then free again. Whoever takes it gets nothing of this account's."
            }
            aside={remove}
          />
        )}
      </>
    );
  }
  return (
    <>
      <Heading>{name}</Heading>
      <Failure problem={action.problem} />
      <Await loaded={loaded}>{content}</Await>
    </>
  );
}
