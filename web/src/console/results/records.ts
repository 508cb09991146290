import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../../protocol/console";
import type { LogRecord } from "../../protocol/episode";
import { api, problemOf } from "../api";

const POLL_MS = 700;

/** An episode's log, which grows until the episode has ended. */
export function useRecords(path: string) {
  const [state, setState] = useState<{ records: LogRecord[]; problem?: Problem }>({ records: [] });
  useEffect(() => {
    let records: LogRecord[] = [];
    let wanted = true;
    async function poll() {
      if (!wanted) return;
      try {
        const more = await api<LogRecord[]>("GET", `${path}/records?after=${records.at(-1)?.seq ?? 0}`);
        if (more.length) records = records.concat(more);
        setState({ records });
      } catch (error) {
        const problem = problemOf(error);
        setState({ records, problem });
        if (problem.code === "not_found") return;
      }
      if (records.at(-1)?.type !== "ended") setTimeout(poll, POLL_MS);
    }
    poll();
    return () => {
      wanted = false;
    };
  }, [path]);
  return state;
}
