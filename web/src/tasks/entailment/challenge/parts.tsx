/** What the organiser's pages of an entailment challenge and the team's share. */

import "./entailment.css";
import { useState } from "preact/hooks";
import { ApiError } from "../../../console/api";
import { Badge, type Column, Field, Panel } from "../../../console/ui";
import { count, when } from "../../../console/words";
import {
  MAX_FILE_BYTES,
  type Submission,
  type SubmissionRules,
  type TestSet,
} from "../../../protocol/generated/submissions";

export const JUSTIFICATIONS = { none: "None", automatic: "Automatic", manual: "Not automatic" };

/** With its time zone, since teams live in several. */
export const exactly = (unix: number) =>
  new Date(unix * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });

export const size = ({ pairs, ways }: TestSet) =>
  `${count(pairs, "pair")}, with a ${ways === 2 ? "two" : "three"}-way key`;

/** A chosen file as the API takes it, byte for byte. */
export async function packed(file: File) {
  if (file.size > MAX_FILE_BYTES) {
    const reason = `${file.name} is larger than the limit of ${MAX_FILE_BYTES / 1e6} MB.`;
    throw new ApiError({ code: "too_large", reason });
  }
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () =>
      reject(new ApiError({ code: "unreadable", reason: `${file.name} has changed. Choose it again.` }));
    reader.readAsDataURL(file.slice());
  });
  return { name: file.name, content: url.split(",")[1] ?? "" };
}

export function VerdictBadge({ verdict }: Pick<Submission, "verdict">) {
  if (verdict === "withdrawn") return <Badge>Withdrawn</Badge>;
  return verdict === "accepted" ? <Badge tone="good">SUCCESS</Badge> : <Badge tone="bad">REJECTED</Badge>;
}

export const RECEIVED: Column<Submission> = {
  label: "Received",
  cell: (row) => <span class="unbroken">{when(row.received_at)}</span>,
};

function localTime(unix: number) {
  const date = new Date(unix * 1000);
  return new Date(date.getTime() - 60_000 * date.getTimezoneOffset()).toISOString().slice(0, 16);
}

interface DeadlineProps {
  rules: SubmissionRules;
  onChange: (rules: SubmissionRules) => void;
}

export function Deadline({ rules, onChange }: DeadlineProps) {
  const [start] = useState(rules);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return (
    <Panel title="Submissions" help="The deadline is firm: a run that arrives after it is rejected.">
      <div class="columns">
        <Field label="Deadline" help={`In your time zone, ${zone}. Teams see it in theirs.`}>
          {(control) => (
            <input
              {...control}
              type="datetime-local"
              defaultValue={start.deadline ? localTime(start.deadline) : ""}
              required
              onInput={({ currentTarget: { value } }) =>
                onChange({ ...rules, deadline: new Date(value).getTime() / 1000 })
              }
            />
          )}
        </Field>
        <Field label="Runs for each team" help="Rejected and withdrawn runs do not count.">
          {(control) => (
            <input
              {...control}
              {...{ type: "number", min: 1, max: 10, required: true, defaultValue: start.runs_per_team }}
              onInput={(event) => onChange({ ...rules, runs_per_team: event.currentTarget.valueAsNumber })}
            />
          )}
        </Field>
      </div>
    </Panel>
  );
}
