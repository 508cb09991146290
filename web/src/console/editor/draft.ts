/** The study being edited. Controls reach its settings by trails, as the server's errors do. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Options, Problem, StudyDetails, SystemOption, Trail } from "../../protocol/console";
import type { StudyFile } from "../../protocol/generated/study";
import { recall, remember } from "../../storage";
import type { StudyParts } from "./parts";

type Node = Record<string | number, unknown>;

export const valueAt = (root: unknown, trail: Trail): unknown =>
  trail.reduce((node, key) => (node as Node | null | undefined)?.[key], root);

/** A copy with one value replaced. `undefined` leaves the setting out, so that it takes its default. */
export function withValue<T>(root: T, [key, ...rest]: Trail, value: unknown): T {
  if (key === undefined) return value as T;
  const copy = (Array.isArray(root) ? [...root] : { ...root }) as Node;
  copy[key] = withValue(copy[key], rest, value);
  return copy as T;
}

export const within = (trail: Trail | null | undefined, outer: Trail) =>
  !!trail && outer.every((key, index) => trail[index] === key);

export function freshName(stem: string, taken: readonly string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`;
  return name;
}

export interface Unsaved {
  /** The version that it was made from. */
  after: number;
  file: StudyFile;
}

/** Unsaved work outlives a reload, another page and a sign-out, for as long as the tab is open. */
export const storedDraft = (study: string) => recall<Unsaved>(`draft:${study}`, "sessionStorage");
export const storeDraft = (study: string, draft: Unsaved | null) =>
  remember(`draft:${study}`, draft, "sessionStorage");

export interface Editing {
  study: StudyDetails;
  file: StudyFile;
  options: Options;
  parts: StudyParts;
  /** The saved study's systems, as they are now. */
  systems: SystemOption[];
  problem: Problem | undefined;
  set: (trail: Trail, value: unknown) => void;
}

export const EditingContext = createContext<Editing | null>(null);

export function useEditing(): Editing {
  const editing = useContext(EditingContext);
  if (!editing) throw new Error("A setting is shown outside the editor.");
  return editing;
}

export function useSetting<T>(at: Trail): [T, (value: T | undefined) => void, string | undefined] {
  const { file, set, problem } = useEditing();
  const error = within(problem?.trail, at) ? problem?.reason : undefined;
  return [valueAt(file, at) as T, (value) => set(at, value), error];
}
