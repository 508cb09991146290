import { useLayoutEffect, useRef } from "preact/hooks";
import { fromServer, t } from "../../i18n";
import type { Instruction } from "./protocol";
import type { Session } from "./session";

const SCALES = [1, 0.88, 0.76, 0.66, 0.55];

/** The panel keeps its size, so the view never jumps. The type shrinks to fit, and past that it scrolls. */
function fitText(panel: HTMLElement): void {
  const overflows = () => panel.scrollHeight > panel.clientHeight;
  for (const scale of SCALES) {
    panel.style.setProperty("--fit", String(scale));
    if (!overflows()) break;
  }
  panel.tabIndex = overflows() ? 0 : -1;
  panel.scrollTo(0, panel.querySelector<HTMLElement>(".latest")?.offsetTop ?? 0);
}

/** The tutor's words are translated. A guide's are under evaluation, and stay as they are. */
export const wordsOf = ({ text }: Instruction, { lesson }: Session) => (lesson ? fromServer(text) : text);

/** The newest instruction in large type, under those before it. */
export function Instructions({ instructions }: { instructions: readonly Instruction[] }) {
  const panel = useRef<HTMLDivElement>(null);
  const latest = instructions.at(-1);
  useLayoutEffect(() => {
    const element = panel.current;
    if (!element) return;
    // It is also called once at the start, before the next paint.
    const resizes = new ResizeObserver(() => fitText(element));
    resizes.observe(element, { box: "border-box" });
    return () => resizes.disconnect();
  }, [latest?.number]);
  return (
    <div ref={panel} class="instructions" role="log" aria-live="polite" aria-label={t("Instructions")}>
      {instructions.map(({ number, text }) => (
        <p
          key={number}
          dir="auto"
          data-number={number}
          class={number === latest?.number ? "latest" : "earlier"}
        >
          {text}
        </p>
      ))}
      {!latest && <p class="awaited">{t("Your guide's instructions will appear here.")}</p>}
    </div>
  );
}
