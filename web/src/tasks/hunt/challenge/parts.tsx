/** What the organiser's pages of a hunt's challenge and the team's share. */

import { useLoad } from "../../../console/api";
import { NAME_PATTERN } from "../../../console/challenges/parts";
import { Await, Badge, Field, Panel, Table } from "../../../console/ui";
import { count } from "../../../console/words";
import type { Qualifying, Ranking, Standing, TeamSystem } from "../../../protocol/generated/challenge";

export const PLAYERS = { careful: "Careful", noisy: "Noisy: makes mistakes" };

export const percent = (share: number) => `${Number((100 * share).toFixed(1))}%`;
export const rule = ({ player, games, min_success }: Qualifying) =>
  `To qualify, a system must guide the ${player} simulated player to the trophy in at least ${percent(min_success)} of ${count(games, "game")} in the public worlds.`;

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
