/** A team's systems, and the credentials with which they connect. */

import { absolute, api, useAction } from "../../../console/api";
import { Ask } from "../../../console/challenges/parts";
import { Copyable, Failure, Form, Panel, Table } from "../../../console/ui";
import { Button } from "../../../design";
import type { SystemAccess, Team, TeamSystem } from "../../../protocol/generated/challenge";
import { Connected, NameField, Qualified } from "./parts";

const WAYS: Record<string, string> = {
  websocket: "Over a WebSocket, which passes firewalls",
  queue: "As a queue consumer",
};

function Access({ access, onDone }: { access: SystemAccess; onDone: () => void }) {
  // Only the browser knows the address, unless the operator has named it.
  const root = absolute(".").replace(/\/$/, "");
  return (
    <Panel
      title={`Connect ${access.name}`}
      help="These credentials are shown only now. Run one of the commands where your system lives, with your own FILE.py:CLASS. To try the connection first, write stepwise instead."
      aside={<Button onClick={onDone}>I have saved them</Button>}
    >
      {Object.entries(access.commands).map(([way, command]) => (
        <Copyable key={way} label={WAYS[way] ?? way} text={command.replace("PLATFORM_ADDRESS", root)} />
      ))}
      <Copyable label="The token alone, for a worker in another language" text={access.token} />
    </Panel>
  );
}

interface Props {
  team: Team;
  /** The caller keeps these, so that a look at another tab does not lose them. */
  access: SystemAccess | undefined;
  setAccess: (access: SystemAccess | undefined) => void;
  onChange: () => void;
}

export function Systems({ team, access, setAccess, onChange }: Props) {
  const action = useAction();
  const path = `teams/${team.id}/systems`;
  const call = (method: string, to: string, body?: object) =>
    api<SystemAccess | undefined>(method, to, body).then(setAccess).then(onChange);
  function credentials({ name, revoked }: TeamSystem) {
    const change = (method: string) => () => action.run(() => call(method, `${path}/${name}/credentials`));
    const what = `the credentials of ${name}`;
    return (
      <div class="row">
        <Ask verb="Renew" what={what} onYes={change("POST")}>
          You get new ones. Workers with the old ones are cut off at once, and their games fail.
        </Ask>
        {!revoked && (
          <Ask verb="Revoke" what={what} onYes={change("DELETE")}>
            Its workers are cut off at once, and their games fail. Renew the credentials to connect again.
          </Ask>
        )}
      </div>
    );
  }
  return (
    <>
      <Panel title="Systems" help="A system runs on your own machines. More workers give it more places.">
        <Table
          label="Systems"
          rows={team.systems}
          empty="No systems yet. Add one to get the command that connects it."
          columns={[
            { label: "System", cell: (system) => system.name },
            { label: "Now", cell: (system) => <Connected system={system} /> },
            { label: "Qualification", cell: (system) => <Qualified system={system} /> },
            { label: "Credentials", cell: credentials },
          ]}
        />
        <Failure problem={action.problem} />
        {team.challenge.phase === "development" && (
          <Form
            inline
            submit="Add the system"
            onSubmit={(value) => call("POST", path, { name: value("name") })}
          >
            <NameField label="New system's name" help="Letters, digits, - and _." />
          </Form>
        )}
      </Panel>
      {access && <Access access={access} onDone={() => setAccess(undefined)} />}
    </>
  );
}
