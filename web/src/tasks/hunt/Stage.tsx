import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Message } from "../../design";
import { reportConditions } from "../../episode/conditions";
import { t } from "../../i18n";
import type { Target } from "./floor";
import { listenToKeys } from "./keys";
import { buttonName } from "./pointing";
import { TROPHY } from "./protocol";
import { createView, type View } from "./scene";
import type { Cue, Session } from "./session";

function nameOf({ id, button }: Target, highlight?: string | null): string {
  const action = button ? t("Press {button}", { button: buttonName(button) }) : t("Take the trophy");
  return id === highlight ? t("{action}, highlighted", { action }) : action;
}

/** Lays each target's element over its object, which moves with the camera. */
function align(targets: HTMLElement | null, view: View | null): void {
  if (!targets?.childElementCount || !view) return;
  const origin = targets.getBoundingClientRect();
  for (const element of targets.querySelectorAll("button")) {
    const box = view.screenRect(element.value);
    element.hidden = !box;
    if (!box) continue;
    element.style.left = `${box.left - origin.left}px`;
    element.style.top = `${box.top - origin.top}px`;
    element.style.width = `${box.width}px`;
    element.style.height = `${box.height}px`;
  }
}

function animate(view: View, cue: Cue | undefined): void {
  if (cue?.kind === "bump") view.bump(cue.direction);
  else if (cue?.kind === "press") view.pressButton(cue.button);
  else if (cue?.kind === "alarm") view.alarm();
}

/** The 3D view of a session that has had its first snapshot, with the mouse and the keyboard. */
export function Stage({ session }: { session: Session }) {
  const holder = useRef<HTMLDivElement>(null);
  const overlay = useRef<HTMLDivElement>(null);
  const view = useRef<View | null>(null);
  const [drawing, setDrawing] = useState(true);

  useLayoutEffect(() => {
    const element = holder.current;
    if (!element || !session.prediction) return;
    const created = createView(element, session.prediction.floor.scene, session.prediction.situation, {
      onFrame: () => align(overlay.current, view.current),
      onContextChange: setDrawing,
      mover: session.roaming ?? undefined,
    });
    view.current = created;

    // Drawing is on demand, so the view hears only of real changes.
    let drawn = "";
    function show(cue?: Cue) {
      const situation = session.prediction?.situation;
      const reachable = session.targets.map(({ id }) => id);
      const wanted = JSON.stringify([situation, reachable]);
      if (situation && wanted !== drawn) {
        created.setSituation(situation, cue?.kind !== "resumed");
        created.setReachable(reachable);
      }
      drawn = wanted;
      created.setPointers(session.instructions.at(-1));
      if (session.roaming?.moving) created.wake();
      animate(created, cue);
    }
    show();

    created.canvas.addEventListener("click", ({ clientX, clientY }) => {
      const id = created.pick(clientX, clientY);
      const target = session.targets.find((target) => target.id === id);
      if (target) session.use(target);
      else if (id === TROPHY || session.prediction?.floor.scene.buttons.some((button) => button.id === id)) {
        session.hint(t("That is out of reach. Walk right up to it and face it."));
      }
    });
    element.focus({ preventScroll: true });
    const stops = [
      session.subscribe(show),
      listenToKeys(session, element),
      reportConditions(session.connection, () => created.takeFrameRate()),
    ];
    return () => {
      for (const stop of stops) stop();
      view.current = null;
      created.dispose();
    };
  }, [session]);

  useLayoutEffect(() => align(overlay.current, view.current));

  const { targets } = session;
  const keyFor = (index: number) => (targets.length > 1 ? String(index + 1) : t("Space"));
  return (
    <>
      <div
        ref={holder}
        class="stage-view"
        tabIndex={-1}
        role="application"
        aria-label={t("Your view of the room")}
      />
      <div ref={overlay} class="targets">
        {targets.map((target, index) => (
          <button
            key={target.id}
            type="button"
            value={target.id}
            aria-label={t("{action}, key {key}", {
              action: nameOf(target, session.instructions.at(-1)?.highlight),
              key: keyFor(index),
            })}
            onClick={() => session.use(target)}
          >
            <kbd class="for-keyboard">{keyFor(index)}</kbd>
          </button>
        ))}
      </div>
      {!drawing && (
        <div class="curtain">
          <Message icon="warning" title={t("The 3D view has stopped")} problem>
            <p>{t("Reload the page, and the game goes on from where you are.")}</p>
            <Button kind="primary" onClick={() => location.reload()}>
              {t("Reload")}
            </Button>
          </Message>
        </div>
      )}
    </>
  );
}
