/** Trying a system in the public worlds: by hand, in a practice run, or to qualify. */

import { useState } from "preact/hooks";
import { absolute, api, useAction, useLoad } from "../../../console/api";
import { Await, Badge, Choice, Copyable, Failure, Panel, Table } from "../../../console/ui";
import { when } from "../../../console/words";
import { Button, Notice } from "../../../design";
import { OUTCOMES } from "../../../episode/outcomes";
import type { Run, Tally, Team } from "../../../protocol/generated/challenge";
import { PLAYERS, rule } from "./parts";

const same = (names: string[]) => Object.fromEntries(names.map((name) => [name, name]));

function Start({ team, running, onStart }: { team: Team; running: boolean; onStart: () => void }) {
  const action = useAction();
  const [choice, setChoice] = useState({ system: "", world: "", player: "careful", games: "10" });
  const [link, setLink] = useState("");
  const names = team.systems.filter((each) => each.workers && !each.revoked).map((each) => each.name);
  const system = names.includes(choice.system) ? choice.system : names[0];
  if (!system)
    return (
      <Notice>
        To play or to start a run, first <a href={`teams/${team.id}/systems`}>connect a system</a>.
      </Notice>
    );
  const { world, player, games } = choice;
  const field = (key: keyof typeof choice, label: string, options: Record<string, string>) => (
    <Choice<string>
      label={label}
      options={options}
      value={{ ...choice, system }[key]}
      onChange={(value) => {
        setChoice({ ...choice, [key]: value });
        setLink("");
      }}
    />
  );
  const start = (run: object) => () =>
    action.run(() => api("POST", `teams/${team.id}/runs`, { system, ...run }).then(onStart));
  async function play() {
    const body = { world: world || team.worlds[0] };
    const made = await api<{ url: string }>("POST", `teams/${team.id}/systems/${system}/play`, body);
    setLink(absolute(made.url));
  }
  const busy = running || action.busy;
  const practice = { player, games: Number(games), worlds: world ? [world] : [] };
  return (
    <Panel title="Try a system" help="Simulated players are programs: they find faults, but are not people.">
      <div class="columns">
        {field("system", "System", same(names))}
        {field("world", "World", { "": "All public worlds", ...same(team.worlds) })}
        {field("player", "Simulated player", PLAYERS)}
        {field("games", "Games", same(["1", "10", "50", "200"]))}
      </div>
      <div class="row">
        <Button disabled={busy} onClick={start(practice)}>
          Start a practice run
        </Button>
        <Button onClick={() => action.run(play)}>Play {world || team.worlds[0]} yourself</Button>
      </div>
      {link && (
        <Copyable label="Your game's link" text={link}>
          <a class="button" href={link} target="_blank" rel="noopener">
            Open the game
          </a>
        </Copyable>
      )}
      <p>{rule(team.qualifying)} Only the version that passed takes part in the evaluation.</p>
      <div>
        <Button kind="primary" disabled={busy} onClick={start({ kind: "qualifying" })}>
          Start a qualifying run
        </Button>
      </div>
      <Failure problem={action.problem} />
    </Panel>
  );
}

function Tallies({ label, rows }: { label: string; rows: Tally[] }) {
  if (!rows.length) return null;
  return (
    <details>
      <summary>{label}</summary>
      <Table
        label={label}
        rows={rows}
        columns={[
          { label: "Times", cell: (row) => row.count, numeric: true },
          { label: "Text", cell: (row) => <div class="utterance">{row.text}</div> },
        ]}
      />
    </details>
  );
}

function RunCard({ team, run, onStop }: { team: string; run: Run; onStop: () => void }) {
  const outcomes = Object.entries(run.outcomes);
  const ended = outcomes.reduce((sum, [, games]) => sum + games, 0);
  const words: Record<string, string> = OUTCOMES;
  const state = { running: "Running", finished: "Finished", stopped: "Stopped" }[run.state];
  return (
    <div class="box stack">
      <div class="row spread">
        <div>
          <h3>
            {run.kind === "qualifying" ? "Qualifying" : "Practice"} run of {run.system}
          </h3>
          <p class="help">
            Version {run.version}, {run.player} player, {when(run.created_at)}
          </p>
        </div>
        {run.passed === null ? (
          <Badge>{state}</Badge>
        ) : (
          <Badge tone={run.passed ? "good" : "bad"}>{run.passed ? "Passed" : "Not passed"}</Badge>
        )}
      </div>
      <div class="row">
        <span class="filled">
          <progress aria-label="Games that have ended" value={ended} max={run.games} />
          {ended} of {run.games}
        </span>
        <span>{outcomes.map(([outcome, games]) => `${words[outcome] ?? outcome}: ${games}`).join(", ")}</span>
        <a href={`teams/${team}/games?run=${run.id}`}>Its games</a>
        {run.state === "running" && <Button onClick={onStop}>Stop</Button>}
      </div>
      {run.problem && <p class="soft">{run.problem}</p>}
      <Tallies label="Why games failed" rows={run.failures} />
      <Tallies label="Instructions that the player could not parse" rows={run.unparsed} />
    </div>
  );
}

export function Runs({ team }: { team: Team }) {
  const path = `teams/${team.id}/runs`;
  const runs = useLoad<Run[]>(path, 1);
  const action = useAction();
  const stop = (run: Run) => () => action.run(() => api("DELETE", `${path}/${run.id}`).then(runs.reload));
  const running = runs.data?.some((run) => run.state === "running") ?? false;
  return (
    <>
      {team.challenge.phase === "development" && (
        <Start team={team} running={running} onStart={runs.reload} />
      )}
      <Panel title="Runs">
        <Failure problem={action.problem} />
        <Await loaded={runs}>
          {(rows) =>
            rows.length ? (
              rows.map((run) => <RunCard key={run.id} team={team.id} run={run} onStop={stop(run)} />)
            ) : (
              <p class="empty">No runs yet.</p>
            )
          }
        </Await>
      </Panel>
    </>
  );
}
