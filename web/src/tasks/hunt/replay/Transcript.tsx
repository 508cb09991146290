import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clock, type Entry } from "./timeline";

interface Props {
  entries: readonly Entry[];
  index: number;
  onJump: (frame: number) => void;
}

/** Instructions, notes and what the player did. It keeps the current line in view. */
export function Transcript({ entries, index, onJump }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const [notes, setNotes] = useState(true);
  const listed = entries.filter(({ kind }) => notes || kind !== "note");
  const current = listed.filter(({ frame }) => frame <= index).at(-1)?.frame ?? 0;

  useLayoutEffect(() => {
    const box = list.current;
    const line = box?.querySelector<HTMLElement>("[aria-current]");
    if (!box) return;
    const top = line?.offsetTop ?? 0;
    const inView =
      top >= box.scrollTop && top + (line?.offsetHeight ?? 0) <= box.scrollTop + box.clientHeight;
    if (!inView) box.scrollTop = top - box.clientHeight / 3;
  }, [current, notes]);

  const lines = useMemo(
    () =>
      listed.map(({ frame, at, kind, text, detail }) => (
        <li key={frame} class={`replay-${kind}`} data-ahead={frame > current}>
          <button type="button" aria-current={frame === current || undefined} onClick={() => onJump(frame)}>
            <time>{clock(at)}</time>
            <span>
              <i class={`replay-mark replay-mark-${kind}`} />
              {kind === "note" && "Note: "}
              {kind === "said" && <strong>Player: </strong>}
              <bdi>{text}</bdi> {detail && <small>{detail}</small>}
            </span>
          </button>
        </li>
      )),
    [entries.length, current, notes],
  );
  return (
    <section class="replay-transcript" aria-label="Transcript">
      <header>
        <h2>Transcript</h2>
        {entries.some(({ kind }) => kind === "note") && (
          <label>
            <input type="checkbox" checked={notes} onChange={() => setNotes(!notes)} /> System's notes
          </label>
        )}
      </header>
      <ol ref={list}>
        {lines.length ? lines : <li class="soft replay-empty">Nothing was said or pressed.</li>}
      </ol>
    </section>
  );
}
