/** A team's view of a challenge. Its organiser may open it too. */

import { useState } from "preact/hooks";
import { Button, Heading, Notice } from "../../design";
import type { OneTimeLink } from "../../protocol/console";
import type { Team } from "../../protocol/generated/challenge";
import { Invitation } from "../account/Invitation";
import { api, useAction, useLoad } from "../api";
import { navigate } from "../router";
import { Await, Failure, Panel, Table, Tabs } from "../ui";
import { count } from "../words";
import { Ask, PhaseBadge, tabsOf } from "./parts";
import { CHALLENGES, NO_PAGES } from "./tasks";

export function TeamPage({ id, me, path: [wanted, item] }: { id: string; me: string; path: string[] }) {
  const loaded = useLoad<Team>(`teams/${id}`, 2);
  function content(team: Team) {
    const { task, title, phase } = team.challenge;
    const parts = CHALLENGES.get(task)?.team;
    if (!parts) return <Notice problem>{NO_PAGES}</Notice>;
    const { tab, tabs } = tabsOf(`teams/${id}`, parts.tabs, wanted);
    return (
      <>
        <div class="row">
          <Heading>{team.name}</Heading>
          <span class="soft">{title}</span>
          <PhaseBadge phase={phase} />
        </div>
        <Tabs label="Team" tabs={tabs} />
        {phase === "evaluation" && (
          <Notice>
            The evaluation has begun: keep the qualified version of each system connected. Its games and
            results are under embargo until the organiser releases them.
          </Notice>
        )}
        <parts.Tab team={team} tab={tab} item={item} onChange={loaded.reload} />
        {tab === "members" && <Members team={team} me={me} onChange={loaded.reload} />}
        {tab === "results" &&
          (phase === "released" ? (
            <parts.Results team={team} />
          ) : (
            <Panel title="Results">
              <p class="empty">The results appear here when the organiser releases them.</p>
            </Panel>
          ))}
      </>
    );
  }
  return <Await loaded={loaded}>{content}</Await>;
}

function Members({ team, me, onChange }: { team: Team; me: string; onChange: () => void }) {
  const action = useAction();
  const [link, setLink] = useState<OneTimeLink>();
  const invitations = (method: string) => () =>
    action.run(() =>
      api<OneTimeLink | undefined>(method, `teams/${team.id}/invitations`).then(setLink).then(onChange),
    );
  async function remove(name: string) {
    await api("DELETE", `teams/${team.id}/members/${encodeURIComponent(name)}`);
    if (name === me) navigate(".");
    else onChange();
  }
  const removal = (name: string) => (
    <Ask verb="Remove" what={name} onYes={() => action.run(() => remove(name))}>
      They lose their access to the team.
      {team.systems.length > 0 && " Credentials that they have copied keep working until you renew them."}
    </Ask>
  );
  return (
    <Panel title="Members" help="Every member can do all that the team can.">
      <Table
        label="Members"
        rows={team.members}
        empty="Nobody has joined yet."
        columns={[
          { label: "Name", cell: (name) => name },
          { label: "Action", cell: removal },
        ]}
      />
      <Failure problem={action.problem} />
      {link && <Invitation name="the new member" link={link} />}
      <div class="row">
        <Button onClick={invitations("POST")}>Invite a member</Button>
        {team.invitations > 0 && (
          <Button onClick={invitations("DELETE")}>
            Withdraw {count(team.invitations, "unused invitation")}
          </Button>
        )}
      </div>
    </Panel>
  );
}
