/** The tab that recruits and pays through Prolific's API. */

import { useState } from "preact/hooks";
import { Button, Notice } from "../../design";
import type { StudyDetails } from "../../protocol/console";
import type { ProlificListing, ProlificState, UnconfirmedPayment } from "../../protocol/generated/prolific";
import { api, useAction, useLoad } from "../api";
import { Await, Choice, Facts, Failure, Panel, Table, usePages } from "../ui";
import { count, when } from "../words";
import { Draft, Token } from "./Setup";
import { Spending } from "./Spending";

const GROUPS = { players: "Players", givers: "Givers" };
const PAYMENTS = { approve: "Approve submissions…", bonus: "Pay bonuses…", waiting: "Pay for waiting…" };
const PUBLISHING: Record<string, string> = { UNPUBLISHED: "Publish…", PAUSED: "Resume…" };
const REFRESH_SECONDS = 30;

type Group = keyof typeof GROUPS;

/** The groups that a study recruits on Prolific. */
export function prolificGroups({ file }: StudyDetails): Group[] {
  const terms = { players: file.recruitment, givers: file.givers?.recruitment };
  return (Object.keys(GROUPS) as Group[]).filter((group) => terms[group]?.platform === "prolific");
}

const plain = (code: string) =>
  code.charAt(0).toUpperCase() + code.slice(1).toLowerCase().replaceAll("_", " ");

function Submissions({ listing }: { listing: ProlificListing }) {
  const { query, pager } = usePages({}, ["Previous", "Next"]);
  const page = new URLSearchParams(query);
  const offset = Number(page.get("offset"));
  return (
    <Panel title="Submissions">
      <Facts
        facts={Object.fromEntries(Object.entries(listing.counts).map(([name, n]) => [plain(name), n]))}
      />
      <Table
        label="Submissions"
        rows={listing.submissions.slice(offset, offset + Number(page.get("limit")))}
        empty="Nobody has begun yet."
        columns={[
          { label: "Prolific id", cell: (row) => row.participant },
          { label: "Status", cell: (row) => plain(row.status) },
          { label: "Code entered", cell: (row) => plain(row.exit ?? "none of ours") },
          { label: "Bonus paid", cell: (row) => row.bonus, numeric: true },
        ]}
      />
      {pager(listing.submissions.length)}
    </Panel>
  );
}

function Unconfirmed(props: { payment: UnconfirmedPayment; path: string; onChanged: () => void }) {
  const { payment, path, onChanged } = props;
  const action = useAction();
  const settle = (paid: boolean) =>
    action.run(() => api("POST", path, { id: payment.id, paid }).then(onChanged));
  return (
    <>
      <Notice problem>
        Prolific has not confirmed {payment.amount} in bonuses for {count(payment.people, "submission")}, sent
        on {when(payment.sent_at)}. They count as paid. Please look in your Prolific account.
      </Notice>
      <div class="row">
        <Button busy={action.busy} onClick={() => settle(true)}>
          They were paid
        </Button>
        <Button busy={action.busy} onClick={() => settle(false)}>
          They were not paid
        </Button>
      </div>
      <Failure problem={action.problem} />
    </>
  );
}

function Listing({ study, group }: { study: string; group: Group }) {
  const at = (route = "") => `studies/${study}/prolific${route}?givers=${group === "givers"}`;
  const loaded = useLoad<ProlificState>(at(), REFRESH_SECONDS);
  const pausing = useAction();
  const onChanged = loaded.reload;

  function content({ enabled, has_token, listing, unconfirmed }: ProlificState) {
    if (!enabled)
      return <p class="empty">Prolific's API is off. The operator turns it on with GIVE_PROLIFIC_URL.</p>;
    if (!has_token) return null;
    const draft = <Draft key={listing?.id} path={at("/draft")} listing={listing} onChanged={onChanged} />;
    if (!listing) return draft;
    const publish = PUBLISHING[listing.status];
    const published = listing.status !== "UNPUBLISHED";
    const pause = () => pausing.run(() => api("POST", at("/pause")).then(onChanged));
    return (
      <>
        <Panel
          title="On Prolific"
          help="A button that spends money shows the sum and asks first."
          aside={
            listing.status === "ACTIVE" && (
              <Button busy={pausing.busy} onClick={pause}>
                Pause
              </Button>
            )
          }
        >
          <Facts
            facts={{
              Status: plain(listing.status),
              Places: listing.places.toLocaleString(),
              Reward: `${listing.reward} ${listing.currency}`,
              Minutes: listing.minutes,
              "Study id": listing.id,
            }}
          />
          <Failure problem={pausing.problem} />
          {unconfirmed && <Unconfirmed payment={unconfirmed} path={at("/settle")} onChanged={onChanged} />}
          <Spending
            actions={{ ...(publish ? { publish } : {}), ...(published ? PAYMENTS : {}) }}
            path={at("/spend")}
            onChanged={onChanged}
          />
        </Panel>
        {published ? <Submissions listing={listing} /> : draft}
      </>
    );
  }
  return (
    <>
      <Await loaded={loaded}>{content}</Await>
      {(loaded.data?.enabled || loaded.problem) && (
        <Token path={at("/token")} stored={loaded.data?.has_token ?? true} onChanged={onChanged} />
      )}
    </>
  );
}

export function Prolific({ study }: { study: StudyDetails }) {
  const groups = prolificGroups(study);
  const [group, setGroup] = useState(groups[0]);
  if (!group) return <p class="empty">This study does not recruit on Prolific.</p>;
  return (
    <>
      {groups.length > 1 && <Choice label="People" options={GROUPS} value={group} onChange={setGroup} />}
      <Listing key={group} study={study.id} group={group} />
    </>
  );
}
