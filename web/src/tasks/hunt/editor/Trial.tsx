import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { api, problemOf } from "../../../console/api";
import { Button, Notice } from "../../../design";
import type { TrialState } from "../../../protocol/generated/world_editor";
import { Floor } from "../floor";
import { BACKWARD, FORWARD, type Intent, intentOf, LEFT, RIGHT } from "../keys";
import { Wiring, WorldMap } from "../map";
import { TROPHY, type World } from "../protocol";
import { createView, type View, webglAvailable } from "../scene";
import { API } from "./drafts";

const MOVES = [
  ["Turn left", LEFT],
  ["Forward", FORWARD],
  ["Back", BACKWARD],
  ["Turn right", RIGHT],
] as const;

/** A game with no guide, of which nothing is stored. The server's rules answer each press. */
export function Trial({ world, text }: { world: World; text: string }) {
  const first: TrialState = { situation: world.start, code_progress: 0, alarm: null };
  const floor = useMemo(() => new Floor(world.scene), [world]);
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<View | null>(null);
  const [state, setState] = useState(first);
  const [failure, setFailure] = useState("");
  const [drawing] = useState(webglAvailable);
  /** Actions wait in this chain, so that those typed during a press follow it. */
  const game = useRef(Promise.resolve(first));

  async function after(now: TrialState, intent: Intent | string): Promise<TrialState> {
    const { situation, code_progress } = now;
    if (now.alarm || situation.trophy_taken) return now;
    if (typeof intent !== "string" && (intent.type === "move" || intent.type === "turn")) {
      const pose = floor.after(situation, intent);
      if (typeof pose === "string") {
        view.current?.bump(intent.direction === "backward" ? "backward" : "forward");
        return now;
      }
      const moved = { ...situation, pose };
      return { ...now, situation: moved, alarm: floor.onArmedTile(moved) ? "an armed tile" : null };
    }
    const button = floor
      .withinReach(situation)
      .find(({ id }, index) =>
        typeof intent === "string" ? id === intent : intent.type === "use" && index === (intent.index ?? 0),
      )?.id;
    if (!button) return now;
    if (button === TROPHY) return { ...now, situation: { ...situation, trophy_taken: true } };
    view.current?.pressButton(button);
    return api<TrialState>("POST", `${API}/press`, { text, situation, code_progress, button });
  }

  function advance(step: (now: TrialState) => Promise<TrialState>) {
    setFailure("");
    game.current = game.current.then(async (now) => {
      const next = await step(now).catch((error) => {
        setFailure(problemOf(error).reason);
        return now;
      });
      view.current?.setSituation(next.situation, next !== first);
      view.current?.setReachable(floor.withinReach(next.situation).map(({ id }) => id));
      if (next.alarm && !now.alarm) view.current?.alarm();
      setState(next);
      return next;
    });
    holder.current?.focus({ preventScroll: true });
  }
  const act = (intent: Intent | string) => advance((now) => after(now, intent));

  useLayoutEffect(() => {
    if (holder.current && drawing) view.current = createView(holder.current, world.scene, world.start);
    holder.current?.focus({ preventScroll: true });
    return () => view.current?.dispose();
  }, []);

  const { situation, alarm } = state;
  return (
    <div class="world-layout">
      <section class="panel stack">
        <div
          ref={holder}
          class="world-view"
          role="application"
          aria-label="The player's view"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the game's keys work it
          tabIndex={0}
          onKeyDown={(event) => {
            const intent = event.ctrlKey || event.metaKey || event.altKey ? undefined : intentOf(event);
            if (!intent) return;
            event.preventDefault();
            if (!event.repeat) act(intent);
          }}
          onPointerUp={(event) => act(view.current?.pick(event.clientX, event.clientY) ?? "")}
        >
          {!drawing && <p class="soft">This browser cannot draw the 3D view. Play on the map.</p>}
        </div>
        <div class="row">
          {MOVES.map(([label, movement]) => (
            <Button key={label} onClick={() => act(movement)}>
              {label}
            </Button>
          ))}
          {floor.withinReach(situation).map(({ id, button }) => (
            <Button key={id} kind="primary" onClick={() => act(id)}>
              {button ? `Press ${id}` : "Take the trophy"}
            </Button>
          ))}
        </div>
      </section>
      <section class="panel stack">
        <Notice problem={!!(failure || alarm)}>
          {failure ||
            (alarm
              ? `You lost: ${alarm} sounded the alarm.`
              : situation.trophy_taken
                ? "You won: you have the trophy."
                : "Walk with the arrow keys. Click a button, or press Space or its number.")}
        </Notice>
        <WorldMap scene={world.scene} situation={situation} effects={world.effects} />
        <Wiring world={world} codeProgress={state.code_progress} />
        <div>
          <Button onClick={() => advance(async () => first)}>Start again</Button>
        </div>
      </section>
    </div>
  );
}
