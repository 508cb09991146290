import "../replay/replay.css";
import { useEffect, useState } from "preact/hooks";
import { Button, Confirm, Countdown } from "../../../design";
import { Absence } from "../../../episode/Absence";
import { rich, t } from "../../../i18n";
import type { Pointers } from "../protocol";
import { Sight } from "../replay/Sight";
import { play } from "../sound";
import { Briefing } from "./Briefing";
import { Composer } from "./Composer";
import { LineNotice } from "./LineNotice";
import { Conversation, MapPanel, NextSteps } from "./panels";
import { highlighting } from "./pointing";
import type { Standing } from "./protocol";
import type { Game, Shift } from "./shift";

/** A chime and the tab's title call a giver who is looking elsewhere, whenever the player waits for them. */
function useSummons({ timeline }: Game, title: string, playerAway: boolean) {
  const last = timeline.entries.filter(({ kind }) => ["instruction", "said", "help"].includes(kind)).at(-1);
  const waiting = !playerAway && last?.kind !== "instruction";
  useEffect(() => {
    document.title = waiting ? `● ${t("The player is waiting")} · ${title}` : title;
    if (waiting) play({ kind: last ? "instruction" : "trophy" });
  }, [waiting, waiting && last?.at]);
}

/** Where a giver sits during a game. */
export function Desk({ shift, standing, game }: { shift: Shift; standing: Standing; game: Game }) {
  const { opening, timeline } = game;
  const [pointers, setPointers] = useState<Pointers>({});
  const [leaving, setLeaving] = useState(false);
  useSummons(game, standing.title, shift.playerAway);

  const advice = t(
    "Please stay. If they are away for {seconds} seconds, the game ends and counts all the same.",
    { seconds: Math.round(opening.away_seconds) },
  );

  function send(text: string) {
    shift.instruct({ type: "instruct", text, ...pointers });
    setPointers({});
  }
  function leave(confirmed: boolean) {
    setLeaving(false);
    if (confirmed) shift.choose({ type: "finish" });
  }

  return (
    <div class="desk whole-window">
      <header class="desk-bar">
        <h1 dir="auto">{standing.title}</h1>
        <p class="soft">
          {standing.games_each
            ? t("{noun} {at} of {of}", { noun: t("Game"), at: standing.games, of: standing.games_each })
            : `${t("Game")} ${standing.games}`}
          {" · "}
          {rich("{time} left", { time: <Countdown seconds={opening.seconds - opening.at} /> })}
        </p>
        <details class="desk-help">
          <summary class="button button-quiet">{t("How it works")}</summary>
          <div class="card stack">
            <Briefing instructions={standing.instructions} />
          </div>
        </details>
        <Button kind="quiet" busy={shift.status !== "live"} onClick={() => setLeaving(true)}>
          {t("Leave")}
        </Button>
      </header>
      <main class="desk-columns">
        <div class="desk-side">
          <Sight
            key={opening}
            timeline={timeline}
            index={timeline.frames.length - 1}
            jumped={document.hidden}
            speed={1}
            onPick={
              opening.view.options.highlights ? (id) => setPointers(highlighting(pointers, id)) : undefined
            }
          />
          <Conversation game={game} />
          <LineNotice shift={shift} />
          {shift.status === "live" && (
            <Absence away={shift.playerAway} who={t("The player")} advice={advice} />
          )}
          <Composer game={game} pointers={pointers} onPointers={setPointers} onSend={send} />
        </div>
        <div class="desk-side">
          <NextSteps game={game} />
          <MapPanel game={game} pointers={pointers} onPointers={setPointers} />
        </div>
      </main>
      {leaving && (
        <Confirm
          question={t("Leave in the middle of the game?")}
          yes={t("Yes, leave")}
          no={t("Go on")}
          onAnswer={leave}
        >
          {t("The player cannot finish without you.")}
          {standing.recruited && ` ${t("This game will not count, and you will be given no more.")}`}
        </Confirm>
      )}
    </div>
  );
}
