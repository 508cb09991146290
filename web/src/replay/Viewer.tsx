import type { ComponentType } from "preact";
import { Notice } from "../design";
import { Transcript } from "../tasks/dialog/Transcript";
import { Replay } from "../tasks/hunt/replay/Replay";
import type { LogRecord, Started } from "../tasks/hunt/replay/timeline";
import { Ratings } from "../tasks/rating/Ratings";
import { AUTOMATIC_TASKS, Exchanges } from "../transcripts/Exchanges";

const fetchPage = async (query: string) => {
  const response = await fetch(`transcript?${query}`);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
};

const Automatic = () => (
  <section class="card stack transcript-page" aria-label="Transcript">
    <Exchanges load={fetchPage} />
  </section>
);

const VIEWERS: Record<string, ComponentType<{ records: LogRecord[] }>> = {
  hunt: Replay,
  dialog: Transcript,
  rating: Ratings,
  ...Object.fromEntries(Object.keys(AUTOMATIC_TASKS).map((task) => [task, Automatic])),
};

/** Shows a log in the way that suits its task. */
export function Viewer({ records }: { records: LogRecord[] }) {
  const task = (records[0]?.data as Started | undefined)?.task ?? "hunt";
  const Shown = VIEWERS[task];
  return Shown ? <Shown records={records} /> : <Notice problem>A {task} episode cannot be shown.</Notice>;
}
