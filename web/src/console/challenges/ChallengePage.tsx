/** The organiser's view of a challenge. */

import { useState } from "preact/hooks";
import { Heading, Notice } from "../../design";
import type { OneTimeLink } from "../../protocol/console";
import type { Challenge, Team } from "../../protocol/generated/challenge";
import { Invitation, type Invited } from "../account/Invitation";
import { api, useAction, useLoad } from "../api";
import { navigate } from "../router";
import { Await, Failure, Field, Form, Panel, Table, Tabs } from "../ui";
import { count } from "../words";
import { Ask, PhaseBadge, REMOVAL, tabsOf } from "./parts";
import { RulesEditor } from "./RulesEditor";
import { CHALLENGES, type ChallengeParts, NO_PAGES, type OrganiserProps } from "./tasks";

type Parts = ChallengeParts["organiser"];

/** Whether its teams and rules can no longer change. */
const isFixed = ({ study, phase }: Challenge) => study !== null || phase === "released";

export function ChallengePage({ id, path }: { id: string; path: string[] }) {
  const loaded = useLoad<Challenge>(`challenges/${id}`, 3);
  function content(challenge: Challenge, parts: Parts, tab: string) {
    const props = { challenge, onChange: loaded.reload };
    if (tab === "teams") return <Teams {...props} parts={parts} />;
    if (tab !== "rules") return <parts.Tab {...props} tab={tab} />;
    function show(saved: Challenge) {
      loaded.set(saved);
      loaded.reload();
    }
    return (
      <>
        <RulesEditor challenge={challenge} fixed={isFixed(challenge)} onSaved={show} />
        <Removal id={id} />
      </>
    );
  }
  return (
    <Await loaded={loaded}>
      {(challenge) => {
        const parts = CHALLENGES.get(challenge.task)?.organiser;
        if (!parts) return <Notice problem>{NO_PAGES}</Notice>;
        const { tab, tabs } = tabsOf(`challenges/${id}`, parts.tabs, path[0]);
        return (
          <>
            <div class="row">
              <Heading>{challenge.title}</Heading>
              <PhaseBadge phase={challenge.phase} />
            </div>
            <Tabs label="Challenge" tabs={tabs} />
            {content(challenge, parts, tab)}
          </>
        );
      }}
    </Await>
  );
}

function Removal({ id }: { id: string }) {
  const action = useAction();
  const remove = () => action.run(() => api("DELETE", `challenges/${id}`).then(() => navigate("challenges")));
  const button = (
    <Ask verb="Remove" what="the challenge" onYes={remove}>
      {REMOVAL}
    </Ask>
  );
  return (
    <Panel title="Remove the challenge" help="This is refused while its study is under way." aside={button}>
      <Failure problem={action.problem} />
    </Panel>
  );
}

function Teams({ challenge, onChange, parts }: OrganiserProps & { parts: Parts }) {
  const action = useAction();
  const [invited, setInvited] = useState<Invited>();
  const path = `challenges/${challenge.id}/teams`;
  const open = !isFixed(challenge);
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
      Its members lose their access, and {parts.removal} at once.
    </Ask>
  );
  const members = (team: Team) =>
    team.members.join(", ") || <span class="soft">{count(team.invitations, "unused invitation")}</span>;
  return (
    <>
      <Panel title="Teams" help={parts.teamsHelp}>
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
      {parts.BelowTeams && <parts.BelowTeams challenge={challenge} onChange={onChange} />}
    </>
  );
}
