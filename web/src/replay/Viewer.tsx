import { Loading, Notice } from "../design";
import type { LogRecord, Started } from "../protocol/episode";
import { Exchanges } from "../transcripts/Exchanges";
import { useViewer } from "./viewers";

const fetchPage = async (query: string) => {
  const response = await fetch(`transcript?${query}`);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
};

/** Shows a log in the way that suits its task. */
export function Viewer({ records }: { records: LogRecord[] }) {
  const [first] = records;
  const viewer = useViewer((first?.data as Started | undefined)?.task ?? "");
  if (!first) return <Loading label="Waiting for the episode's first event…" />;
  if (first.type !== "started")
    return <Notice problem>The beginning of this episode's log is missing.</Notice>;
  if (viewer === "loading") return <Loading />;
  if (viewer === "failed") return <Notice problem>The viewer did not load. Please reload the page.</Notice>;
  if (viewer !== "none") return <viewer.View records={records} />;
  return (
    <section class="card stack transcript-page" aria-label="Transcript">
      <Exchanges load={fetchPage} />
    </section>
  );
}
