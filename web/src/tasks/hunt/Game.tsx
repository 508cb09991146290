import "./game.css";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Button, Confirm, Countdown, Icon, Progress } from "../../design";
import { Absence } from "../../episode/Absence";
import { QUIT_WARNING } from "../../episode/outcomes";
import type { EpisodeProps } from "../../episode/task";
import { fromServer, t } from "../../i18n";
import { recall, remember } from "../../storage";
import { Controls, leaveFocus } from "./Controls";
import { Curtain } from "./Curtain";
import { Instructions, wordsOf } from "./Instructions";
import { describePointers } from "./pointing";
import { Stage } from "./Stage";
import { Session } from "./session";
import { play } from "./sound";
import { Talk } from "./talk/Talk";
import { Voice } from "./talk/Voice";

const HINT_MS = 2_500;

function SoundSwitch({ session }: { session: Session }) {
  const [on, setOn] = useState(() => recall("sound") === true);
  useEffect(() => (on ? session.subscribe((cue) => cue && play(cue)) : undefined), [session, on]);
  function toggle() {
    if (!on) play({ kind: "instruction" });
    remember("sound", !on);
    setOn(!on);
  }
  return (
    <Button kind="quiet" aria-label={t("Sound")} aria-pressed={on} onMouseDown={leaveFocus} onClick={toggle}>
      <Icon name={on ? "sound-on" : "sound-off"} />
      <span class="when-roomy">{t("Sound")}</span>
    </Button>
  );
}

function Quit({ session }: { session: Session }) {
  const [asking, setAsking] = useState(false);
  const over = session.status === "ended" || session.status === "replaced";
  function answer(confirmed: boolean) {
    setAsking(false);
    if (confirmed) session.connection.quit();
  }
  return (
    <>
      <Button kind="quiet" disabled={over} onMouseDown={leaveFocus} onClick={() => setAsking(true)}>
        {t("Quit")}
      </Button>
      {asking && !over && (
        <Confirm
          question={t("Do you want to quit?")}
          no={t("Keep playing")}
          yes={t("Yes, quit")}
          onAnswer={answer}
        >
          {session.lesson
            ? t("If you quit the practice, you leave the study.")
            : `${t("You cannot come back to this game. If you are stuck, try the Help button first.")} ${QUIT_WARNING}`}
        </Confirm>
      )}
    </>
  );
}

/** The page's own word on what the player has just tried. It is set apart from the guide's words. */
function Hint({ session }: { session: Session }) {
  const [hint, setHint] = useState<{ text: string } | null>(null);
  useLayoutEffect(
    () =>
      session.subscribe((cue) => {
        if (cue?.kind === "hint") setHint(cue);
        else if (cue?.kind === "step" || cue?.kind === "press") setHint(null);
      }),
    [session],
  );
  useEffect(() => {
    const timer = hint ? setTimeout(() => setHint(null), HINT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [hint]);
  return (
    <p class="hint" role="status">
      {hint && fromServer(hint.text)}
    </p>
  );
}

/** A whole game, from its socket to its outcome. It fills its parent, which must have a height. */
export function Game({ ticket: { token, episode }, seconds, onFinished }: EpisodeProps) {
  const session = useMemo(() => new Session({ token, episode }), [token, episode]);
  const [, setChanges] = useState(0);
  useLayoutEffect(() => {
    const unsubscribe = session.subscribe(() => setChanges((count) => count + 1));
    session.connection.open();
    return () => {
      unsubscribe();
      session.connection.close();
    };
  }, [session]);

  const { status, lesson, instructions, prediction } = session;
  useEffect(() => {
    if (status === "gone") onFinished();
  }, [status]);

  // The frame that is about to be painted shows the instruction. A hidden tab paints none.
  const latest = instructions.at(-1)?.number ?? 0;
  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => session.reportDisplayed(latest));
    return () => cancelAnimationFrame(frame);
  }, [session, latest, status, prediction]);

  return (
    <div class="game dark" data-status={status}>
      <div class="game-layout">
        <header class="game-bar">
          <strong class={lesson ? "when-roomy" : undefined}>
            {lesson ? t("Practice") : t("Find the trophy")}
          </strong>
          {lesson && <Progress noun={t("Lesson")} at={lesson.lesson} of={lesson.of} />}
          <span class="time-left soft" title={t("Time left")}>
            {prediction && (
              <>
                <Icon name="clock" />
                <Countdown seconds={seconds - session.connection.at} running={status === "live"} />
              </>
            )}
          </span>
          {session.options?.read_aloud && <Voice session={session} />}
          <SoundSwitch session={session} />
          <Quit session={session} />
        </header>
        <Instructions
          instructions={instructions.map((each) => ({ ...each, text: wordsOf(each, session) }))}
        />
        <div class="stage">
          {prediction && <Stage key={episode} session={session} />}
          {status === "live" && <Absence away={session.guideAway} who={t("Your guide")} />}
          <Hint session={session} />
          <p class="pointed" aria-live="polite" aria-atomic="true">
            {prediction && describePointers(prediction.floor, prediction.situation, instructions.at(-1))}
          </p>
        </div>
        {session.options?.talk && !lesson && <Talk key={episode} session={session} episode={episode} />}
        <Controls session={session} />
        <Curtain session={session} onFinished={onFinished} />
      </div>
    </div>
  );
}
