/** One person's way through a study. The server says which page is next; this only asks. */

import { useEffect, useState } from "preact/hooks";
import type { Joined, Page, Reply } from "../protocol/pages";
import { recall, remember } from "../storage";
import { currentPage, Failure, join, pause, sendReply } from "./api";

const POLL_PAUSE_MS = 250;
const RECOVERY_PAUSE_MS = 3_000;

export interface Participation {
  joined: Joined | null;
  busy: boolean;
  failure: Failure | null;
  reply: (reply: Omit<Reply, "step">) => void;
  /** Asks for the current page, or joins if that has not worked yet. */
  refresh: () => void;
  startAgain: () => void;
}

const episodeOf = (page?: Page) => (page?.page === "episode" ? page.episode : null);

export function useParticipation(study: string): Participation {
  const [joined, setJoined] = useState<Joined | null>(null);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Failure | null>(null);
  const key = `token:${study}`;

  async function run(request: () => Promise<Joined>) {
    setBusy(true);
    try {
      setJoined(await request());
      setFailure(null);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      // The server no longer knows this participation, so trying again means joining again.
      if (error.status === 401) setJoined(null);
      setFailure(error);
    } finally {
      setBusy(false);
    }
  }

  async function enter(token: string | null) {
    const entered = await join(study, token);
    remember(key, entered.token);
    return entered;
  }

  async function ask({ token, page: before }: Joined) {
    const page = await currentPage(token);
    // An episode that is handed out again is entered again, but not in a tight loop.
    if (episodeOf(page) && episodeOf(page) === episodeOf(before)) await pause(1_000);
    return { token, page };
  }

  const refresh = () => run(() => (joined ? ask(joined) : enter(recall<string>(key))));

  useEffect(() => void refresh(), []);
  useEffect(() => {
    if (joined?.page.page !== "waiting") return;
    const timer = setTimeout(refresh, failure ? RECOVERY_PAUSE_MS : POLL_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [joined, failure]);

  return {
    joined,
    busy,
    failure,
    refresh,
    reply(reply) {
      if (!joined) return;
      const { token, page } = joined;
      run(async () => ({ token, page: await sendReply(token, { ...reply, step: page.step }) }));
    },
    startAgain: () => run(() => enter(null)),
  };
}
