import { useState } from "preact/hooks";
import { useLoad } from "../../../console/api";
import { Log } from "../../../console/results/EpisodePage";
import { Outcome, STATES } from "../../../console/results/Episodes";
import { Await, Choice, Panel, Table, usePages } from "../../../console/ui";
import { when } from "../../../console/words";
import type { Game, GameKind, Team } from "../../../protocol/generated/challenge";

const KINDS: Record<GameKind, string> = {
  played: "Played by your team",
  practice: "Practice, simulated",
  qualifying: "Qualifying, simulated",
  evaluation: "Evaluation",
};

export function Games({ team }: { team: Team }) {
  const [filters, setFilters] = useState({ kind: "", system: "", outcome: "" });
  const run = new URLSearchParams(location.search).get("run") ?? "";
  const given = Object.entries({ ...filters, run }).filter(([, value]) => value);
  const { query, pager } = usePages(Object.fromEntries(given));
  const loaded = useLoad<{ total: number; episodes: Game[] }>(`teams/${team.id}/episodes?${query}`, 3);
  const path = `teams/${team.id}/games`;
  const filter = (key: keyof typeof filters, label: string, options: Record<string, string>) => (
    <Choice<string>
      label={label}
      options={{ "": "Any", ...options }}
      value={filters[key]}
      onChange={(value) => setFilters({ ...filters, [key]: value })}
    />
  );
  return (
    <Panel
      title={run ? "The games of one run" : "Games"}
      help="Open one to replay it, or to watch it while it runs."
      aside={run && <a href={path}>All games</a>}
    >
      <div class="columns">
        {!run && filter("kind", "Kind", KINDS)}
        {!run && filter("system", "System", Object.fromEntries(team.systems.map(({ name }) => [name, name])))}
        {filter("outcome", "Outcome", STATES)}
      </div>
      <Await loaded={loaded}>
        {({ episodes, total }) => (
          <>
            <Table
              label="Games"
              rows={episodes}
              empty="No games."
              columns={[
                {
                  label: "Started",
                  cell: (game) => (
                    <a class="unbroken" href={`${path}/${game.id}`}>
                      {when(game.created_at)}
                    </a>
                  ),
                },
                { label: "Outcome", cell: (game) => <Outcome outcome={game.outcome} /> },
                { label: "Kind", cell: (game) => KINDS[game.kind] },
                { label: "System", cell: (game) => game.system },
                { label: "Version", cell: (game) => game.system_version },
                { label: "World", cell: (game) => game.material },
              ]}
            />
            {pager(total)}
          </>
        )}
      </Await>
    </Panel>
  );
}

export function GamePage({ team, id }: { team: string; id: string }) {
  const path = `teams/${team}/episodes/${id}`;
  return (
    <Panel title={`Game ${id}`} aside={<a href={`teams/${team}/games`}>All games</a>}>
      <Await loaded={useLoad<Game>(path)}>
        {(game) => <Log path={path} episode={game} facts={{ Kind: KINDS[game.kind] }} />}
      </Await>
    </Panel>
  );
}
