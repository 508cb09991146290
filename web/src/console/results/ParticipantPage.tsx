import { useState } from "preact/hooks";
import { Button, Confirm } from "../../design";
import type { Episodes, GivenAnswer, StudyDetails } from "../../protocol/console";
import type { Decision } from "../../protocol/generated/payments";
import { api, useAction, useLoad } from "../api";
import { navigate } from "../router";
import { Await, Failure, Panel, Table } from "../ui";
import { DecisionForm } from "./Decision";
import { EpisodeTable } from "./Episodes";

export function ParticipantPage({ study, id }: { study: StudyDetails; id: string }) {
  const list = `studies/${study.id}/participants`;
  const answers = useLoad<GivenAnswer[]>(`${list}/${id}/answers`);
  const played = useLoad<Episodes>(`studies/${study.id}/episodes?participation=${id}`);
  const decisions = useLoad<Record<string, Decision>>(`studies/${study.id}/decisions`);
  const [asking, setAsking] = useState(false);
  const erasing = useAction();
  const about = ({ episode }: GivenAnswer) =>
    played.data?.episodes.find((each) => each.id === episode)?.system;

  function answer(confirmed: boolean) {
    setAsking(false);
    if (confirmed) erasing.run(() => api("DELETE", `${list}/${id}`).then(() => navigate(list, true)));
  }
  return (
    <Panel title={`Participant ${id}`} aside={<a href={list}>All participants</a>}>
      <h3>Episodes</h3>
      <Await loaded={played}>{({ episodes }) => <EpisodeTable study={study.id} rows={episodes} />}</Await>
      <h3>Answers</h3>
      <Await loaded={answers}>
        {(rows) => (
          <Table
            label="Answers"
            rows={rows}
            empty="No answers to questionnaires."
            columns={[
              { label: "Question", cell: (row) => row.question },
              {
                label: "Answer",
                cell: ({ value }) => (
                  <p class="utterance" dir="auto">
                    {[value].flat().join(", ")}
                  </p>
                ),
              },
              ...(rows.some(about) ? [{ label: "About", cell: about }] : []),
            ]}
          />
        )}
      </Await>
      <h3>Decision</h3>
      <Await loaded={decisions}>
        {(all) => (
          <DecisionForm study={study.id} person={id} decision={all[id]} onChanged={decisions.reload} />
        )}
      </Await>
      <h3>Erasure</h3>
      <div>
        <Button kind="danger" busy={erasing.busy} onClick={() => setAsking(true)}>
          Erase this participant
        </Button>
      </div>
      <Failure problem={erasing.problem} />
      {asking && (
        <Confirm question="Erase this participant?" yes="Erase" no="Keep" onAnswer={answer}>
          Their answers, episodes and recruitment id are deleted for good, and they leave the payment lists.
          The results still count that somebody was erased.
        </Confirm>
      )}
    </Panel>
  );
}
