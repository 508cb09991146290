import { useState } from "preact/hooks";
import { Button, Heading, Notice } from "../../design";
import type { Account, Token } from "../../protocol/console";
import { api, useAction, useLoad } from "../api";
import { Await, Copyable, Failure, Field, Form, Panel, Table } from "../ui";
import { when } from "../words";
import { NewPassword } from "./entry";
import { People } from "./People";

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
