/** The participant's HTTP calls. Each is safe to repeat, so passing faults are retried. */

import { fromServer, t } from "../i18n";
import type { Joined, Page, Problem, Reply } from "../protocol/pages";

const PAUSES_MS = [500, 1_500, 3_000];
const TIMEOUT_MS = 15_000;
/** The server holds a waiting page's request for up to 50 s when there is a crowd. */
const PATIENT_PAGE = "api/page?patient";
const PATIENT_TIMEOUT_MS = 55_000;

const UNREACHABLE: Problem = {
  code: "unreachable",
  reason: t("We cannot reach the study just now. Please check your connection and try again."),
};

export class Failure extends Error {
  constructor(
    readonly problem: Problem,
    /** Zero if no answer came. */
    readonly status = 0,
  ) {
    super(fromServer(problem.reason));
  }

  get passing(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

async function attempt<Result>(path: string, token: string | null, body?: object): Promise<Result | Failure> {
  try {
    const response = await fetch(new URL(path, document.baseURI), {
      method: body ? "POST" : "GET",
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(path === PATIENT_PAGE ? PATIENT_TIMEOUT_MS : TIMEOUT_MS),
    });
    // What is not JSON comes from a proxy, and counts as no answer.
    const content = await response.json();
    return response.ok ? content : new Failure(content.reason ? content : UNREACHABLE, response.status);
  } catch {
    return new Failure(UNREACHABLE);
  }
}

export async function call<Result>(path: string, token: string | null, body?: object): Promise<Result> {
  for (let tries = 0; ; tries++) {
    const result = await attempt<Result>(path, token, body);
    if (!(result instanceof Failure)) return result;
    const ms = PAUSES_MS[tries];
    if (!result.passing || ms === undefined) throw result;
    await pause(ms);
  }
}

export const join = (study: string, token: string | null, parameters: Record<string, string>) =>
  call<Joined>(`api/studies/${study}/join`, null, { token, parameters });

export const withdraw = (key: string) => call<unknown>("api/withdraw", null, { key });

export const currentPage = (token: string, waiting: boolean) =>
  call<Page>(waiting ? PATIENT_PAGE : "api/page", token);

export const sendReply = (token: string, reply: Reply) => call<Page>("api/page", token, reply);
