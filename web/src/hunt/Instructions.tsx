import { useLayoutEffect, useRef } from "preact/hooks";
import type { Instruction } from "../protocol/hunt";

const LONG = 110;

/** The newest instruction in large type, under those before it. */
export function Instructions({ instructions }: { instructions: readonly Instruction[] }) {
  const panel = useRef<HTMLDivElement>(null);
  const latest = instructions.at(-1);
  useLayoutEffect(() => {
    const newest = panel.current?.lastElementChild;
    if (newest instanceof HTMLElement) panel.current?.scrollTo(0, newest.offsetTop);
  }, [latest?.number]);
  return (
    <div ref={panel} class="instructions" role="log" aria-live="polite" aria-label="Instructions">
      {instructions.map(({ number, text }) => (
        <p
          key={number}
          dir="auto"
          data-number={number}
          class={number !== latest?.number ? "earlier" : text.length > LONG ? "latest long" : "latest"}
        >
          {text}
        </p>
      ))}
      {!latest && <p class="awaited">Your guide's instructions will appear here.</p>}
    </div>
  );
}
