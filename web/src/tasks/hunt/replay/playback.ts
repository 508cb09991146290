import { useEffect, useRef, useState } from "preact/hooks";
import type { Timeline } from "./timeline";

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];

interface Cursor {
  time: number;
  /** The frame. Several may share one time. */
  index: number;
  /** It was not reached by playing or by a single step, so nothing is animated. */
  jumped: boolean;
}

export type Playback = ReturnType<typeof usePlayback>;

/** Where a replay stands. At the end of an unfinished log it waits for more. */
export function usePlayback(timeline: Timeline, follow: boolean) {
  const cursorAt = (wanted: number, jumped: boolean): Cursor => {
    const time = Math.max(0, Math.min(wanted, timeline.seconds));
    return { time, index: timeline.indexAt(time), jumped };
  };
  const [cursor, setCursor] = useState(() => cursorAt(follow ? timeline.seconds : 0, true));
  const [wanted, setPlaying] = useState(follow);
  const [speed, setSpeed] = useState(1);
  const atEnd = cursor.time >= timeline.seconds && cursor.index === timeline.frames.length - 1;
  const over = atEnd && timeline.ended !== null;
  const playing = wanted && !over;

  const waitedAt = useRef<number | null>(null);
  useEffect(() => {
    const waited = waitedAt.current === cursor.time;
    waitedAt.current = playing && atEnd ? cursor.time : null;
    if (!playing || atEnd) return;
    // The pause before the new events has been sat through once. Playing it too would fall behind the game.
    if (waited) setCursor(cursorAt(timeline.frames[cursor.index + 1]?.at ?? timeline.seconds, false));
    let last = performance.now();
    let request = requestAnimationFrame(function tick() {
      const now = performance.now();
      // A hidden tab gets no frames, and should miss nothing.
      const elapsed = Math.min(now - last, 1000) / 1000;
      last = now;
      setCursor(({ time }) => cursorAt(time + elapsed * speed, false));
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [playing, atEnd, speed, timeline]);

  useEffect(() => {
    if (over) setPlaying(false);
  }, [over]);

  const seek = (time: number) => setCursor(cursorAt(time, true));
  const show = (frame: number) => {
    const index = Math.max(0, Math.min(frame, timeline.frames.length - 1));
    setCursor((before) => ({ time: timeline.frame(index).at, index, jumped: index !== before.index + 1 }));
  };
  return {
    ...cursor,
    playing,
    speed,
    setSpeed,
    seek,
    show,
    toggle() {
      if (over) seek(0);
      setPlaying(!playing);
    },
    step(by: number) {
      setPlaying(false);
      show(cursor.index + by);
    },
    changeSpeed: (by: number) => setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed),
  };
}

/** Keys that a focused control needs for itself are left to it. */
export function onKey(event: KeyboardEvent, playback: Playback): void {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
  if (event.key === " " && target.matches("button, [type=checkbox]")) return;
  const actions: Record<string, () => void> = {
    " ": playback.toggle,
    k: playback.toggle,
    ArrowLeft: () => playback.seek(playback.time - 5),
    ArrowRight: () => playback.seek(playback.time + 5),
    ",": () => playback.step(-1),
    ".": () => playback.step(1),
    "-": () => playback.changeSpeed(-1),
    "+": () => playback.changeSpeed(1),
    "=": () => playback.changeSpeed(1),
    Home: () => playback.seek(0),
    End: () => playback.seek(Number.POSITIVE_INFINITY),
  };
  const action = actions[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
