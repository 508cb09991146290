import { useEffect, useState } from "preact/hooks";
import { Button, Message, Spinner } from "../../design";
import { Starting } from "../../episode/Absence";
import { asSentence, type Ending, VERDICTS, type Verdict } from "../../episode/outcomes";
import { t } from "../../i18n";
import type { Session } from "./session";

/** Long enough to see the trophy lifted or the alarm flash. */
const FINALE_MS = 1_500;

function verdictOf(outcome: Ending, tutorial: boolean): Verdict {
  const verdict = VERDICTS[outcome];
  if (tutorial && (outcome === "won" || outcome === "completed")) {
    const text = t("In the real game a new guide leads you, and one alarm ends it.");
    return { icon: "check", title: t("Practice complete"), text };
  }
  if (tutorial && outcome === "abandoned") return { ...verdict, text: t("The practice will start again.") };
  if (tutorial && outcome !== "erased") return { ...verdict, text: t("The practice has ended.") };
  if (outcome === "won") return { ...verdict, text: t("You found the trophy.") };
  if (outcome === "lost")
    return {
      ...verdict,
      title: t("The alarm went off"),
      text: `${asSentence(verdict.title)} ${verdict.text}`,
    };
  if (outcome === "system_failed") return { ...verdict, title: t("Your guide stopped answering") };
  return verdict;
}

function Finale({
  outcome,
  tutorial,
  onFinished,
}: {
  outcome: Ending;
  tutorial: boolean;
  onFinished: () => void;
}) {
  const [due, setDue] = useState(!["won", "lost", "completed"].includes(outcome));
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), FINALE_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!due) return null;
  const { text, ...verdict } = verdictOf(outcome, tutorial);
  return (
    <div class="curtain">
      <Message {...verdict}>
        <p>{text}</p>
        <Button kind="primary" onClick={onFinished}>
          {t("Continue")}
        </Button>
      </Message>
    </div>
  );
}

/** What covers the view whenever the game cannot be played. */
export function Curtain({ session, onFinished }: { session: Session; onFinished: () => void }) {
  const { connection, status } = session;
  if (connection.outcome) {
    return <Finale outcome={connection.outcome} tutorial={session.lesson !== null} onFinished={onFinished} />;
  }
  if (status === "live") return null;
  return (
    <div class="curtain">
      {status === "replaced" ? (
        <Message icon="info" title={t("This game is open in another tab")}>
          <Button kind="primary" onClick={() => connection.open()}>
            {t("Play here instead")}
          </Button>
        </Message>
      ) : status === "reconnecting" ? (
        <div class="message stack" role="alert">
          <Spinner />
          <h2>{t("Reconnecting…")}</h2>
          <p>{t("Your game is saved. Please keep this page open.")}</p>
        </div>
      ) : (
        <Starting label={t("Opening the rooms…")} who={t("Your guide")} />
      )}
    </div>
  );
}
