/** The organiser's view of a challenge. */

import { useState } from "preact/hooks";
import { Heading } from "../../design";
import type { OneTimeLink } from "../../protocol/console";
import type { Challenge, Team } from "../../protocol/generated/challenge";
import { Invitation, type Invited } from "../account/Invitation";
import { api, useAction, useLoad } from "../api";
import { navigate } from "../router";
import { Await, Failure, Field, Form, Panel, Table, Tabs } from "../ui";
import { count } from "../words";
import { RatingStudy, Release, Submissions, TestSetPanel } from "./entailment/Hosting";
import { Phases } from "./Phases";
import { Ask, Connected, PhaseBadge, Qualified, REMOVAL, rule, tabsOf } from "./parts";
import { RulesEditor } from "./RulesEditor";

const TABS: Record<string, Record<string, string>> = {
  hunt: { teams: "Teams", rules: "Rules", phases: "Phases" },
  entailment: {
    "test-set": "Test set",
    teams: "Teams",
    rules: "Rules",
    runs: "Runs",
    leaderboard: "Leaderboard",
    justifications: "Justifications",
  },
};

/** Whether its teams and rules can no longer change. */
const isFixed = ({ study, phase }: Challenge) => study !== null || phase === "released";

export function ChallengePage({ id, path }: { id: string; path: string[] }) {
  const loaded = useLoad<Challenge>(`challenges/${id}`, 3);
  function content(challenge: Challenge, tab: string) {
    const props = { challenge, onChange: loaded.reload };
    if (tab === "teams") return <Teams {...props} />;
    if (tab === "phases") return <Phases {...props} />;
    if (tab === "test-set") return <TestSetPanel {...props} />;
    if (tab === "runs") return <Submissions challenge={challenge} />;
    if (tab === "leaderboard") return <Release {...props} />;
    if (tab === "justifications") return <RatingStudy {...props} />;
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
        const { tab, tabs } = tabsOf(`challenges/${id}`, TABS[challenge.task] ?? {}, path[0]);
        return (
          <>
            <div class="row">
              <Heading>{challenge.title}</Heading>
              <PhaseBadge phase={challenge.phase} />
            </div>
            <Tabs label="Challenge" tabs={tabs} />
            {content(challenge, tab)}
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

function Teams({ challenge, onChange }: { challenge: Challenge; onChange: () => void }) {
  const action = useAction();
  const [invited, setInvited] = useState<Invited>();
  const path = `challenges/${challenge.id}/teams`;
  const open = !isFixed(challenge);
  const hunt = challenge.task === "hunt";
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
      Its members lose their access, and its {hunt ? "systems are cut off" : "runs are deleted"} at once.
    </Ask>
  );
  const members = (team: Team) =>
    team.members.join(", ") || <span class="soft">{count(team.invitations, "unused invitation")}</span>;
  return (
    <>
      <Panel
        title="Teams"
        help={
          hunt
            ? "A team manages its own systems, and sees only its own games."
            : "A team submits its own runs, and sees only its own receipts."
        }
      >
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
      {hunt && (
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
      )}
    </>
  );
}
