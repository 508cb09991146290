/** An account's worlds. They are kept in this browser after every change, with their recent history. */

import { useEffect, useRef, useState } from "preact/hooks";
import { api, problemOf } from "../../../console/api";
import type { WorldCheck, WorldDraft } from "../../../protocol/generated/world_editor";
import { recall, remember } from "../../../storage";
import type { World } from "../protocol";

export const API = "tasks/hunt/worlds";
const MAX_UNDO = 200;
const UNDO_AFTER_RELOAD = 20;
const CHECK_AFTER_MS = 200;

export class Drafts {
  constructor(private readonly account: string) {}

  ids = () => recall<string[]>(`worlds:${this.account}`) ?? [];
  key = (id: string) => `world:${this.account}:${id}`;
  get = (id: string) => recall<WorldDraft>(this.key(id));

  /** Whether the browser has kept it. */
  put(id: string, draft: WorldDraft | null): boolean {
    remember(this.key(id), draft);
    if (!draft) remember(this.key(id), null, "sessionStorage");
    remember(`worlds:${this.account}`, [...(draft ? [id] : []), ...this.ids().filter((each) => each !== id)]);
    return JSON.stringify(this.get(id)) === JSON.stringify(draft);
  }
}

interface History {
  past: World[];
  world: World;
  future: World[];
}

export function useHistory(drafts: Drafts, id: string, opened: WorldDraft) {
  const key = drafts.key(id);
  const [history, show] = useState<History>(() => ({
    past: recall<World[]>(key, "sessionStorage") ?? [],
    world: opened.world,
    future: [],
  }));
  const [kept, setKept] = useState(true);
  const lastField = useRef<string | undefined>(undefined);
  const { past, world, future } = history;

  function go(next: History, field?: string) {
    lastField.current = field;
    show(next);
    setKept(drafts.put(id, { ...opened, world: next.world }));
    remember(key, next.past.slice(-UNDO_AFTER_RELOAD), "sessionStorage");
  }

  // Another tab's change to this world arrives as a step that can be undone.
  useEffect(() => {
    function adopt(event: StorageEvent) {
      const theirs = event.key?.endsWith(key) && drafts.get(id)?.world;
      if (theirs) show((mine) => ({ past: [...mine.past, mine.world], world: theirs, future: [] }));
    }
    addEventListener("storage", adopt);
    return () => removeEventListener("storage", adopt);
  }, [key]);

  const [previous, following] = [past.at(-1), future[0]];
  return {
    world,
    kept,
    /** Changes in a row to the same `field` are undone together. */
    change(next: World, field?: string) {
      if (JSON.stringify(next) === JSON.stringify(world)) return;
      const earlier = field && field === lastField.current ? past : [...past, world].slice(-MAX_UNDO);
      go({ past: earlier, world: next, future: [] }, field);
    },
    undo: previous && (() => go({ past: past.slice(0, -1), world: previous, future: [world, ...future] })),
    redo: following && (() => go({ past: [...past, world], world: following, future: future.slice(1) })),
  };
}

export interface Checked {
  world: World;
  check?: WorldCheck;
  /** Why the server gave no answer. */
  failure?: string;
}

/** The latest check, which may be of an earlier world. One request at most is under way. */
export function useCheck(world: World, source = ""): [Checked | undefined, () => void] {
  const [checked, setChecked] = useState<Checked>();
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    if (busy || checked?.world === world) return;
    const timer = setTimeout(async () => {
      setBusy(true);
      const answer = await api<WorldCheck>("POST", `${API}/check`, { world, source }).then(
        (check) => ({ check }),
        (error) => ({ failure: problemOf(error).reason }),
      );
      setChecked({ world, ...answer });
      setBusy(false);
    }, CHECK_AFTER_MS);
    return () => clearTimeout(timer);
  }, [world, busy, checked]);
  return [checked, () => setChecked(undefined)];
}
