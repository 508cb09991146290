/** What the organiser's pages and the team's share. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button, Confirm } from "../../design";
import type { Phase, Qualifying, Ranking, Standing, TeamSystem } from "../../protocol/generated/challenge";
import { useLoad } from "../api";
import { Await, Badge, Field, Panel, Table } from "../ui";
import { count } from "../words";

export const PHASES: Record<Phase, string> = {
  development: "Development",
  evaluation: "Evaluation",
  open: "Open for runs",
  closed: "Deadline passed",
  released: "Results released",
};
export const CHALLENGE_TASKS: Record<string, string> = { hunt: "Treasure hunt", entailment: "Entailment" };
export const PLAYERS = { careful: "Careful", noisy: "Noisy: makes mistakes" };
export const NAME_PATTERN = "[A-Za-z0-9][A-Za-z0-9_\\-]{0,47}";

export const REMOVAL =
  "Its teams, worlds, test set, submissions and ranking are deleted, and the teams' systems are cut off. Its study stays. This cannot be undone.";

export const percent = (share: number) => `${Number((100 * share).toFixed(1))}%`;
export const rule = ({ player, games, min_success }: Qualifying) =>
  `To qualify, a system must guide the ${player} simulated player to the trophy in at least ${percent(min_success)} of ${count(games, "game")} in the public worlds.`;

/** A page's tabs, and the one that is shown: the first, unless another is asked for. */
export function tabsOf(root: string, labels: Record<string, string>, wanted = "") {
  const names = Object.keys(labels);
  const tab = names.includes(wanted) ? wanted : (names[0] ?? "");
  const tabs = Object.entries(labels).map(([name, label]) => ({
    href: `${root}/${name}`,
    label,
    current: name === tab,
  }));
  return { tab, tabs };
}

export const PhaseBadge = ({ phase }: { phase: Phase }) => (
  <Badge tone={phase === "released" ? "good" : undefined}>{PHASES[phase]}</Badge>
);

export function Connected({ system }: { system: TeamSystem }) {
  if (system.revoked) return <Badge tone="bad">Revoked</Badge>;
  if (!system.workers) return <Badge>Not connected</Badge>;
  return (
    <>
      <Badge tone="good">Connected</Badge>
      <p class="help">
        {count(system.workers, "worker")}, {count(system.capacity, "place")}, version{" "}
        {system.versions.join(", ")}
      </p>
    </>
  );
}

export function Qualified({ system: { admitted, versions } }: { system: TeamSystem }) {
  if (admitted === null) return <Badge>Not qualified</Badge>;
  return (
    <>
      <Badge tone="good">Qualified</Badge>
      <p class="help">
        Version {admitted}
        {versions.length > 0 && !versions.includes(admitted) && ", which is not the one connected"}
      </p>
    </>
  );
}

interface AskProps {
  verb: string;
  /** Ends the question, and tells like buttons apart to a screen reader. */
  what: string;
  primary?: boolean;
  disabled?: boolean;
  onYes: () => void;
  children: ComponentChildren;
}

/** A button for a step that cannot be undone. */
export function Ask({ verb, what, primary = false, disabled = false, onYes, children }: AskProps) {
  const [asking, setAsking] = useState(false);
  function answer(confirmed: boolean) {
    setAsking(false);
    if (confirmed) onYes();
  }
  return (
    <>
      <Button
        kind={primary ? "primary" : "plain"}
        disabled={disabled}
        aria-label={`${verb} ${what}`}
        onClick={() => setAsking(true)}
      >
        {primary ? `${verb} ${what}` : verb}…
      </Button>
      {asking && (
        <Confirm question={`${verb} ${what}?`} yes={verb} no="Cancel" onAnswer={answer}>
          {children}
        </Confirm>
      )}
    </>
  );
}

export function NameField({ label, help }: { label: string; help: string }) {
  return (
    <Field label={label} help={help}>
      {(control) => <input {...control} name="name" pattern={NAME_PATTERN} title={help} required />}
    </Field>
  );
}

export function RankingPanel({ path }: { path: string }) {
  function table({ measure, share, standings }: Ranking) {
    const figure = (value: number | null) =>
      value === null ? "–" : share ? percent(value) : value.toFixed(2);
    const interval = ({ low, high }: Standing) => (low === null ? "–" : `${figure(low)} to ${figure(high)}`);
    return (
      <Table
        label="Ranking"
        rows={standings}
        columns={[
          { label: "Rank", cell: (row) => row.rank ?? "–" },
          { label: "System", cell: (row) => row.system },
          { label: measure, cell: (row) => figure(row.value), numeric: true },
          { label: "95% interval", cell: interval, numeric: true },
          { label: "Letters", cell: (row) => row.letters },
          { label: "Games", cell: (row) => row.games, numeric: true },
          { label: "Team", cell: (row) => row.team || "Baseline" },
          { label: "Version", cell: (row) => row.version },
        ]}
      />
    );
  }
  return (
    <Panel title="Ranking" help="Systems that share a letter were not shown to differ, whatever their ranks.">
      <Await loaded={useLoad<Ranking>(path)}>{table}</Await>
    </Panel>
  );
}
