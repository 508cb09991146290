/** The organiser's view of a challenge. */

import { useState } from "preact/hooks";
import { Heading } from "../../design";
import type { Challenge, Team } from "../../protocol/challenge";
import type { OneTimeLink } from "../../protocol/console";
import { Invitation, type Invited } from "../account/Invitation";
import { api, useAction, useLoad } from "../api";
import { Await, Failure, Field, Form, Panel, Table, Tabs } from "../ui";
import { count } from "../words";
import { Phases } from "./Phases";
import { Ask, Connected, PhaseBadge, Qualified, rule } from "./parts";
import { RulesForm } from "./RulesForm";

const TABS = { teams: "Teams", rules: "Rules", phases: "Phases" };

export function ChallengePage({ id, path: [tab = "teams"] }: { id: string; path: string[] }) {
  const loaded = useLoad<Challenge>(`challenges/${id}`, 3);
  const tabs = Object.entries(TABS).map(([path, label]) => ({
    href: `challenges/${id}/${path}`,
    label,
    current: path === tab,
  }));
  return (
    <Await loaded={loaded}>
      {(challenge) => (
        <>
          <div class="row">
            <Heading>{challenge.title}</Heading>
            <PhaseBadge phase={challenge.phase} />
          </div>
          <Tabs label="Challenge" tabs={tabs} />
          {tab === "rules" ? (
            <RulesForm
              start={challenge.rules}
              submit={challenge.phase === "development" ? "Save" : undefined}
              onSubmit={(rules) => api("PUT", `challenges/${id}`, rules).then(loaded.reload)}
            />
          ) : tab === "phases" ? (
            <Phases challenge={challenge} onChange={loaded.reload} />
          ) : (
            <Teams challenge={challenge} onChange={loaded.reload} />
          )}
        </>
      )}
    </Await>
  );
}

function Teams({ challenge, onChange }: { challenge: Challenge; onChange: () => void }) {
  const action = useAction();
  const [invited, setInvited] = useState<Invited>();
  const path = `challenges/${challenge.id}/teams`;
  const open = challenge.phase === "development";
  async function invite(value: (name: string) => string) {
    const name = value("name").trim();
    setInvited({ name, link: (await api<{ link: OneTimeLink }>("POST", path, { name })).link });
    onChange();
  }
  const remove = (team: Team) => (
    <Ask
      verb="Remove"
      what={team.name}
      onYes={() => action.run(() => api("DELETE", `${path}/${team.id}`).then(onChange))}
    >
      Its members lose their access, and its systems are cut off at once.
    </Ask>
  );
  const members = (team: Team) =>
    team.members.join(", ") || <span class="soft">{count(team.invitations, "unused invitation")}</span>;
  return (
    <>
      <Panel title="Teams" help="A team manages its own systems, and sees only its own games.">
        <Table
          label="Teams"
          rows={challenge.teams}
          empty="No teams yet. Name one below, and send it the link."
          columns={[
            { label: "Team", cell: (team) => <a href={`teams/${team.id}`}>{team.name}</a> },
            { label: "Members", cell: members },
            ...(open ? [{ label: "Action", cell: remove }] : []),
          ]}
        />
        <Failure problem={action.problem} />
        {invited && <Invitation {...invited} />}
        {open && (
          <Form inline submit="Invite" onSubmit={invite}>
            <Field label="Team's name">
              {(control) => <input {...control} name="name" maxLength={100} required />}
            </Field>
          </Form>
        )}
      </Panel>
      <Panel title="Systems" help={rule(challenge.rules.qualifying)}>
        <Table
          label="Systems"
          rows={challenge.teams.flatMap((team) => team.systems.map((system) => ({ team, system })))}
          empty="No team has added a system yet."
          columns={[
            { label: "System", cell: ({ system }) => system.name },
            { label: "Team", cell: ({ team }) => team.name },
            { label: "Now", cell: ({ system }) => <Connected system={system} /> },
            { label: "Qualification", cell: ({ system }) => <Qualified system={system} /> },
          ]}
        />
      </Panel>
    </>
  );
}
