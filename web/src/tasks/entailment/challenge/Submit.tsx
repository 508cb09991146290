/** A team's submission page. */

import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, api, useAction, useLoad } from "../../../console/api";
import { navigate } from "../../../console/router";
import { Await, Facts, Failure, Field, Panel } from "../../../console/ui";
import { Button, Notice, Paragraphs } from "../../../design";
import type { Team } from "../../../protocol/generated/challenge";
import type { Receipt, Submission } from "../../../protocol/generated/submissions";
import { exactly, packed, size } from "./parts";
import { ReceiptPanel } from "./Receipts";

export function Submit({ team }: { team: Team }) {
  const loaded = useLoad<Submission[]>(`teams/${team.id}/submissions`);
  const accepted = loaded.data?.filter((each) => each.verdict === "accepted").length;
  const { submissions: rules, test_set: testSet } = team;
  return (
    <>
      <Panel title="The challenge">
        <Paragraphs text={team.description} />
        <Facts
          facts={{
            Deadline: rules && exactly(rules.deadline),
            "Test set": testSet ? size(testSet) : "Not published yet",
            "Your runs": rules && `${accepted ?? "…"} of at most ${rules.runs_per_team}`,
          }}
        />
        {testSet && (
          <div>
            <a class="button" href={`api/teams/${team.id}/pairs`} download>
              Download the pairs
            </a>
          </div>
        )}
      </Panel>
      {team.challenge.phase !== "open" && <Notice>The deadline has passed. No more runs are taken.</Notice>}
      {team.challenge.phase === "open" && testSet && (
        <Await loaded={loaded}>{([last]) => <SubmissionForm team={team} last={last} />}</Await>
      )}
    </>
  );
}

/** A rejection comes with an error's status, but is a receipt all the same. */
function rejection(error: unknown): Receipt {
  if (error instanceof ApiError && "submission" in error.problem) return error.problem as unknown as Receipt;
  throw error;
}

function SubmissionForm({ team, last }: { team: Team; last: Submission | undefined }) {
  const action = useAction();
  const [rejected, setRejected] = useState<Receipt>();
  const [tag, setTag] = useState<string>();
  const [stem, setStem] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const outcome = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (rejected) outcome.current?.focus();
  }, [rejected]);

  async function send(data: FormData) {
    setRejected(undefined);
    const made = data.get("justifications");
    const receipt = await api<Receipt>("POST", `teams/${team.id}/submissions`, {
      ...Object.fromEntries(["organisation", "contact", "tag", "description"].map((n) => [n, data.get(n)])),
      automatic_decisions: data.has("decisions"),
      automatic_justifications: made === "none" ? null : made === "automatic",
      file: await packed(data.get("file") as File),
    }).catch(rejection);
    if (!receipt.faults.length) return navigate(`teams/${team.id}/receipts/${receipt.submission.id}`);
    if (picker.current) picker.current.value = ""; // A browser will not read a file again once it is mended.
    setRejected(receipt);
  }
  const line = (name: string, start = "") => ({ name, defaultValue: start, maxLength: 254, required: true });
  return (
    <>
      <Panel title="Submit a run" help="A run is submitted only once you have a receipt that says SUCCESS.">
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            const data = new FormData(event.currentTarget);
            action.run(() => send(data));
          }}
        >
          <div class="columns">
            <Field label="Organisation" help="As it should appear in the results.">
              {(control) => <input {...control} {...line("organisation", last?.organisation)} />}
            </Field>
            <Field label="Contact's email address" help="Only your team and the organiser see it.">
              {(control) => <input {...control} {...line("contact", last?.contact)} type="email" />}
            </Field>
          </div>
          <div class="columns">
            <Field label="Run file" help="Try it first with: give rte check RUN --pairs FILE">
              {(control) => (
                <input
                  {...control}
                  {...{ ref: picker, type: "file", name: "file", required: true }}
                  onChange={(event) => setStem(event.currentTarget.files?.[0]?.name.split(".")[0] ?? "")}
                />
              )}
            </Field>
            <Field label="Run tag" help="Up to 12 letters and digits. Begin with your group's name.">
              {(control) => (
                <input
                  {...control}
                  {...{ name: "tag", value: tag ?? stem, pattern: "[A-Za-z0-9]{1,12}", required: true }}
                  onInput={(event) => setTag(event.currentTarget.value)}
                />
              )}
            </Field>
          </div>
          <Field label="Description" help="How the system works. The leaderboard shows this.">
            {(control) => <textarea {...control} name="description" rows={3} maxLength={4000} required />}
          </Field>
          <Field label="Justifications">
            {(control) => (
              <select {...control} name="justifications">
                <option value="none">The run has none</option>
                <option value="automatic">They were made completely automatically</option>
                <option value="manual">People wrote or edited them</option>
              </select>
            )}
          </Field>
          <label class="tick">
            <input type="checkbox" name="decisions" required />
            The decisions were made completely automatically
          </label>
          <div>
            <Button type="submit" kind="primary" busy={action.busy}>
              Submit the run
            </Button>
          </div>
          <Failure problem={action.problem} />
        </form>
      </Panel>
      {rejected && (
        <div ref={outcome} tabIndex={-1}>
          <ReceiptPanel receipt={rejected} />
        </div>
      )}
    </>
  );
}
