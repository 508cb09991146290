/** A team's view of a challenge. Its organiser may open it too. */

import { useState } from "preact/hooks";
import { Button, Heading, Notice, Paragraphs } from "../../design";
import type { OneTimeLink } from "../../protocol/console";
import type { SystemAccess, Team } from "../../protocol/generated/challenge";
import { Invitation } from "../account/Invitation";
import { api, useAction, useLoad } from "../api";
import { navigate } from "../router";
import { Await, Failure, Panel, Table, Tabs } from "../ui";
import { count } from "../words";
import { LeaderboardPanels } from "./entailment/Leaderboard";
import { ReceiptPage, Receipts } from "./entailment/Receipts";
import { Submit } from "./entailment/Submit";
import { GamePage, Games } from "./Games";
import { Ask, PhaseBadge, RankingPanel, tabsOf } from "./parts";
import { Runs } from "./Runs";
import { Systems } from "./Systems";

const TABS: Record<string, Record<string, string>> = {
  hunt: { systems: "Systems", runs: "Runs", games: "Games", results: "Results", members: "Members" },
  entailment: { submit: "Submit", receipts: "Receipts", results: "Results", members: "Members" },
};

export function TeamPage({ id, me, path }: { id: string; me: string; path: string[] }) {
  const loaded = useLoad<Team>(`teams/${id}`, 2);
  const [access, setAccess] = useState<SystemAccess>();
  const [wanted, item] = path;
  const { tab, tabs } = tabsOf(`teams/${id}`, TABS[loaded.data?.challenge.task ?? "hunt"] ?? {}, wanted);
  function content(team: Team) {
    if (tab === "submit") return <Submit team={team} />;
    if (tab === "receipts")
      return item ? <ReceiptPage key={item} team={team} id={item} /> : <Receipts team={team} />;
    if (tab === "runs") return <Runs team={team} />;
    if (tab === "games") return item ? <GamePage key={item} team={id} id={item} /> : <Games team={team} />;
    if (tab === "results") return <Results team={team} />;
    if (tab === "members") return <Members team={team} me={me} onChange={loaded.reload} />;
    return (
      <>
        <Systems team={team} access={access} setAccess={setAccess} onChange={loaded.reload} />
        <Panel title="The challenge">
          <Paragraphs text={team.description} />
          <WorldFiles team={id} label="Public worlds" names={team.worlds} />
        </Panel>
      </>
    );
  }
  return (
    <Await loaded={loaded}>
      {(team) => (
        <>
          <div class="row">
            <Heading>{team.name}</Heading>
            <span class="soft">{team.challenge.title}</span>
            <PhaseBadge phase={team.challenge.phase} />
          </div>
          <Tabs label="Team" tabs={tabs} />
          {team.challenge.phase === "evaluation" && (
            <Notice>
              The evaluation has begun: keep the qualified version of each system connected. Its games and
              results are under embargo until the organiser releases them.
            </Notice>
          )}
          {content(team)}
        </>
      )}
    </Await>
  );
}

function WorldFiles({ team, label, names }: { team: string; label: string; names: string[] }) {
  return (
    <p class="row">
      <strong>{label}</strong>
      {names.map((name) => (
        <a
          key={name}
          href={`api/teams/${team}/worlds/${encodeURIComponent(name)}`}
          download={`${name}.world`}
        >
          {name}.world
        </a>
      ))}
    </p>
  );
}

function Results({ team }: { team: Team }) {
  if (team.challenge.phase !== "released")
    return (
      <Panel title="Results">
        <p class="empty">The results appear here when the organiser releases them.</p>
      </Panel>
    );
  if (team.challenge.task === "entailment")
    return (
      <>
        <LeaderboardPanels path={`teams/${team.id}/leaderboard`} />
        <Panel title="The key" help="For your own analysis: give rte score RUN --gold KEY">
          <div>
            <a class="button" href={`api/teams/${team.id}/key`} download>
              Download the key
            </a>
          </div>
        </Panel>
      </>
    );
  return (
    <>
      <RankingPanel path={`teams/${team.id}/ranking`} />
      <Panel title="The evaluation" help="Your own systems' games are under Games.">
        <WorldFiles team={team.id} label="Its worlds" names={team.released_worlds} />
      </Panel>
    </>
  );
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
