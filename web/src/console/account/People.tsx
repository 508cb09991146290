/** The administrator's list of accounts. */

import { useState } from "preact/hooks";
import { Button } from "../../design";
import type { Account, OneTimeLink } from "../../protocol/console";
import { api, useAction, useLoad } from "../api";
import { Await, Badge, Failure, Field, Form, Panel, Table } from "../ui";
import { Invitation, type Invited } from "./Invitation";

export const pathOf = (name: string) => `accounts/${encodeURIComponent(name)}`;

const roleOf = (person: Account) =>
  person.admin ? "Administrator" : person.researcher ? "Researcher" : "Team member";

/** Reads the account afresh, so that an old list cannot put back what another administrator has changed. */
async function changeAccount(person: Account, to: object) {
  const now = (await api<Account[]>("GET", "accounts")).find(({ name }) => name === person.name) ?? person;
  await api("PUT", pathOf(now.name), { admin: now.admin, disabled: now.state === "disabled", ...to });
}

export function People({ me }: { me: string }) {
  const people = useLoad<Account[]>("accounts");
  const action = useAction();
  const [invited, setInvited] = useState<Invited>();
  async function link(name: string, to: string, body?: object) {
    setInvited({ name, link: await api<OneTimeLink>("POST", to, body) });
    people.reload();
  }
  function actions(person: Account) {
    const path = pathOf(person.name);
    const disabled = person.state === "disabled";
    const change = (to: object) => () => action.run(() => changeAccount(person, to).finally(people.reload));
    return (
      <div class="row">
        <Button onClick={() => action.run(() => link(person.name, `${path}/link`))}>New link</Button>
        {person.researcher && !person.admin ? (
          <Button onClick={change({ admin: true })}>Make administrator</Button>
        ) : (
          <Button onClick={change({ admin: false, researcher: true })}>Make researcher</Button>
        )}
        <Button onClick={change({ disabled: !disabled })}>{disabled ? "Enable" : "Disable"}</Button>
      </div>
    );
  }
  return (
    <Panel
      title="People"
      help="A study is seen only by its owner and the collaborators whom they invite. Open a name to transfer its work, or to remove it."
    >
      <Await loaded={people}>
        {(rows) => (
          <Table
            label="People"
            rows={rows}
            columns={[
              { label: "Name", cell: ({ name }) => <a href={`account/${name}`}>{name}</a> },
              { label: "Role", cell: roleOf },
              {
                label: "State",
                cell: (person) => (
                  <Badge tone={person.state === "active" ? "good" : undefined}>{person.state}</Badge>
                ),
              },
              { label: "Actions", cell: (person) => (person.name === me ? "This is you" : actions(person)) },
            ]}
          />
        )}
      </Await>
      <Failure problem={action.problem} />
      {invited && <Invitation {...invited} />}
      <Form
        inline
        submit="Invite"
        onSubmit={(value) => link(value("name"), "accounts", { name: value("name").trim() })}
      >
        <Field label="Name or email address">
          {(control) => <input {...control} name="name" required />}
        </Field>
      </Form>
    </Panel>
  );
}
