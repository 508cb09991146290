/** The organiser's pages: the test set, the runs that have come in, and the results. */

import { api, useAction, useLoad } from "../../../console/api";
import { Ask, NAME_PATTERN } from "../../../console/challenges/parts";
import { StatusBadge } from "../../../console/studies/StatusBadge";
import { Await, Facts, Failure, Field, Form, Panel, Table } from "../../../console/ui";
import { Button, Notice } from "../../../design";
import type { Challenge } from "../../../protocol/generated/challenge";
import type { Submission } from "../../../protocol/generated/submissions";
import { LeaderboardPanels } from "./Leaderboard";
import { exactly, JUSTIFICATIONS, packed, RECEIVED, size } from "./parts";

interface Props {
  challenge: Challenge;
  onChange: () => void;
}

const LABELS: Record<string, string> = {
  YES: "Entailed",
  NO: "Contradicted",
  UNKNOWN: "Unknown",
  NOT_ENTAILED: "Not entailed",
};

export function TestSetPanel({ challenge: { id, phase, study, test_set: testSet }, onChange }: Props) {
  const action = useAction();
  async function upload(form: HTMLFormElement) {
    const data = new FormData(form);
    const [pairs, key] = [data.get("pairs"), data.get("key")] as [File, File];
    await api("PUT", `challenges/${id}/test-set`, {
      pairs: await packed(pairs),
      key: key.name ? await packed(key) : null,
      ways: Number(data.get("ways")) || null,
    });
    form.reset();
    onChange();
  }
  const labels = Object.entries(testSet?.labels ?? {}).map(([label, pairs]) => [LABELS[label], pairs]);
  return (
    <Panel
      title="Test set"
      help="Teams can download the pairs, without their labels, as soon as you upload them. Once a run is accepted, you can correct the key but not the pairs."
    >
      {testSet && <Facts facts={{ Uploaded: size(testSet), ...Object.fromEntries(labels) }} />}
      {testSet?.notices.map((notice) => (
        <Notice key={notice}>{notice}</Notice>
      ))}
      {phase !== "released" && !study && (
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            const form = event.currentTarget;
            action.run(() => upload(form));
          }}
        >
          <div class="columns">
            <Field label="Pairs" help="An RTE pair file, or GLUE-style TSV.">
              {(control) => <input {...control} type="file" name="pairs" required />}
            </Field>
            <Field label="Key" help="Leave it out if the pairs have their labels.">
              {(control) => <input {...control} type="file" name="key" />}
            </Field>
          </div>
          <Field label="What NO means in the key">
            {(control) => (
              <select {...control} name="ways">
                <option value="">Tell from the labels</option>
                <option value="3">Contradicted: the key is three-way</option>
                <option value="2">Not entailed: the key is two-way</option>
              </select>
            )}
          </Field>
          <div>
            <Button type="submit" kind={testSet ? "plain" : "primary"} busy={action.busy}>
              {testSet ? "Replace the test set" : "Upload the test set"}
            </Button>
          </div>
          <Failure problem={action.problem} />
        </form>
      )}
    </Panel>
  );
}

export function Submissions({ challenge: { id, teams, rules } }: { challenge: Challenge }) {
  const receipt = (row: Submission) =>
    `teams/${teams.find((team) => team.name === row.team)?.id}/receipts/${row.id}`;
  return (
    <Panel
      title="Accepted runs"
      help={`The deadline is ${exactly(rules.submissions?.deadline ?? 0)}. A team's own page has its rejected runs too.`}
    >
      <Await loaded={useLoad<Submission[]>(`challenges/${id}/submissions`, 5)}>
        {(rows) => (
          <Table
            label="Accepted runs"
            rows={rows}
            empty="No run has been accepted yet."
            columns={[
              { label: "Run", cell: (row) => <a href={receipt(row)}>{row.tag}</a> },
              { label: "Team", cell: (row) => row.team },
              { label: "Organisation", cell: (row) => row.organisation },
              { label: "Contact", cell: (row) => row.contact },
              { label: "Justifications", cell: (row) => JUSTIFICATIONS[row.justifications] },
              RECEIVED,
            ]}
          />
        )}
      </Await>
    </Panel>
  );
}

export function Release({ challenge, onChange }: Props) {
  const action = useAction();
  const { id, phase, test_set: testSet } = challenge;
  const release = () => action.run(() => api("POST", `challenges/${id}/release`).then(onChange));
  const state = {
    open: "Only you see the scores. You can release them after the deadline.",
    closed: "Only you see the scores. The release shows every team the leaderboard and the key.",
    released: "Every team sees the leaderboard and the key.",
  };
  return (
    <>
      <Panel
        title="Release"
        help={state[phase as keyof typeof state]}
        aside={
          phase !== "released" && (
            <Ask primary verb="Release" what="the leaderboard" disabled={phase === "open"} onYes={release}>
              Every team sees the leaderboard and the key at once. This cannot be undone.
            </Ask>
          )
        }
      >
        <Failure problem={action.problem} />
      </Panel>
      {testSet && <LeaderboardPanels key={phase} path={`challenges/${id}/leaderboard`} />}
    </>
  );
}

export function RatingStudy({ challenge, onChange }: Props) {
  const { id, phase, study, study_status: status } = challenge;
  const pairs = Math.min(100, challenge.test_set?.pairs ?? 100);
  const make = (value: (name: string) => string) =>
    api("POST", `challenges/${id}/evaluation`, { study: value("study"), pairs: Number(value("pairs")) }).then(
      onChange,
    );
  return (
    <Panel
      title="Rating the justifications"
      help="People rate each run's justifications of the same pairs, for understandability and correctness. They see no run tag, team or key. The study's report compares the runs by their tags."
    >
      {study && status ? (
        <>
          <Facts
            facts={{
              Study: <a href={`studies/${study}`}>{study}</a>,
              Status: <StatusBadge status={status} />,
            }}
          />
          {status === "draft" && (
            <p>Open the study to check its consent text and recruitment, and launch it.</p>
          )}
        </>
      ) : phase === "open" ? (
        <p class="empty">You can make the study after the deadline.</p>
      ) : (
        <Form submit="Make the rating study" onSubmit={make}>
          <div class="columns">
            <Field label="The study's id" help="Raters see it in their link.">
              {(control) => (
                <input
                  {...control}
                  {...{ name: "study", pattern: NAME_PATTERN, required: true }}
                  defaultValue={`${id.slice(0, 40)}-ratings`}
                />
              )}
            </Field>
            <Field label="Pairs to draw" help="They are drawn at random.">
              {(control) => (
                <input {...control} type="number" name="pairs" min={1} defaultValue={pairs} required />
              )}
            </Field>
          </div>
        </Form>
      )}
    </Panel>
  );
}
