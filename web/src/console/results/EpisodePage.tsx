import type { ComponentChildren } from "preact";
import { useCallback } from "preact/hooks";
import { Loading, Notice } from "../../design";
import type { EpisodeRow, StudyDetails } from "../../protocol/console";
import type { Started } from "../../protocol/episode";
import type { Occupant } from "../../protocol/generated/episode";
import type { Transcript } from "../../protocol/generated/task_runs";
import { useViewer } from "../../replay/viewers";
import { Exchanges } from "../../transcripts/Exchanges";
import { api, useLoad } from "../api";
import { Await, Facts, Failure, Panel } from "../ui";
import { when } from "../words";
import { Outcome } from "./Episodes";
import { useRecords } from "./records";

interface LogProps {
  /** The episode's address in the API. */
  path: string;
  episode: EpisodeRow;
  facts: Record<string, ComponentChildren>;
}

function Holder({ study, occupant }: { study: string | null | undefined; occupant: Occupant }) {
  const { kind, participation, system } = occupant;
  if (study && participation)
    return <a href={`studies/${study}/participants/${participation}`}>{participation}</a>;
  return <>{system ? `${kind === "simulated" ? "simulated " : ""}${system.name} ${system.version}` : kind}</>;
}

export function Log({ path, episode, facts }: LogProps) {
  const { records, problem } = useRecords(path);
  const viewer = useViewer(episode.task);
  const load = useCallback((query: string) => api<Transcript>("GET", `${path}/transcript?${query}`), [path]);
  const started = records[0]?.data as Started | undefined;
  const seats = Object.entries(started?.seats ?? {}).map(([seat, occupant]) => [
    `Seat ${seat}`,
    <Holder key={seat} study={started?.study} occupant={occupant} />,
  ]);
  const View = typeof viewer === "object" && (viewer.InConsole ?? viewer.View);
  const last = records.at(-1);
  const ended = last?.type === "ended" ? (last.data as { outcome: string; detail?: string }) : undefined;
  const own = !(typeof viewer === "object" && viewer.showsFacts) &&
    viewer !== "loading" && {
      System: seats.length ? null : episode.system && `${episode.system} ${episode.system_version}`,
      Outcome: <Outcome outcome={ended?.outcome ?? episode.outcome} />,
    };
  return (
    <>
      <Facts
        facts={{
          Started: when(episode.created_at),
          ...facts,
          ...(seats.length ? { Participant: null, ...Object.fromEntries(seats) } : {}),
          ...own,
          "Why it ended": ended?.detail,
        }}
      />
      <Failure problem={problem} />
      {viewer === "loading" || !last ? (
        <Loading />
      ) : View ? (
        <View records={records} follow={episode.outcome === null} />
      ) : viewer === "none" ? (
        <Exchanges load={load} />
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
