import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Confirm, Countdown, Icon, Loading, Message, Notice, Progress } from "../../design";
import { reportConditions } from "../../episode/conditions";
import { QUIT_WARNING, VERDICTS } from "../../episode/outcomes";
import type { EpisodeProps } from "../../episode/task";
import { t } from "../../i18n";
import { ItemForm } from "./ItemForm";
import { shortcut } from "./keys";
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
  const { connection, view } = session;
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
  const draft = `rating:${ticket.episode}:${view.card.number}`;
  return (
    <>
      <ItemForm
        key={draft}
        session={session}
        view={view}
        card={view.card}
        draft={draft}
        instructions={instructions}
      />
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
  useEffect(() => sheet.current?.addEventListener("keydown", shortcut), []);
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
