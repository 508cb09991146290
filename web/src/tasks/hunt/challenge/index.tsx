/** The hunt's part of the pages of a challenge. */

import { useState } from "preact/hooks";
import type { ChallengeParts, OrganiserProps, TeamProps } from "../../../console/challenges/tasks";
import { Panel, Table } from "../../../console/ui";
import { Paragraphs } from "../../../design";
import type { SystemAccess, Team } from "../../../protocol/generated/challenge";
import { GamePage, Games } from "./Games";
import { Phases } from "./Phases";
import { Connected, Qualified, RankingPanel, rule } from "./parts";
import { RulesFields } from "./RulesFields";
import { Runs } from "./Runs";
import { Systems } from "./Systems";

function AllSystems({ challenge }: OrganiserProps) {
  return (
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
  );
}

function TeamTab({ team, tab, item, onChange }: TeamProps) {
  const [access, setAccess] = useState<SystemAccess>();
  if (tab === "runs") return <Runs team={team} />;
  if (tab === "games") return item ? <GamePage key={item} team={team.id} id={item} /> : <Games team={team} />;
  if (tab !== "systems") return null;
  return (
    <>
      <Systems team={team} access={access} setAccess={setAccess} onChange={onChange} />
      <Panel title="The challenge">
        <Paragraphs text={team.description} />
        <WorldFiles team={team.id} label="Public worlds" names={team.worlds} />
      </Panel>
    </>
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
  return (
    <>
      <RankingPanel path={`teams/${team.id}/ranking`} />
      <Panel title="The evaluation" help="Your own systems' games are under Games.">
        <WorldFiles team={team.id} label="Its worlds" names={team.released_worlds} />
      </Panel>
    </>
  );
}

export const challenge: ChallengeParts = {
  title: "Treasure hunt",
  order: 1,
  rules: {
    public_worlds: ["classic"],
    private_worlds: [],
    qualifying: { player: "careful", games: 20, min_success: 0.5 },
  },
  RulesFields,
  organiser: {
    tabs: { teams: "Teams", rules: "Rules", phases: "Phases" },
    Tab: Phases,
    teamsHelp: "A team manages its own systems, and sees only its own games.",
    removal: "its systems are cut off",
    BelowTeams: AllSystems,
  },
  team: {
    tabs: { systems: "Systems", runs: "Runs", games: "Games", results: "Results", members: "Members" },
    Tab: TeamTab,
    Results,
  },
};
