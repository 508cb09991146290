import { useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import type { Decision, Verdict } from "../../protocol/generated/payments";
import { api, useAction } from "../api";
import { Choice, Failure, Field, Form } from "../ui";
import { when } from "../words";

export const VERDICTS: Record<Verdict, string> = {
  approved: "Approved",
  rejected: "Rejected",
  excluded: "Excluded",
};

const CHOICES: Record<Verdict, string> = {
  approved: "Approve: paid, whatever the rules say",
  rejected: "Reject: not paid, and not in the results",
  excluded: "Exclude: paid as usual, but not in the results",
};

interface Props {
  study: string;
  /** The id of a participation or a giver. */
  person: string;
  decision: Decision | null | undefined;
  onChanged: () => void;
}

/** Shows the decision about one person, and records another or takes it back. */
export function DecisionForm({ study, person, decision, onChanged }: Props) {
  const [verdict, setVerdict] = useState<Verdict>("approved");
  const clearing = useAction();
  const path = `studies/${study}/decisions/${person}`;
  if (decision)
    return (
      <>
        <Notice>
          {VERDICTS[decision.decision]} {decision.decided_by ? `by ${decision.decided_by}` : "by command"} on{" "}
          {when(decision.created_at)}: <q dir="auto">{decision.reason}</q>
        </Notice>
        <div>
          <Button
            busy={clearing.busy}
            onClick={() => clearing.run(() => api("DELETE", path).then(onChanged))}
          >
            Take the decision back
          </Button>
        </div>
        <Failure problem={clearing.problem} />
      </>
    );
  return (
    <Form
      submit="Record the decision"
      onSubmit={(value) => api("PUT", path, { decision: verdict, reason: value("reason") }).then(onChanged)}
    >
      <div class="columns">
        <Choice label="Decision" options={CHOICES} value={verdict} onChange={setVerdict} />
        <Field label="Reason" help="The report and the export quote it, so name nobody.">
          {(control) => <input {...control} name="reason" dir="auto" maxLength={500} required />}
        </Field>
      </div>
    </Form>
  );
}
