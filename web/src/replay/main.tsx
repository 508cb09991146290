/** The page of `give replay`. */

import "./page.css";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Loading, Notice } from "../design";
import type { LogRecord } from "../protocol/episode";
import { Viewer } from "./Viewer";

const POLL_MS = 500;

function App() {
  const [records, setRecords] = useState<LogRecord[] | null>(null);
  const [lost, setLost] = useState(false);
  useEffect(() => {
    let log: LogRecord[] = [];
    async function poll() {
      try {
        const response = await fetch(`log?after=${log.at(-1)?.seq ?? 0}`);
        if (!response.ok) throw new Error(response.statusText);
        log = log.concat(await response.json());
        setRecords(log);
        setLost(false);
      } catch {
        setLost(true);
      }
      if (log.at(-1)?.type !== "ended") setTimeout(poll, POLL_MS);
    }
    poll();
  }, []);
  return (
    <main class="replay-page" aria-label="Replay">
      {lost && <Notice problem>The log cannot be fetched. Is “give replay” still running?</Notice>}
      {records ? <Viewer records={records} /> : lost || <Loading />}
    </main>
  );
}

const root = document.getElementById("app");
if (root) render(<App />, root);
