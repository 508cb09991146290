import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Confirm, Countdown, Icon, Loading, Message, Notice, Progress } from "../../design";
import { StudyText } from "../../design/StudyText";
import { reportConditions } from "../../episode/conditions";
import { QUIT_WARNING, VERDICTS } from "../../episode/outcomes";
import type { EpisodeProps } from "../../episode/task";
import { fromServer, t } from "../../i18n";
import { LETTERS } from "../../protocol/generated/rating";
import { Form } from "../../questionnaire/Form";
import { Exhibit } from "./Exhibit";
import { Session } from "./session";

function Stop({ onStop }: { onStop: () => void }) {
  const [asking, setAsking] = useState(false);
  function answer(confirmed: boolean) {
    setAsking(false);
    if (confirmed) onStop();
  }
  return (
    <>
      <Button kind="quiet" onClick={() => setAsking(true)}>
        {t("Quit")}
      </Button>
      {asking && (
        <Confirm
          question={t("Do you want to quit?")}
          no={t("Keep going")}
          yes={t("Yes, quit")}
          onAnswer={answer}
        >
          {t("You cannot come back to the remaining items.")} {QUIT_WARNING}
        </Confirm>
      )}
    </>
  );
}

function Body({ session, ticket, instructions, onFinished }: EpisodeProps & { session: Session }) {
  const { connection, view, refusal } = session;
  if (connection.outcome) {
    const { text, ...verdict } = VERDICTS[connection.outcome];
    const done = connection.outcome === "completed";
    return (
      <Message {...verdict} title={done ? t("You have rated every item") : verdict.title}>
        <p>{text}</p>
        <Button kind="primary" onClick={onFinished}>
          {t("Continue")}
        </Button>
      </Message>
    );
  }
  if (connection.status === "replaced") {
    return (
      <Message icon="info" title={t("This study is open in another tab")}>
        <Button kind="primary" onClick={() => connection.open()}>
          {t("Continue here instead")}
        </Button>
      </Message>
    );
  }
  const offline = connection.status === "reconnecting" && (
    <Notice problem>{t("Reconnecting… Your answers are kept. Please keep this page open.")}</Notice>
  );
  if (!view?.card) return offline || <Loading />;
  const { number, contents } = view.card;
  return (
    <>
      <Form
        key={number}
        questionnaire={{
          id: "item",
          title: t("{noun} {at} of {of}", { noun: t("Item"), at: number, of: view.total }),
          introduction: "",
          shuffle: false,
          items: view.questions,
        }}
        draft={`rating:${ticket.episode}:${number}`}
        busy={session.pending !== null}
        problem={refusal ? { code: "refused", reason: fromServer(refusal) } : null}
        alternatives={[...LETTERS.slice(0, contents.length)].map((letter) => ({
          letter,
          label: t("Option {letter}", { letter }),
        }))}
        onSubmit={(answers) => session.rate(number, answers)}
      >
        {instructions && (
          <details class="rating-instructions">
            <summary>{t("Instructions")}</summary>
            <StudyText text={instructions} />
          </details>
        )}
        <Exhibit card={view.card} />
      </Form>
      {offline}
    </>
  );
}

/** A whole episode: one item after another, each with the study's questions. */
export function Sheet(props: EpisodeProps) {
  const { token, episode } = props.ticket;
  const [, setChanges] = useState(0);
  const session = useMemo(
    () => new Session({ token, episode }, () => setChanges((count) => count + 1)),
    [token, episode],
  );
  const { connection, view } = session;
  const { status } = connection;
  useLayoutEffect(() => {
    connection.open();
    const stop = reportConditions(connection);
    return () => {
      stop();
      connection.close();
    };
  }, [connection]);
  useEffect(() => {
    if (status === "gone") props.onFinished();
  }, [status]);
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => sheet.current?.scrollTo(0, 0), [view?.card?.number]);

  return (
    <div class="rating-sheet" ref={sheet} data-status={status}>
      <div class="shell">
        <header class="row">
          {view?.card && (status === "live" || status === "reconnecting") && (
            <>
              <Progress noun={t("Item")} at={view.card.number} of={view.total} />
              <span class="rating-time soft" title={t("Time left")}>
                <Icon name="clock" />
                <Countdown seconds={props.seconds - connection.at} running={status === "live"} />
              </span>
              <Stop onStop={() => connection.quit()} />
            </>
          )}
        </header>
        <div class="card stack">
          <Body {...props} session={session} />
        </div>
      </div>
    </div>
  );
}
