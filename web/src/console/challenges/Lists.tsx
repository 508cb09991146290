import { useEffect } from "preact/hooks";
import { Heading } from "../../design";
import type { ChallengeRow, TeamRow } from "../../protocol/generated/challenge";
import { useLoad } from "../api";
import { navigate } from "../router";
import { Await, Table } from "../ui";
import { PhaseBadge } from "./parts";
import { CHALLENGES } from "./tasks";

export function ChallengeList() {
  return (
    <>
      <div class="row spread">
        <Heading>Challenges</Heading>
        <a class="button button-primary" href="new-challenge">
          New challenge
        </a>
      </div>
      <div class="panel stack">
        <Await loaded={useLoad<ChallengeRow[]>("challenges")}>
          {(rows) => (
            <Table
              label="Challenges"
              rows={rows}
              empty="You host no challenges yet. In a challenge, invited teams bring their systems, and you compare them on material whose answers only you know."
              columns={[
                { label: "Challenge", cell: (row) => <a href={`challenges/${row.id}`}>{row.title}</a> },
                { label: "Task", cell: (row) => CHALLENGES.get(row.task)?.title ?? row.task },
                { label: "Phase", cell: (row) => <PhaseBadge phase={row.phase} /> },
              ]}
            />
          )}
        </Await>
      </div>
    </>
  );
}

/** A member of only one team goes straight to it. */
export function TeamList() {
  const teams = useLoad<TeamRow[]>("teams");
  const only = teams.data?.length === 1 ? teams.data[0]?.id : undefined;
  useEffect(() => {
    if (only) navigate(`teams/${only}`, true);
  }, [only]);
  return (
    <>
      <Heading>Your teams</Heading>
      <div class="panel stack">
        <Await loaded={teams}>
          {(rows) => (
            <Table
              label="Teams"
              rows={rows}
              empty="You are in no team. Ask the challenge's organiser for an invitation."
              columns={[
                { label: "Team", cell: (row) => <a href={`teams/${row.id}`}>{row.name}</a> },
                { label: "Challenge", cell: (row) => row.challenge.title },
                { label: "Phase", cell: (row) => <PhaseBadge phase={row.challenge.phase} /> },
              ]}
            />
          )}
        </Await>
      </div>
    </>
  );
}
