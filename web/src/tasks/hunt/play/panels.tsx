import { useState } from "preact/hooks";
import { Wiring, WorldMap } from "../map";
import { SIDES } from "../scene/compass";
import type { Action, Entry, Panels } from "./api";
import { Panel } from "./Panel";

const MAX_ROWS = 400;
const NO_GAME = "No game is running.";

export function MapPanel({ game }: { game: Panels | null }) {
  if (!game) return <Panel title="Map" empty={NO_GAME} />;
  const { world, situation, plan } = game;
  const { pose } = situation;
  const next = plan.findIndex((action) => action.target);
  const facing = SIDES[pose.heading / 90] ?? `${Math.round(pose.heading)}°`;
  const place = [pose.x, pose.y].map((value) => Number(value.toFixed(1))).join(", ");
  return (
    <Panel title="Map" empty={NO_GAME} aside={`(${place}) facing ${facing}`}>
      <WorldMap
        scene={world.scene}
        situation={situation}
        effects={world.effects}
        route={[pose, ...plan.slice(0, next + 1).map((action) => action.after)]}
        marked={plan[next]?.target}
        pointers={game.instruction ?? undefined}
      />
      <Wiring world={world} codeProgress={game.code_progress} />
    </Panel>
  );
}

/** A line for each press, with the way to it: "left, forward ×3, press b1". */
function legs(plan: Action[]): { way: string; goal: string }[] {
  const found = [];
  let runs: [string, number][] = [];
  for (const { kind, target } of plan) {
    const last = runs.at(-1);
    if (target) {
      const way = runs
        .map(([kind, times]) => (times > 1 ? `${kind}\u00a0×${times}, ` : `${kind}, `))
        .join("");
      found.push({ way, goal: `${kind}\u00a0${target}` });
      runs = [];
    } else if (last?.[0] === kind) last[1]++;
    else runs.push([kind, 1]);
  }
  return found;
}

function whyNoPlan(game: Panels | null): string {
  if (!game) return NO_GAME;
  if (game.outcome) return `The game is over: ${game.outcome.replace("_", " ")}.`;
  return game.no_plan || "The game cannot be won from here.";
}

export function Plan({ game }: { game: Panels | null }) {
  const plan = game?.plan ?? [];
  return (
    <Panel title="Plan" empty={whyNoPlan(game)} aside={plan.length > 0 && `${plan.length} to go`}>
      {plan.length > 0 && (
        <ol class="legs">
          {legs(plan).map(({ way, goal }) => (
            <li>
              {way}
              <strong>{goal}</strong>
            </li>
          ))}
        </ol>
      )}
    </Panel>
  );
}

function Rows({ entries, times }: { entries: Entry[]; times?: Map<number, number> }) {
  return (
    <ol class="rows">
      {entries.slice(-MAX_ROWS).map(({ at, kind, text, detail, cause }) => {
        const asked = times?.get(cause ?? -1);
        return (
          <li class={`row-${kind}`}>
            <time>{at.toFixed(1)}</time>
            <p>
              <span class="row-text">{text}</span> <span class="row-detail">{detail}</span>
              {asked !== undefined && (
                <span class="row-detail">{` after\u00a0${Math.round(1000 * (at - asked))}\u00a0ms`}</span>
              )}
            </p>
          </li>
        );
      })}
    </ol>
  );
}

export function Callbacks({ entries, refusals }: { entries: Entry[]; refusals: string[] }) {
  const [all, setAll] = useState(false);
  const answered = new Set(entries.map((entry) => entry.cause));
  const shown = entries.filter(
    ({ kind, routine, seq }) => kind !== "note" && (all || !routine || answered.has(seq)),
  );
  const choice = (
    <label>
      <input
        type="checkbox"
        checked={all}
        onChange={({ currentTarget }) => {
          setAll(!all);
          currentTarget.blur(); // The game ignores keys while an input has the focus.
        }}
      />{" "}
      Every call
    </label>
  );
  return (
    <Panel title="Callbacks" empty="None yet." aside={choice} follow>
      {shown.length > 0 && (
        <>
          <Rows entries={shown} times={new Map(entries.map(({ seq, at }) => [seq, at]))} />
          {refusals.length > 0 && (
            <p class="refusal prose">{refusals.map((reason) => `Refused: ${reason}`).join("\n")}</p>
          )}
        </>
      )}
    </Panel>
  );
}

export function Notes({ entries }: { entries: Entry[] }) {
  const notes = entries.filter((entry) => entry.kind === "note");
  return (
    <Panel title="Notes" empty='What the system passes to self.note("…") appears here.' follow>
      {notes.length > 0 && <Rows entries={notes} />}
    </Panel>
  );
}

export function Output({ text }: { text: string }) {
  return (
    <Panel title="Output" empty="What the system prints appears here." follow>
      {text && <pre>{text}</pre>}
    </Panel>
  );
}
