/** A giver's pages outside a game. */

import { useState } from "preact/hooks";
import { Button, Confirm, Countdown, Heading, Message, Notice, Spinner } from "../../../design";
import { type Ending, VERDICTS, type Verdict } from "../../../episode/outcomes";
import { language, rich, t } from "../../../i18n";
import { Consent } from "../../../participant/pages/Consent";
import { Completion, EXITS } from "../../../participant/pages/Final";
import { WithdrawalLink } from "../../../participant/pages/Withdrawal";
import { Briefing } from "./Briefing";
import type { Standing } from "./protocol";
import type { Shift } from "./shift";

interface Props {
  shift: Shift;
  standing: Standing;
}

const COUNTS = t("The game counts all the same.");
const ENDINGS: Record<Ending, Verdict> = {
  ...VERDICTS,
  won: { icon: "trophy", title: t("The player has the trophy"), text: t("Well guided.") },
  lost: { icon: "warning", title: t("The alarm went off"), text: COUNTS, problem: true },
  cancelled: { icon: "info", title: t("The player gave up"), text: COUNTS },
  erased: {
    icon: "info",
    title: t("The player is no longer in the study"),
    text: `${t("You did nothing wrong.")} ${COUNTS}`,
  },
  abandoned: { icon: "info", title: t("The player left"), text: t("You did nothing wrong.") },
  timed_out: { icon: "clock", title: t("Time is up"), text: COUNTS },
  system_failed: {
    icon: "warning",
    title: t("The game ended without you"),
    text: t("You left it, or were silent or disconnected for too long."),
    problem: true,
  },
};

function lastEnding({ last_outcome, last_erased }: Standing): Verdict | null {
  return last_outcome && ENDINGS[last_erased ? "erased" : last_outcome];
}

/** A recruit's way out of the study, with their code. */
function Finish({ shift, standing: { stage, games } }: Props) {
  const [asking, setAsking] = useState(false);
  function answer(confirmed: boolean) {
    setAsking(false);
    if (confirmed) shift.choose({ type: "finish" });
  }
  const guided = games > (stage === "game" ? 1 : 0);
  return (
    <>
      <Button busy={shift.status !== "live"} onClick={() => setAsking(true)}>
        {guided ? t("Finish now") : t("Leave the study")}
      </Button>
      {asking && (
        <Confirm
          question={guided ? t("Finish now?") : t("Leave the study?")}
          yes={guided ? t("Yes, finish") : t("Yes, leave")}
          no={t("Go back")}
          onAnswer={answer}
        >
          {t("Your part in the study ends here, and you cannot start it again.")}
          {!guided && ` ${t("The researchers are told how long you have waited.")}`}
        </Confirm>
      )}
    </>
  );
}

function Onward({ label, ...props }: Props & { label: string }) {
  const { shift, standing } = props;
  const { recruited, games, games_each, has_waited } = standing;
  return (
    <>
      {games_each !== null && (
        <p class="soft">
          {games
            ? t("You have guided {games} of {all} games.", { games, all: games_each })
            : t("Games to guide: {all}.", { all: games_each })}
        </p>
      )}
      <div class="row">
        <Button kind="primary" busy={shift.status !== "live"} onClick={() => shift.choose({ type: "ready" })}>
          {label}
        </Button>
        {recruited && (games > 0 || has_waited) && <Finish {...props} />}
      </div>
      {!recruited && games > 0 && <p class="soft">{t("To stop, close this page.")}</p>}
      <WithdrawalLink secret={standing.withdrawal} />
    </>
  );
}

function WaitingRoom(props: Props) {
  const { shift, standing } = props;
  const { seconds_left, recruited } = standing;
  return (
    <Message icon="clock" title={t("Waiting for a player")}>
      <p>{t("Please stay near. When a player arrives, a chime sounds and the game begins at once.")}</p>
      <p class="row">
        <Spinner />
        {seconds_left === null ? (
          t("You are in the waiting room.")
        ) : (
          <span>
            {rich("You will wait for <b>{time}</b> at most.", {
              time: <Countdown seconds={seconds_left} />,
              b: (words) => <strong>{words}</strong>,
            })}
          </span>
        )}
      </p>
      <div class="row">
        <Button busy={shift.status !== "live"} onClick={() => shift.choose({ type: "rest" })}>
          {t("Take a break")}
        </Button>
        {recruited && <Finish {...props} />}
      </div>
    </Message>
  );
}

/** The giver has been paired, and the player has yet to enter the game. */
function Paired(props: Props) {
  return (
    <Message icon="clock" title={t("A player is on the way")}>
      <p>{t("If they do not arrive, this game ends by itself and counts all the same.")}</p>
      <Spinner />
      {props.standing.recruited && <Finish {...props} />}
    </Message>
  );
}

function Farewell({ standing }: Props) {
  const { exit, code, redirect, withdrawal } = standing;
  // Somebody who left before their player arrived has had no game.
  const last = exit === "waited_too_long" ? null : lastEnding(standing);
  const way = exit ?? "completed";
  const { text, ...verdict } = {
    ...EXITS[way],
    ...(way === "waited_too_long" && { title: t("No player came") }),
    ...(way === "study_full" && { title: t("This study has ended"), text: t("Thank you for your time.") }),
    ...(way === "left" && { text: t("Thank you for your time.") }),
  };
  return (
    <Message {...verdict}>
      {last && (
        <Notice>
          {t("Your last game: {ending}.", {
            ending: language.startsWith("en") ? last.title.toLowerCase() : last.title,
          })}
        </Notice>
      )}
      <p>{text}</p>
      {code ? (
        <Completion code={code} exit={way} redirect={redirect} />
      ) : (
        <p class="soft">{t("You can close this page.")}</p>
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
            reply: ({ agree }) => shift.choose({ type: "consent", agree: !!agree }),
            busy: shift.status !== "live",
            failure: null,
          }}
        />
      );
    case "idle": {
      const last = lastEnding(standing);
      if (!last) {
        return (
          <>
            <Heading>{t("Guide a player to the trophy")}</Heading>
            <Briefing instructions={standing.instructions} />
            <Onward {...props} label={t("I am ready")} />
          </>
        );
      }
      const { text, ...verdict } = last;
      return (
        <Message {...verdict}>
          <p>{text}</p>
          <Onward {...props} label={t("Guide the next player")} />
        </Message>
      );
    }
    case "waiting":
      return <WaitingRoom {...props} />;
    case "game":
      return <Paired {...props} />;
    case "final":
      return <Farewell {...props} />;
  }
}
