/** From a draft to a closed study: the links, and the steps between. */

import { useState } from "preact/hooks";
import { Button, Confirm, Notice } from "../../design";
import type { StudyDetails, SystemOption } from "../../protocol/console";
import { systemNames } from "../../protocol/console";
import type { Status } from "../../protocol/generated/study";
import { absolute, api, useAction } from "../api";
import { storedDraft } from "../editor/draft";
import { studyParts } from "../editor/tasks";
import { Copyable, Failure, Panel, Table } from "../ui";
import { FLAGS } from "../words";
import { Codes } from "./Codes";
import { Presence } from "./Connections";
import { Preview } from "./Preview";
import { Rehearse } from "./Rehearse";

interface Props {
  study: StudyDetails;
  systems: SystemOption[] | undefined;
  onChange: (study: StudyDetails) => void;
}

const MEANINGS: Record<Status, string> = {
  draft: "Nobody can take part yet. Launching freezes the analysis plan and each system's version.",
  piloting:
    "Only the pilot's link lets people in. Launching freezes the analysis plan and each system's version.",
  open: "People can take part. A change to the design makes a new version for newcomers.",
  paused: "Newcomers are turned away for now. Those who have been assigned can finish.",
  closed: "The study is over. Those who had been assigned can still finish.",
};

export function Run({ study, systems, onChange }: Props) {
  const action = useAction();
  const [asking, setAsking] = useState<{ status: Status; of: StudyDetails }>();
  const names = systemNames(study.file);
  const find = (name: string) => systems?.find((system) => system.name === name);
  const { humanSystem, RunPanel } = studyParts(study.task);
  const people = humanSystem?.(study.file);
  const missing = systems ? names.filter((name) => name !== people && !find(name)?.usable) : [];

  /** Letting people in needs the version that was seen. Stopping them works on any. */
  function change(status: Status, seen = study) {
    const version = status === "open" || status === "piloting" ? seen.version : null;
    action.run(() =>
      api<StudyDetails>("PUT", `studies/${study.id}/status`, { status, version }).then(onChange),
    );
  }
  const offer = (status: Status, label: string, final = false) =>
    study.next_statuses.includes(status) && (
      <Button
        kind={status === "open" ? "primary" : "plain"}
        busy={action.busy}
        onClick={() => (final ? setAsking({ status, of: study }) : change(status))}
      >
        {label}
      </Button>
    );
  function answer(confirmed: boolean) {
    if (confirmed && asking) change(asking.status, asking.of);
    setAsking(undefined);
  }

  return (
    <>
      {storedDraft(study.id) && (
        <Notice problem>
          The <a href={`studies/${study.id}/design`}>design</a> has changes that are not saved. These links
          lead to the saved version.
        </Notice>
      )}
      <Failure problem={action.problem} />
      {study.status !== "closed" && (
        <Panel
          title="Try it first"
          help="A preview is for you, and works with no system connected. A pilot is the real thing for a few people. Neither counts in the results."
          aside={offer("piloting", "Start a pilot") || offer("draft", "End the pilot")}
        >
          <Preview study={study} />
          {study.status !== "draft" && <Copyable label="Pilot link" text={absolute(study.links.pilot)} />}
        </Panel>
      )}
      {study.status !== "closed" && <Rehearse key={study.version} id={study.id} />}
      <Panel
        title={study.launched_at ? "Recruit" : "Launch"}
        help={MEANINGS[study.status]}
        aside={
          <span class="row">
            {study.launched_at ? offer("open", "Resume") : offer("open", "Launch…", true)}
            {offer("paused", "Pause")}
            {offer("closed", "Close…", true)}
          </span>
        }
      >
        <Copyable label="Participants' link" text={absolute(study.links.live)} />
        <Table
          label="Systems"
          rows={names}
          columns={[
            { label: "System", cell: (name) => name },
            {
              label: "Now",
              cell: (name) =>
                name === people ? "People: see below" : systems && <Presence system={find(name)} />,
            },
            { label: "Connected version", cell: (name) => find(name)?.versions.join(", ") || "–" },
            { label: "Pinned version", cell: (name) => study.pins[name] ?? "–" },
          ]}
        />
      </Panel>
      <Panel
        title="Completion codes"
        help="Each way out has its own code. Enter them at your recruitment platform."
      >
        <Codes label="Completion codes" codes={study.codes} />
      </Panel>
      {RunPanel && <RunPanel study={study} />}
      {asking?.status === "open" && (
        <Confirm question="Launch the study?" yes="Launch" no="Not yet" onAnswer={answer}>
          <Frozen study={asking.of} missing={missing} />
        </Confirm>
      )}
      {asking?.status === "closed" && (
        <Confirm question="Close the study for good?" yes="Close" no="Keep it" onAnswer={answer}>
          A closed study cannot be reopened or changed. To stop only for a while, pause it.
        </Confirm>
      )}
    </>
  );
}

function Frozen({ study, missing }: { study: StudyDetails; missing: string[] }) {
  const { analysis, assignment, task } = study.file;
  const primary =
    study.measures.find((measure) => measure.id === analysis.primary_measure) ?? study.measures[0];
  const implied =
    studyParts(task).sampleSize ??
    (assignment.quota ? "what the quotas need" : "none, so every report is an interim look");
  const lines = [
    "These can no longer be changed:",
    `• Primary measure: ${primary?.label ?? "none"}`,
    `• Sample size: ${analysis.sample_size ?? implied}`,
    `• Excluded: ${analysis.exclude.map((flag) => FLAGS[flag] ?? flag).join(", ") || "nobody"}`,
    ...(systemNames(study.file).length && assignment.pin_versions ? ["• Each system's version"] : []),
    ...(missing.length ? [`\nNot connected: ${missing.join(", ")}. Participants may have to wait.`] : []),
  ];
  return <span class="prose">{lines.join("\n")}</span>;
}
