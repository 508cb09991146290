import { useState } from "preact/hooks";
import { Button, Heading, Notice } from "../../design";
import type { Account, OneTimeLink, Token } from "../../protocol/console";
import { api, useAction, useLoad } from "../api";
import { Await, Badge, Copyable, Failure, Field, Form, Panel, Table } from "../ui";
import { when } from "../words";
import { NewPassword } from "./entry";
import { Invitation, type Invited } from "./Invitation";

export function AccountPage({ account }: { account: Account }) {
  return (
    <>
      <Heading>Your account</Heading>
      <Password />
      <Tokens />
      {account.admin && <People me={account.name} />}
    </>
  );
}

function Password() {
  const [changed, setChanged] = useState(false);
  async function change(value: (name: string) => string) {
    setChanged(false);
    await api("PUT", "password", { current: value("current"), password: value("password") });
    setChanged(true);
  }
  return (
    <Panel title="Password">
      <Form submit="Change password" onSubmit={change}>
        <div class="columns">
          <Field label="Current password">
            {(control) => (
              <input {...control} name="current" type="password" autocomplete="current-password" required />
            )}
          </Field>
          <NewPassword label="New password" />
        </div>
      </Form>
      {changed && <Notice>The password is changed, and your other browsers are signed out.</Notice>}
    </Panel>
  );
}

function Tokens() {
  const tokens = useLoad<Token[]>("tokens");
  const action = useAction();
  const [secret, setSecret] = useState("");
  async function issue(value: (name: string) => string) {
    setSecret((await api<{ secret: string }>("POST", "tokens", { label: value("label") })).secret);
    tokens.reload();
  }
  const revoke = (token: Token) => action.run(() => api("DELETE", `tokens/${token.id}`).then(tokens.reload));
  const help = (
    <>
      A script that sends a token as <code>Authorization: Bearer …</code> acts as you in the{" "}
      <a href="api/openapi.json">HTTP API</a>.
    </>
  );
  return (
    <Panel title="API tokens" help={help}>
      <Await loaded={tokens}>
        {(rows) => (
          <Table
            label="API tokens"
            rows={rows}
            columns={[
              { label: "For", cell: (token) => token.label },
              { label: "Made", cell: (token) => when(token.created_at) },
              { label: "Action", cell: (token) => <Button onClick={() => revoke(token)}>Revoke</Button> },
            ]}
          />
        )}
      </Await>
      <Failure problem={action.problem} />
      {secret && <Copyable label="Your new token, which is shown only now" text={secret} />}
      <Form inline submit="Make a token" onSubmit={issue}>
        <Field label="What it is for">
          {(control) => <input {...control} name="label" maxLength={100} required />}
        </Field>
      </Form>
    </Panel>
  );
}

function People({ me }: { me: string }) {
  const people = useLoad<Account[]>("accounts");
  const action = useAction();
  const [invited, setInvited] = useState<Invited>();
  const path = (person: Account) => `accounts/${encodeURIComponent(person.name)}`;
  async function link(name: string, to: string, body?: object) {
    setInvited({ name, link: await api<OneTimeLink>("POST", to, body) });
    people.reload();
  }
  function actions(person: Account) {
    const now = { admin: person.admin, disabled: person.state === "disabled" };
    const change = (to: object) => () =>
      action.run(() => api("PUT", path(person), { ...now, ...to }).then(people.reload));
    return (
      <div class="row">
        <Button onClick={() => action.run(() => link(person.name, `${path(person)}/link`))}>New link</Button>
        <Button onClick={change({ admin: !now.admin })}>
          {now.admin ? "Make researcher" : "Make administrator"}
        </Button>
        <Button onClick={change({ disabled: !now.disabled })}>{now.disabled ? "Enable" : "Disable"}</Button>
      </div>
    );
  }
  return (
    <Panel title="People" help="A study is seen only by its owner and the collaborators whom they invite.">
      <Await loaded={people}>
        {(rows) => (
          <Table
            label="People"
            rows={rows}
            columns={[
              { label: "Name", cell: (person) => person.name },
              {
                label: "Role",
                cell: (person) =>
                  person.admin ? "Administrator" : person.researcher ? "Researcher" : "Team member",
              },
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
