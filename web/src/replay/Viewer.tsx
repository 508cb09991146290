import type { ComponentType } from "preact";
import { Notice } from "../design";
import { Transcript } from "../dialog/Transcript";
import { Ratings } from "../rating/Ratings";
import { Replay } from "./Replay";
import type { LogRecord, Started } from "./timeline";

const VIEWERS: Record<string, ComponentType<{ records: LogRecord[] }>> = {
  hunt: Replay,
  dialog: Transcript,
  rating: Ratings,
};

/** Shows a log in the way that suits its task. */
export function Viewer({ records }: { records: LogRecord[] }) {
  const task = (records[0]?.data as Started | undefined)?.task ?? "hunt";
  const Shown = VIEWERS[task];
  return Shown ? <Shown records={records} /> : <Notice problem>A {task} episode cannot be shown.</Notice>;
}
