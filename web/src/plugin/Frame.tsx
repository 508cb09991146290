/** What the platform draws round a plug-in's page: the clock, the quit button, notices and the ending. */

import "./plugin.css";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Confirm, Countdown, Heading, Message, Notice } from "../design";
import { StudyText } from "../design/StudyText";
import { Absence, Starting } from "../episode/Absence";
import { Closing } from "../episode/Closing";
import { reportConditions } from "../episode/conditions";
import { QUIT_WARNING } from "../episode/outcomes";
import type { EpisodeProps } from "../episode/task";
import { rich, t } from "../i18n";
import type { TaskPage } from "../protocol/generated/task_pages";
import { connect, type Mount, Refused } from "./client";

const REFUSAL_MS = 6_000;

interface Props extends EpisodeProps {
  page: TaskPage;
  /** The address of the task's files. */
  folder: string;
  mount: Mount;
}

/** Mounts the page, connects it, and catches what it throws. */
function useMounted({ ticket, page, folder, mount }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const [, redraw] = useState({});
  const [started, setStarted] = useState(false);
  const [broken, setBroken] = useState(false);
  const [refused, setRefused] = useState<Refused>();
  function failed(error: unknown) {
    console.error(error);
    setBroken(true);
  }
  function showing() {
    // At once, so that the page can measure its elements and move the focus.
    root.current?.classList.remove("plugin-unstarted");
    setStarted(true);
  }
  const { client, connection } = useMemo(
    () => connect(ticket, page.texts, { changed: () => redraw({}), showing, failed }),
    [],
  );

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const stopReports = reportConditions(connection);
    // Only the page's own errors count: a browser's extensions throw too.
    function uncaught(error: unknown, file = "") {
      if (error instanceof Refused) setRefused(error);
      else if (`${file} ${(error as Error | undefined)?.stack}`.includes(folder)) failed(error);
    }
    addEventListener("error", (event) => uncaught(event.error, event.filename), { signal });
    addEventListener("unhandledrejection", (event) => uncaught(event.reason), { signal });
    // A page that is broken connects too, so that its participant can quit.
    Promise.resolve()
      .then(() => root.current && mount(root.current, client))
      .catch(failed)
      .then(() => signal.aborted || connection.open());
    return () => {
      stop.abort();
      stopReports();
      connection.close();
    };
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setRefused(undefined), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refused]);
  return { root, connection, started, broken, refused };
}

export function Frame(props: Props) {
  const { page, seconds, labels = {}, instructions, onFinished } = props;
  const { root, connection, started, broken, refused } = useMounted(props);
  const [leaving, setLeaving] = useState(false);
  const { status, outcome, away } = connection;
  useEffect(() => {
    if (status === "gone") onFinished();
  }, [status]);
  const replaced = status === "replaced";
  const alone = Object.keys(labels).length === 0;
  const missing = useRef("");
  if (away[0] !== undefined) missing.current = t("The {seat}", { seat: t(labels[away[0]] ?? away[0]) });

  return (
    <div class="plugin">
      <header class="plugin-head">
        <Heading>{page.title}</Heading>
        {started && !outcome && !replaced && (
          <>
            <span class="soft">
              {rich("{time} left", {
                time: <Countdown seconds={seconds - connection.at} running={status === "live"} />,
              })}
            </span>
            <Button kind="quiet" onClick={() => setLeaving(true)}>
              {t("Quit")}
            </Button>
          </>
        )}
      </header>
      <div class="plugin-body stack">
        {replaced ? (
          <Message icon="info" title={t("This task is open in another tab")}>
            <Button kind="primary" onClick={() => connection.open()}>
              {t("Go on here instead")}
            </Button>
          </Message>
        ) : broken && !outcome ? (
          <Message icon="warning" title={t("This page has run into a fault")} problem>
            <p>
              {t(
                "You did nothing wrong, and what you did so far is saved. If trying again does not help, please tell the researchers that the page of “{task}” has failed.",
                { task: page.title },
              )}
            </p>
            <Button kind="primary" onClick={() => location.reload()}>
              {t("Try again")}
            </Button>
          </Message>
        ) : (
          !started &&
          !outcome && <Starting label={t("Starting…")} who={alone ? t("The task") : t("A partner")} />
        )}
        <div class="stack" hidden={replaced || broken} inert={!!outcome}>
          {instructions && (
            <details class="soft">
              <summary>{t("Instructions")}</summary>
              <StudyText text={instructions} />
            </details>
          )}
          <div ref={root} class="plugin-unstarted" />
        </div>
      </div>
      <footer class="plugin-foot">
        {outcome ? (
          <Closing outcome={outcome} onFinished={onFinished} />
        ) : (
          <>
            {status === "reconnecting" && (
              <Notice problem>{t("Reconnecting… What you did is saved.")}</Notice>
            )}
            <Absence away={away.length > 0} who={missing.current} />
            {refused && <Notice problem>{refused.reason}</Notice>}
          </>
        )}
      </footer>
      {leaving && !outcome && (
        <Confirm
          question={t("Quit this task?")}
          yes={t("Quit")}
          no={t("Keep going")}
          onAnswer={(confirmed) => {
            setLeaving(false);
            if (confirmed) connection.quit();
          }}
        >
          {alone
            ? t("You cannot come back to it.")
            : t("You cannot come back to it, and it ends for the others too.")}{" "}
          {QUIT_WARNING}
        </Confirm>
      )}
    </div>
  );
}
