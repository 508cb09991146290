/** One person's way through a study. The server says which page is next; this only asks. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Joined, Page, Reply } from "../protocol/pages";
import { recall, remember } from "../storage";
import { currentPage, Failure, join, pause, sendReply } from "./api";
import { onWithdrawal } from "./withdrawals";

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
  const latest = useRef(0);
  const query = new URLSearchParams(location.search);
  // A preview that jumps to a page or a condition is a participation of its own.
  const jump = query.has("preview") ? ["page", "condition"].flatMap((name) => query.getAll(name)) : [];
  const key = ["token", study, ...["preview", "pilot"].filter((mode) => query.has(mode)), ...jump].join(":");

  async function run(request: () => Promise<Joined>) {
    // A reply may overtake a long poll, whose answer is then out of date.
    const mine = ++latest.current;
    setBusy(true);
    try {
      const answer = await request();
      if (mine !== latest.current) return;
      setJoined(answer);
      setFailure(null);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (mine !== latest.current) return;
      // The server no longer knows this participation, so trying again means joining again.
      if (error.status === 401) setJoined(null);
      setFailure(error);
    } finally {
      if (mine === latest.current) setBusy(false);
    }
  }

  /** Tabs take turns, where the browser lets them, so that two opened at once share a participation. */
  async function enter(afresh = false): Promise<Joined> {
    async function knock() {
      const entered = await join(study, afresh ? null : recall<string>(key), Object.fromEntries(query));
      remember(key, entered.token);
      return entered;
    }
    if (!navigator.locks) return knock();
    return navigator.locks.request(key, knock).catch((error) => {
      if (error instanceof Failure) throw error;
      return knock();
    });
  }

  async function ask({ token, page: before }: Joined) {
    const page = await currentPage(token, before.page === "waiting");
    // An episode that is handed out again is entered again, but not in a tight loop.
    if (episodeOf(page) && episodeOf(page) === episodeOf(before)) await pause(1_000);
    return { token, page };
  }

  const refresh = () => run(() => (joined ? ask(joined) : enter()));

  useEffect(() => void refresh(), []);
  useEffect(() => (joined ? onWithdrawal(joined.token, refresh) : undefined), [joined]);
  useEffect(() => {
    const page = joined?.page;
    if (busy) return;
    // An episode can end while the database is down: its next page comes once that is back.
    const stranded = page?.page === "episode" && failure?.passing;
    if (!stranded && page?.page !== "waiting" && !(page?.page === "final" && page.saving)) return;
    const timer = setTimeout(refresh, failure ? RECOVERY_PAUSE_MS : POLL_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [joined, failure, busy]);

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
    startAgain: () => run(() => enter(true)),
  };
}
