import "./chat.css";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Confirm, Countdown, Heading, Icon, Message, Notice, Progress } from "../../design";
import { StudyText } from "../../design/StudyText";
import { Absence, Starting } from "../../episode/Absence";
import { Closing } from "../../episode/Closing";
import { reportConditions } from "../../episode/conditions";
import { type Ending, QUIT_WARNING } from "../../episode/outcomes";
import type { EpisodeProps } from "../../episode/task";
import { fromServer, rich, t } from "../../i18n";
import type { Brief } from "../../protocol/generated/scenario";
import { recall, remember } from "../../storage";
import { Composer } from "./Composer";
import { Conversation } from "./conversation";
import { Lines } from "./Lines";
import { canSpeak, hush, speak } from "./speech";

export const partnerName = (letter?: string | null) =>
  letter ? t("Partner {letter}", { letter }) : t("Your partner");

const TITLES: Partial<Record<Ending, string>> = {
  completed: t("This chat is over"),
  cancelled: t("You left this chat"),
  erased: t("This chat was stopped"),
  system_failed: t("Your partner stopped answering"),
};

function ReadAloud({ chat }: { chat: Conversation }) {
  const [on, setOn] = useState(() => recall<boolean>("read-aloud") ?? false);
  chat.onReply = (text) => on && speak(text);
  useEffect(() => hush, []);
  function toggle() {
    setOn(!on);
    remember("read-aloud", !on);
    if (on) hush();
    else speak(chat.lines.filter(({ role }) => role === "system").at(-1)?.text ?? "");
  }
  return (
    <Button kind="quiet" aria-pressed={on} onClick={toggle}>
      <Icon name={on ? "sound-on" : "sound-off"} />
      {t("Read aloud")}
    </Button>
  );
}

/** The scenario, which stays in sight while the conversation scrolls. */
function Task({ brief: { goal, persona, facts } }: { brief: Brief }) {
  return (
    <details class="chat-task" open>
      <summary>{t("Your task")}</summary>
      <p>
        {persona} <strong>{goal}</strong>
      </p>
      <ul>
        {Object.entries(facts).map(([name, value]) => (
          <li key={name}>
            <span class="soft">{name}:</span> {value}
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Chat({ ticket, seconds, letter, instructions, onFinished }: EpisodeProps) {
  const [, redraw] = useState({});
  const [leaving, setLeaving] = useState(false);
  const chat = useMemo(() => new Conversation(ticket, () => redraw({})), []);
  const scroller = useRef<HTMLDivElement>(null);
  const { connection, view, lines, turns } = chat;
  const { status, outcome } = connection;
  const name = partnerName(letter);

  useEffect(() => {
    connection.open();
    const stop = reportConditions(connection);
    return () => {
      stop();
      connection.close();
    };
  }, []);
  useEffect(() => {
    if (status === "gone") onFinished();
  }, [status]);
  // To the top of the last line, at once and whenever the room for it changes, as when a keyboard opens.
  useLayoutEffect(() => {
    const log = scroller.current;
    const last = log?.querySelector<HTMLElement>(".line:last-child");
    if (!log || !last) return;
    const observer = new ResizeObserver(() => log.scrollTo({ top: last.offsetTop }));
    observer.observe(log);
    return () => observer.disconnect();
  }, [lines.length, status]);

  if (status === "replaced") {
    return (
      <div class="chat chat-elsewhere">
        <Message icon="info" title={t("This chat is open in another tab")}>
          <Button kind="primary" onClick={() => connection.open()}>
            {t("Chat here instead")}
          </Button>
        </Message>
      </div>
    );
  }
  if (!view) return <Starting label={t("Connecting you to your partner…")} who={name} />;
  const away = connection.away.length > 0;
  const needed = view.min_turns - turns;
  return (
    <div class="chat">
      <header class="chat-head">
        <Heading>{name}</Heading>
        {view.speech && canSpeak && <ReadAloud chat={chat} />}
        {!outcome && (
          <Button kind="quiet" onClick={() => setLeaving(true)}>
            {t("Quit")}
          </Button>
        )}
      </header>
      {view.brief && <Task brief={view.brief} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="chat-log stack" ref={scroller} role="log" aria-label={t("Conversation")} tabIndex={0}>
        {instructions && (
          <div class="chat-instructions soft stack">
            <StudyText text={instructions} />
          </div>
        )}
        <Lines lines={lines} names={{ participant: t("You"), system: name }} />
      </div>
      <footer class="chat-foot">
        {outcome ? (
          <Closing outcome={outcome} title={TITLES[outcome]} onFinished={onFinished} />
        ) : (
          <>
            <div class="chat-status soft">
              <p class="chat-typing" role="status">
                {status === "live" && !away && chat.replyDue && t("{name} is typing…", { name })}
                {chat.myTurn && lines.length === 1 && !lines[0]?.text && t("Please write first.")}
              </p>
              <span>
                {rich("{time} left", {
                  time: <Countdown seconds={seconds - connection.at} running={status === "live"} />,
                })}
              </span>
            </div>
            {status === "live" ? (
              <Absence away={away} who={name} />
            ) : (
              <Notice problem>{t("Reconnecting… Your chat is saved.")}</Notice>
            )}
            {chat.problem && <Notice problem>{fromServer(chat.problem)}</Notice>}
            <Composer
              episode={ticket.episode}
              speech={view.speech}
              ready={chat.myTurn}
              onSay={(say) => chat.do(say)}
            />
            <div class="chat-progress row">
              <Progress noun={t("Turn")} at={Math.min(turns + 1, view.max_turns)} of={view.max_turns} />
              {needed > 0 ? (
                <span class="soft">{t("{needed} more to finish", { needed })}</span>
              ) : (
                <Button busy={connection.undelivered.length > 0} onClick={() => chat.do({ type: "finish" })}>
                  {t("Finish chat")}
                </Button>
              )}
            </div>
          </>
        )}
      </footer>
      {leaving && !outcome && (
        <Confirm
          question={t("Quit this chat?")}
          yes={t("Quit")}
          no={t("Keep chatting")}
          onAnswer={(confirmed) => {
            setLeaving(false);
            if (confirmed) connection.quit();
          }}
        >
          {t("You cannot come back to it.")}{" "}
          {needed > 0 ? QUIT_WARNING : t("If you are done, choose “Finish chat” instead.")}
        </Confirm>
      )}
    </div>
  );
}
