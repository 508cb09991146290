/** Mirrors `give_tasks.hunt.commands.play`. */

import { useEffect, useState } from "preact/hooks";
import type { Outcome } from "../../../protocol/episode";
import type { World } from "../map";
import type { Instruction, Pose, Situation } from "../protocol";

const POLL_MS = 150;
const RETRY_MS = 1_000;

export interface Action {
  kind: "forward" | "backward" | "left" | "right" | "press" | "take";
  target: string | null;
  after: Pose;
}

export interface Entry {
  seq: number;
  at: number;
  kind: "callback" | "send" | "note";
  text: string;
  detail: string;
  cause: number | null;
  routine: boolean;
}

export interface Panels {
  episode: string;
  seconds: number;
  version: string;
  world: World;
  situation: Situation;
  code_progress: number;
  instruction: Instruction | null;
  plan: Action[];
  no_plan: string;
  entries: Entry[];
  outcome: Outcome | null;
  detail: string;
}

export interface State {
  system: string;
  world: string;
  token: string;
  game: Panels | null;
  problem: string;
  output: string;
}

/** A refused command changes nothing, so the log has no trace of it. The worker reports the first of each kind. */
export function refusalsIn(output: string, episode: string): string[] {
  const lead = `Episode ${episode}: the platform refused a command: `;
  return output.split("\n").flatMap((line) => line.split(lead).slice(1));
}

const address = (path: string) => new URL(path, document.baseURI);

/** If it fails, so does the next poll, which tells the author. */
export const restart = () => void fetch(address("play/restart"), { method: "POST" }).catch(() => {});

/** The server leaves out the world and the entries that the page has already. */
function merged(old: Panels | null | undefined, state: State): State {
  const { game } = state;
  if (!old || game?.episode !== old.episode) return state;
  const entries = game.entries.length ? [...old.entries, ...game.entries] : old.entries;
  return { ...state, game: { ...game, world: old.world, entries } };
}

/** The latest state, and whether `give play` has stopped answering. */
export function usePlay(): [State | null, boolean] {
  const [state, setState] = useState<State | null>(null);
  const [offline, setOffline] = useState(false);
  useEffect(() => {
    const mounted = new AbortController();
    let latest: State | undefined;
    let lastText = "";
    async function poll() {
      const game = latest?.game;
      const query = game ? `?episode=${game.episode}&entries=${game.entries.length}` : "";
      const response = await fetch(address(`play/state${query}`), { cache: "no-store" });
      if (!response.ok) throw new Error(response.statusText);
      const text = await response.text();
      if (text === lastText) return;
      lastText = text;
      latest = merged(game, JSON.parse(text));
      setState(latest);
    }
    void (async () => {
      while (!mounted.signal.aborted) {
        const failed = await poll().then(
          () => false,
          () => true,
        );
        setOffline(failed);
        await new Promise((resolve) => setTimeout(resolve, failed ? RETRY_MS : POLL_MS));
      }
    })();
    return () => mounted.abort();
  }, []);
  return [state, offline];
}
