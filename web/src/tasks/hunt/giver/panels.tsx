import type { ComponentChildren } from "preact";
import { rich, t } from "../../../i18n";
import { Lines } from "../../dialog/Lines";
import { Wiring, WorldMap } from "../map";
import { Panel } from "../play/Panel";
import type { Pointers } from "../protocol";
import { afterClick } from "./pointing";
import type { Game } from "./shift";
import { legsOf } from "./words";

const LEGS_SHOWN = 2;
const LINES_SHOWN = 200;

const latest = ({ timeline }: Game) => timeline.frame(timeline.frames.length - 1);
const b = (words: ComponentChildren) => <strong>{words}</strong>;
const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

interface MapProps {
  game: Game;
  pointers: Pointers;
  onPointers: (pointers: Pointers) => void;
}

export function MapPanel({ game, pointers, onPointers }: MapProps) {
  const { world, options } = game.opening.view;
  const { scene } = world;
  const { situation, codeProgress, pointers: shown } = latest(game);
  const plan = game.plan ?? [];
  const next = plan.findIndex(({ target }) => target);
  const route = [situation.pose, ...plan.slice(0, next + 1).map(({ after }) => after)];
  const both = options.highlights && options.arrows;
  const hint = both
    ? t("Click an object to highlight it, or the floor for an arrow, again to turn it.")
    : options.highlights
      ? t("Click an object to highlight it.")
      : options.arrows
        ? t("Click the floor for an arrow, again to turn it.")
        : "";

  function point({ currentTarget, clientX, clientY }: PointerEvent) {
    const toMap = (currentTarget as Element).querySelector("svg")?.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toMap);
    onPointers(afterClick(pointers, [x, y], { scene, situation, route, options }));
  }

  return (
    <Panel title={t("Map")} empty="" aside={hint}>
      <div class={hint ? "desk-map desk-pointing" : "desk-map"} onPointerUp={hint ? point : undefined}>
        <WorldMap
          scene={scene}
          situation={situation}
          effects={world.effects}
          route={route}
          marked={plan[next]?.target}
          pointers={pointers.arrow || pointers.highlight ? pointers : shown}
        />
      </div>
      <p class="desk-legend">{t("Black: the player. Blue line: the way. Orange: shut doors and alarms.")}</p>
      <Wiring world={world} codeProgress={codeProgress} />
    </Panel>
  );
}

export function NextSteps({ game }: { game: Game }) {
  const { world, options } = game.opening.view;
  const legs = legsOf(world, latest(game).situation.pose, game.plan ?? [], options.movement === "free");
  // A very long plan is cut short.
  const whole = game.plan?.at(-1)?.kind === "take";
  const empty = game.plan ? t("There is no safe way to the trophy from here.") : t("Finding the way…");
  return (
    <Panel
      title={t("Next steps")}
      empty={empty}
      aside={whole && t("Buttons to go: {count}", { count: legs.length - 1 })}
    >
      {legs.length > 0 && (
        <ol class="desk-legs">
          {legs.slice(0, LEGS_SHOWN).map(({ way, goal, why }) => (
            <li>
              {way.length > 0
                ? rich("{way}, then <b>{goal}</b>.", { way: capital(way.join(", ")), goal, b })
                : rich("<b>{goal}</b>.", { goal: capital(goal), b })}
              {why && <span class="soft">{` ${t("It {why}.", { why })}`}</span>}
            </li>
          ))}
        </ol>
      )}
    </Panel>
  );
}

export function Conversation({ game: { timeline, outbox, opening } }: { game: Game }) {
  const lines = [
    ...timeline.entries.slice(-LINES_SHOWN).flatMap(({ kind, text, detail }) => {
      if (kind === "instruction") return { role: "participant" as const, text, remark: detail };
      if (kind === "said") return { role: "system" as const, text };
      return kind === "help"
        ? { role: "system" as const, text: t("I did not understand."), remark: t("pressed H") }
        : [];
    }),
    ...outbox.commands.map(({ text }) => ({ role: "participant" as const, text, remark: t("sending…") })),
  ];
  return (
    <Panel
      title={t("Conversation")}
      empty={t("A player has arrived. Send them your first instruction.")}
      aside={opening.view.options.talk ? t("The player can write back.") : t("The player cannot write back.")}
      follow
    >
      {lines.length > 0 && (
        <div role="log">
          {/* Lines puts the `participant` on the reader's own side, and here that is the giver. */}
          <Lines lines={lines} names={{ participant: t("You"), system: t("Player") }} />
        </div>
      )}
    </Panel>
  );
}
