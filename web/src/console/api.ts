/** The console's requests, and the hooks that wait for them. */

import { useCallback, useEffect, useState } from "preact/hooks";
import type { Problem } from "../protocol/console";

export const SIGNED_OUT = "give-signed-out";

export class ApiError extends Error {
  readonly problem: Problem;
  constructor(problem: Problem) {
    super(problem.reason);
    this.problem = problem;
  }
}

export const problemOf = (error: unknown): Problem =>
  error instanceof ApiError ? error.problem : { code: "failed", reason: String(error) };

/** A request to `api/PATH` that has succeeded. A `Blob` is sent as it is, any other body as JSON. */
export async function request(method: string, path: string, body?: unknown): Promise<Response> {
  const raw = body instanceof Blob;
  const response = await fetch(`api/${path}`, {
    method,
    headers: { "X-Give-Console": "1", "Content-Type": raw ? "application/octet-stream" : "application/json" },
    body: raw ? body : body === undefined ? null : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError({ code: "unreachable", reason: "The server cannot be reached. Please try again." });
  });
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event(SIGNED_OUT));
  const fallback = { code: "failed", reason: `The server answered with status ${response.status}.` };
  throw new ApiError(await response.json().catch(() => fallback));
}

export async function api<T = void>(method: string, path: string, body?: unknown): Promise<T> {
  const text = await (await request(method, path, body)).text();
  return text ? JSON.parse(text) : (undefined as T);
}

export interface Loaded<T> {
  data: T | undefined;
  problem: Problem | undefined;
  reload: () => void;
  set: (data: T) => void;
}

/** GETs `path`, and again every `seconds` if given. What has been loaded stays while a refresh fails. */
export function useLoad<T>(path: string, seconds?: number): Loaded<T> {
  const [state, setState] = useState<{ path: string; data?: T | undefined; problem?: Problem }>({ path });
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((count) => count + 1), []);
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    api<T>("GET", path)
      .then(
        (data) => wanted && setState({ path, data }),
        (error) =>
          wanted &&
          setState((old) => ({
            path,
            data: old.path === path ? old.data : undefined,
            problem: problemOf(error),
          })),
      )
      .then(() => {
        if (wanted && seconds) timer = setTimeout(reload, seconds * 1000);
      });
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, seconds, round, reload]);
  const current = state.path === path ? state : undefined;
  return { data: current?.data, problem: current?.problem, reload, set: (data) => setState({ path, data }) };
}

export interface Action {
  run: (work: () => Promise<unknown>) => Promise<void>;
  busy: boolean;
  problem: Problem | undefined;
}

/** Something that the user sets off: whether it is under way, and why it last failed. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  async function run(work: () => Promise<unknown>) {
    setBusy(true);
    setProblem(undefined);
    await work().catch((error) => setProblem(problemOf(error)));
    setBusy(false);
  }
  return { run, busy, problem };
}

/** The API's links are relative to the platform's root, unless the operator has named a public address. */
export const absolute = (link: string) =>
  new URL(link, new URL("..", document.baseURI)).href.replace(/%7B/g, "{").replace(/%7D/g, "}");
