import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Loading, Notice } from "../../design";
import type { EpisodeRow, StudyDetails } from "../../protocol/console";
import type { ReplayProps } from "../../replay";
import { useLoad } from "../api";
import { Await, Facts, Failure, Panel } from "../ui";
import { when } from "../words";
import { Outcome } from "./Episodes";
import { useRecords } from "./records";

type Viewer = ComponentType<ReplayProps>;

/** By task. Each is fetched when it is needed, since the replay brings the 3D scene with it. */
const VIEWERS: Record<string, () => Promise<Viewer>> = {
  hunt: async () => (await import("../../replay")).Replay,
  dialog: async () => (await import("./Conversation")).Conversation,
  rating: async () => (await import("../../tasks/rating/Ratings")).Ratings,
};

interface LogProps {
  /** The episode's address in the API. */
  path: string;
  episode: EpisodeRow;
  facts: Record<string, ComponentChildren>;
}

export function Log({ path, episode, facts }: LogProps) {
  const { records, problem } = useRecords(path);
  const [viewer, setViewer] = useState<{ View?: Viewer }>();
  useEffect(() => {
    Promise.resolve(VIEWERS[episode.task]?.()).then(
      (View) => setViewer(View ? { View } : {}),
      () => setViewer({}),
    );
  }, [episode.task]);
  const last = records.at(-1);
  const ended = last?.type === "ended" ? (last.data as { outcome: string; detail?: string }) : undefined;
  const own = episode.task !== "hunt" && {
    System: episode.system && `${episode.system} ${episode.system_version}`,
    Outcome: <Outcome outcome={ended?.outcome ?? episode.outcome} />,
  };
  return (
    <>
      <Facts
        facts={{
          Started: when(episode.created_at),
          ...facts,
          ...own,
          "Why it ended": ended?.detail,
        }}
      />
      <Failure problem={problem} />
      {!viewer || !last ? (
        <Loading />
      ) : viewer.View ? (
        <viewer.View records={records} follow={episode.outcome === null} />
      ) : (
        <Notice problem>This episode cannot be shown. Reloading the page may help.</Notice>
      )}
    </>
  );
}

export function EpisodePage({ study, id }: { study: StudyDetails; id: string }) {
  const path = `studies/${study.id}/episodes/${id}`;
  const facts = ({ participation, study_version }: EpisodeRow) => ({
    Participant: participation && (
      <a href={`studies/${study.id}/participants/${participation}`}>{participation}</a>
    ),
    "Study version": study_version,
  });
  return (
    <Panel title={`Episode ${id}`} aside={<a href={`studies/${study.id}/episodes`}>All episodes</a>}>
      <Await loaded={useLoad<EpisodeRow>(path)}>
        {(episode) => <Log path={path} episode={episode} facts={facts(episode)} />}
      </Await>
    </Panel>
  );
}
