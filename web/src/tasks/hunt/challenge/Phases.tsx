/** From development, through the evaluation study, to the release. */

import { useState } from "preact/hooks";
import { api, useAction } from "../../../console/api";
import { Ask } from "../../../console/challenges/parts";
import { StatusBadge } from "../../../console/studies/StatusBadge";
import { Badge, Facts, Failure, Field, Panel } from "../../../console/ui";
import { Notice } from "../../../design";
import type { Challenge } from "../../../protocol/generated/challenge";
import { RankingPanel } from "./parts";

export function Phases({ challenge, onChange }: { challenge: Challenge; onChange: () => void }) {
  const action = useAction();
  const [study, setStudy] = useState(challenge.id);
  const { phase, study_status: status, private_worlds: worlds } = challenge;
  const path = `challenges/${challenge.id}`;
  const post = (step: string, body?: object) => () =>
    action.run(() => api("POST", `${path}/${step}`, body).then(onChange));
  const systems = challenge.teams.flatMap((team) => team.systems).filter((system) => !system.revoked);
  const names = (qualified: boolean) =>
    systems.filter((system) => (system.admitted !== null) === qualified).map((system) => system.name);
  const list = (items: string[]) => items.join(", ") || "None";
  const stage = (index: number) => {
    const now = ["development", "evaluation", "released"].indexOf(phase);
    return index <= now && (index < now ? <Badge>Over</Badge> : <Badge tone="good">Now</Badge>);
  };
  return (
    <>
      <Failure problem={action.problem} />
      <Panel
        title="1. Development"
        help="Teams connect their systems, practise in the public worlds, and qualify."
        aside={stage(0)}
      >
        <Facts
          facts={{
            "Public worlds": list(challenge.public_worlds),
            Qualified: list(names(true)),
            "Not qualified": list(names(false)),
          }}
        />
      </Panel>
      <Panel
        title="2. Evaluation"
        help="One study compares the qualified systems in the private worlds. You design, launch and close it like any other. Teams see neither its games nor its results."
        aside={stage(1)}
      >
        <Facts
          facts={{
            "Private worlds": list(worlds),
            Study: challenge.study && <a href={`studies/${challenge.study}`}>{challenge.study}</a>,
            Status: status && <StatusBadge status={status} />,
          }}
        />
        {phase === "development" && (!worlds.length || !names(true).length) && (
          <Notice>
            {!worlds.length && (
              <p>
                First <a href={`${path}/rules`}>add a private world</a>.
              </p>
            )}
            {!names(true).length && <p>No system has qualified yet.</p>}
          </Notice>
        )}
        {phase === "development" && (
          <div class="row inline-form">
            <Field label="The study's id">
              {(control) => (
                <input {...control} value={study} onInput={(event) => setStudy(event.currentTarget.value)} />
              )}
            </Field>
            <Ask
              primary
              verb="Begin"
              what="the evaluation"
              disabled={!worlds.length || !names(true).length}
              onYes={post("evaluation", { study })}
            >
              This makes a draft study of {list(names(true))}. The rules are then fixed, and no system can
              qualify any more. Deleting the draft resumes the development.
            </Ask>
          </div>
        )}
      </Panel>
      <Panel
        title="3. Release"
        help="Once the study is closed, you see the ranking here first. The release shows each team the ranking, its own games and the private worlds."
        aside={stage(2)}
      >
        {phase === "evaluation" && (
          <div>
            <Ask
              primary
              verb="Release"
              what="the results"
              disabled={status !== "closed"}
              onYes={post("release")}
            >
              Every team sees the ranking at once. This cannot be undone.
            </Ask>
          </div>
        )}
      </Panel>
      {status === "closed" && <RankingPanel path={`${path}/ranking`} />}
    </>
  );
}
