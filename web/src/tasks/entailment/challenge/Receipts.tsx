/** A team's submissions, and the receipt of each. */

import type { ComponentChildren } from "preact";
import { api, useAction, useLoad } from "../../../console/api";
import { Ask } from "../../../console/challenges/parts";
import { Await, Failure, Panel, Table } from "../../../console/ui";
import { Notice } from "../../../design";
import type { Team } from "../../../protocol/generated/challenge";
import type { Receipt, Submission } from "../../../protocol/generated/submissions";
import { RECEIVED, VerdictBadge } from "./parts";

const MAIL = {
  off: "It is kept here, and is not mailed.",
  waiting: "It is kept here, and a copy is waiting to be mailed.",
  sent: "It is kept here, and a copy has been mailed.",
  failed: "It is kept here. A copy could not be mailed.",
};

export function ReceiptPanel({ receipt, children }: { receipt: Receipt; children?: ComponentChildren }) {
  const { verdict, mail } = receipt.submission;
  return (
    <Panel title="Receipt" help={MAIL[mail]} aside={<VerdictBadge verdict={verdict} />}>
      {verdict === "withdrawn" && <Notice>This run has since been withdrawn, and is not scored.</Notice>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be focusable */}
      <pre class="box receipt" tabIndex={0}>
        {receipt.text}
      </pre>
      {children}
    </Panel>
  );
}

export function ReceiptPage({ team, id }: { team: Team; id: string }) {
  const path = `teams/${team.id}/submissions/${id}`;
  const loaded = useLoad<Receipt>(path, 5);
  const action = useAction();
  const withdraw = () => action.run(() => api("DELETE", path).then(loaded.reload));
  return (
    <Await loaded={loaded}>
      {(receipt) => (
        <ReceiptPanel receipt={receipt}>
          {receipt.submission.verdict === "accepted" && (
            <div class="row">
              <a class="button" href={`api/${path}/file`} download>
                Download the run
              </a>
              {team.challenge.phase === "open" && (
                <Ask verb="Withdraw" what={receipt.submission.tag} onYes={withdraw}>
                  It will not be scored, and you can submit another in its place. Its tag stays taken.
                </Ask>
              )}
            </div>
          )}
          <Failure problem={action.problem} />
        </ReceiptPanel>
      )}
    </Await>
  );
}

export function Receipts({ team }: { team: Team }) {
  const link = (row: Submission) => <a href={`teams/${team.id}/receipts/${row.id}`}>{row.tag || "No tag"}</a>;
  return (
    <Panel title="Receipts" help="Every submission has one, whether it was accepted or not.">
      <Await loaded={useLoad<Submission[]>(`teams/${team.id}/submissions`, 5)}>
        {(rows) => (
          <Table
            label="Receipts"
            rows={rows}
            empty="Your team has submitted nothing yet."
            columns={[
              { label: "Run", cell: link },
              { label: "Verdict", cell: (row) => <VerdictBadge verdict={row.verdict} /> },
              RECEIVED,
              { label: "Sent by", cell: (row) => row.account },
              { label: "File", cell: (row) => row.file },
            ]}
          />
        )}
      </Await>
    </Panel>
  );
}
