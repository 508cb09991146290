/** A giver's pages outside a game. */

import { useState } from "preact/hooks";
import { Button, Confirm, Countdown, Heading, Loading, Message, Notice, Spinner } from "../design";
import { VERDICTS, type Verdict } from "../episode/outcomes";
import { Consent } from "../participant/pages/Consent";
import { Completion, EXITS } from "../participant/pages/Final";
import { WithdrawalLink } from "../participant/pages/Withdrawal";
import type { Outcome } from "../protocol/episode";
import type { Standing } from "../protocol/giver";
import { Briefing } from "./Briefing";
import type { Shift } from "./shift";

interface Props {
  shift: Shift;
  standing: Standing;
}

const COUNTS = "The game counts all the same.";
const ENDINGS: Record<Outcome, Verdict> = {
  ...VERDICTS,
  won: { icon: "trophy", title: "The player has the trophy", text: "Well guided." },
  lost: { icon: "warning", title: "The alarm went off", text: COUNTS, problem: true },
  cancelled: { icon: "info", title: "The player gave up", text: COUNTS },
  abandoned: { icon: "info", title: "The player left", text: "You did nothing wrong." },
  timed_out: { icon: "clock", title: "Time is up", text: COUNTS },
  system_failed: {
    icon: "warning",
    title: "The game ended without you",
    text: "You left it, or were silent or disconnected for too long.",
    problem: true,
  },
};

function Onward({ shift, standing: { recruited, games, games_each }, label }: Props & { label: string }) {
  const [asking, setAsking] = useState(false);
  const busy = shift.status !== "live";
  function finish(confirmed: boolean) {
    setAsking(false);
    if (confirmed) shift.choose({ type: "finish" });
  }
  return (
    <>
      {games_each !== null && (
        <p class="soft">
          {games ? `You have guided ${games} of ${games_each} games.` : `Games to guide: ${games_each}.`}
        </p>
      )}
      <div class="row">
        <Button kind="primary" busy={busy} onClick={() => shift.choose({ type: "ready" })}>
          {label}
        </Button>
        {recruited && games > 0 && (
          <Button busy={busy} onClick={() => setAsking(true)}>
            Finish now
          </Button>
        )}
      </div>
      {!recruited && games > 0 && <p class="soft">To stop, close this page.</p>}
      {asking && (
        <Confirm question="Finish now?" yes="Yes, finish" no="Go back" onAnswer={finish}>
          Your part in the study ends here, and you cannot start it again.
        </Confirm>
      )}
    </>
  );
}

function WaitingRoom({ shift, standing: { seconds_left } }: Props) {
  return (
    <Message icon="clock" title="Waiting for a player">
      <p>Please stay near. When a player arrives, a chime sounds and the game begins at once.</p>
      <p class="row">
        <Spinner />
        {seconds_left === null ? (
          "You are in the waiting room."
        ) : (
          <span>
            You will wait for{" "}
            <strong>
              <Countdown seconds={seconds_left} />
            </strong>{" "}
            at most.
          </span>
        )}
      </p>
      <Button busy={shift.status !== "live"} onClick={() => shift.choose({ type: "rest" })}>
        Take a break
      </Button>
    </Message>
  );
}

function Farewell({ standing: { exit, code, redirect, withdrawal, last_outcome } }: Props) {
  const way = exit ?? "completed";
  const { text, ...verdict } = {
    ...EXITS[way],
    ...(way === "waited_too_long" && { title: "No player came" }),
    ...(way === "study_full" && { title: "This study has ended", text: "Thank you for your time." }),
    ...(way === "left" && { text: "Thank you for your time." }),
  };
  return (
    <Message {...verdict}>
      {last_outcome && <Notice>{`Your last game: ${ENDINGS[last_outcome].title.toLowerCase()}.`}</Notice>}
      <p>{text}</p>
      {code ? (
        <Completion code={code} exit={way} redirect={redirect} />
      ) : (
        <p class="soft">You can close this page.</p>
      )}
      <WithdrawalLink secret={withdrawal} />
    </Message>
  );
}

export function Lobby(props: Props) {
  const { shift, standing } = props;
  switch (standing.stage) {
    case "consent":
      return (
        <Consent
          page={{ text: standing.consent, withdrawal: standing.withdrawal }}
          participation={{
            reply: ({ agree = false }) => shift.choose({ type: "consent", agree }),
            busy: shift.status !== "live",
            failure: null,
          }}
        />
      );
    case "idle": {
      if (!standing.last_outcome) {
        return (
          <>
            <Heading>Guide a player to the trophy</Heading>
            <Briefing instructions={standing.instructions} />
            <Onward {...props} label="I am ready" />
          </>
        );
      }
      const { text, ...verdict } = ENDINGS[standing.last_outcome];
      return (
        <Message {...verdict}>
          <p>{text}</p>
          <Onward {...props} label="Guide the next player" />
        </Message>
      );
    }
    case "waiting":
      return <WaitingRoom {...props} />;
    case "game":
      return <Loading label="A player is on the way…" />;
    case "final":
      return <Farewell {...props} />;
  }
}
