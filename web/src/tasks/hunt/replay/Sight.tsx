import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../../i18n";
import { createView, type View, webglAvailable } from "../scene";
import type { Timeline } from "./timeline";

interface SightProps {
  timeline: Pick<Timeline, "world" | "frames" | "frame">;
  index: number;
  jumped: boolean;
  speed: number;
  /** Called with the id of an object that is clicked. */
  onPick?: (id: string) => void;
}

/** What the player saw, with the last two instructions. */
export function Sight({ timeline, index, jumped, speed, onPick }: SightProps) {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<View | null>(null);
  const shown = useRef(index);
  const [drawing, setDrawing] = useState(webglAvailable);
  const { situation, instructions, pointers } = timeline.frame(index);

  useLayoutEffect(() => {
    if (!holder.current || !drawing) return;
    const created = createView(holder.current, timeline.world.scene, situation, {
      onContextChange: setDrawing,
    });
    view.current = created;
    return () => created.dispose();
  }, [timeline]);

  useLayoutEffect(() => {
    if (jumped) view.current?.setSituation(situation, false);
    // Every frame in turn, so that fast play cuts no corner.
    for (const frame of jumped ? [] : timeline.frames.slice(shown.current + 1, index + 1)) {
      view.current?.setSituation(frame.situation);
      if (frame.event?.type === "pressed") view.current?.pressButton(frame.event.button);
      if (frame.event?.type === "alarm_sounded") view.current?.alarm();
    }
    view.current?.setPointers(pointers, !jumped);
    shown.current = index;
  }, [index]);

  useLayoutEffect(() => view.current?.setPace(speed), [speed]);

  function pick({ clientX, clientY }: PointerEvent) {
    const id = onPick && view.current?.pick(clientX, clientY);
    if (id) onPick(id);
  }

  return (
    <section class="replay-sight dark" aria-label={t("The player's view")}>
      <div class="replay-caption">
        <p class="soft" dir="auto">
          {instructions.at(-2)}
        </p>
        <p dir="auto">{instructions.at(-1)}</p>
      </div>
      <div ref={holder} class="replay-view" onPointerUp={pick}>
        {!drawing && <p class="soft">{t("This browser cannot draw the 3D view. The map still works.")}</p>}
      </div>
    </section>
  );
}
