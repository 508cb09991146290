/** Who has a study, and its versions as files. */

import { useState } from "preact/hooks";
import { Button, Confirm } from "../../design";
import type { OneTimeLink, StudyDetails } from "../../protocol/console";
import { Invitation, type Invited } from "../account/Invitation";
import { api, useAction } from "../api";
import { navigate } from "../router";
import { Failure, Field, Form, Panel, Table } from "../ui";
import { when } from "../words";

export function Sharing({ study, me, onChange }: { study: StudyDetails; me: string; onChange: () => void }) {
  const action = useAction();
  const [invited, setInvited] = useState<Invited>();
  const [deleting, setDeleting] = useState(false);
  const path = (name: string) => `studies/${study.id}/collaborators/${encodeURIComponent(name)}`;
  const leave = () => navigate(".");

  async function invite(value: (name: string) => string) {
    const name = value("name").trim();
    const { link } = await api<{ link: OneTimeLink | null }>("PUT", path(name));
    setInvited(link ? { name, link } : undefined);
    onChange();
  }
  const remove = (name: string) =>
    (study.may_manage || name === me) && (
      <Button
        onClick={() => action.run(() => api("DELETE", path(name)).then(name === me ? leave : onChange))}
      >
        {name === me ? "Leave" : "Remove"}
      </Button>
    );
  function answer(confirmed: boolean) {
    setDeleting(false);
    if (confirmed) action.run(() => api("DELETE", `studies/${study.id}`).then(leave));
  }

  return (
    <>
      <Failure problem={action.problem} />
      <Panel
        title="Collaborators"
        help={`The study belongs to ${study.owner ?? "the administrators"}. Collaborators can edit and run it, and see all its data.`}
      >
        <Table
          label="Collaborators"
          rows={study.collaborators}
          columns={[
            { label: "Name", cell: (name) => name },
            { label: "Action", cell: remove },
          ]}
        />
        {invited && <Invitation {...invited} />}
        {study.may_manage && (
          <Form inline submit="Invite" onSubmit={invite}>
            <Field label="Name or email address">
              {(control) => <input {...control} name="name" required />}
            </Field>
          </Form>
        )}
      </Panel>
      <Panel title="Versions" help="Each is a whole study as a file, which the command line reads too.">
        <Table
          label="Versions"
          rows={[...study.versions].reverse()}
          columns={[
            { label: "Version", cell: ({ version }) => version },
            { label: "Saved", cell: ({ created_at }) => when(created_at) },
            {
              label: "File",
              cell: ({ version }) => (
                <a
                  href={`api/studies/${study.id}/yaml?version=${version}`}
                  download={`${study.id}-${version}.yaml`}
                >
                  {study.id}-{version}.yaml
                </a>
              ),
            },
          ]}
        />
      </Panel>
      {study.may_manage && !study.launched_at && (
        <Panel
          title="Delete"
          help="A study can be deleted until it is launched."
          aside={<Button onClick={() => setDeleting(true)}>Delete the study…</Button>}
        />
      )}
      {deleting && (
        <Confirm question="Delete the study?" yes="Delete" no="Keep it" onAnswer={answer}>
          Its versions, previews and pilots are deleted with it. This cannot be undone.
        </Confirm>
      )}
    </>
  );
}
