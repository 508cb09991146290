/** Entailment's part of the pages of a challenge. */

import type { ChallengeParts, OrganiserProps, TeamProps } from "../../../console/challenges/tasks";
import { Panel } from "../../../console/ui";
import { Notice } from "../../../design";
import type { Challenge, Rules, Team } from "../../../protocol/generated/challenge";
import { RatingStudy, Release, Submissions, TestSetPanel } from "./Hosting";
import { LeaderboardPanels } from "./Leaderboard";
import { Deadline, exactly } from "./parts";
import { ReceiptPage, Receipts } from "./Receipts";
import { Submit } from "./Submit";

function OrganiserTab({ tab, ...props }: OrganiserProps & { tab: string }) {
  if (tab === "runs") return <Submissions challenge={props.challenge} />;
  if (tab === "leaderboard") return <Release {...props} />;
  return tab === "justifications" ? <RatingStudy {...props} /> : <TestSetPanel {...props} />;
}

function TeamTab({ team, tab, item }: TeamProps) {
  if (tab === "submit") return <Submit team={team} />;
  if (tab !== "receipts") return null;
  return item ? <ReceiptPage key={item} team={team} id={item} /> : <Receipts team={team} />;
}

function Results({ team }: { team: Team }) {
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
}

function warning({ phase }: Challenge, before: Rules, after: Rules) {
  const deadline = after.submissions?.deadline ?? 0;
  const reopens =
    phase === "closed" && deadline !== before.submissions?.deadline && deadline > Date.now() / 1000;
  return (
    reopens && (
      <Notice problem>The challenge is closed. Saving this deadline reopens it to every team.</Notice>
    )
  );
}

export const challenge: ChallengeParts = {
  title: "Entailment",
  order: 2,
  rules: { submissions: { deadline: 0, runs_per_team: 3 } },
  RulesFields: ({ rules, onChange }) =>
    rules.submissions && (
      <Deadline rules={rules.submissions} onChange={(submissions) => onChange({ submissions })} />
    ),
  warning,
  showValue: (value, path) =>
    path.at(-1) === "deadline" && typeof value === "number" ? exactly(value) : undefined,
  organiser: {
    tabs: {
      "test-set": "Test set",
      teams: "Teams",
      rules: "Rules",
      runs: "Runs",
      leaderboard: "Leaderboard",
      justifications: "Justifications",
    },
    Tab: OrganiserTab,
    teamsHelp: "A team submits its own runs, and sees only its own receipts.",
    removal: "its runs are deleted",
  },
  team: {
    tabs: { submit: "Submit", receipts: "Receipts", results: "Results", members: "Members" },
    Tab: TeamTab,
    Results,
  },
};
