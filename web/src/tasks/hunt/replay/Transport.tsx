import { useMemo } from "preact/hooks";
import { Button } from "../../../design";
import { type Playback, SPEEDS } from "./playback";
import { clock, type Timeline } from "./timeline";

const MARKED = ["help", "said", "press", "end"];

export function Transport({ timeline, playback }: { timeline: Timeline; playback: Playback }) {
  const { seconds, entries } = timeline;
  const position = `${clock(playback.time)} of ${clock(seconds)}`;
  // The transcript offers the same jumps to the keyboard and to screen readers.
  const marks = useMemo(
    () =>
      entries
        .filter(({ kind }) => MARKED.includes(kind))
        .map(({ frame, at, kind, text }) => (
          <button
            key={frame}
            type="button"
            tabIndex={-1}
            class={`replay-mark replay-mark-${kind}`}
            style={{ left: `${(100 * at) / (seconds || 1)}%` }}
            title={`${clock(at)} ${text}`}
            onClick={() => playback.show(frame)}
          />
        )),
    [entries.length, seconds],
  );
  return (
    <div class="replay-transport">
      <Button kind="primary" onClick={playback.toggle}>
        {playback.playing ? "Pause" : "Play"}
      </Button>
      <div class="replay-scrubber">
        <div class="replay-marks" aria-hidden="true">
          {marks}
        </div>
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={position}
          max={seconds}
          step="any"
          value={playback.time}
          onInput={({ currentTarget: { valueAsNumber: time } }) =>
            // The browser rounds the value, which might leave the last events out of reach.
            playback.seek(seconds - time < 0.001 ? seconds : time)
          }
        />
      </div>
      <span role="timer" class="countdown">
        {position}
      </span>
      <select
        aria-label="Speed"
        value={playback.speed}
        onChange={({ currentTarget }) => playback.setSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>{`${speed}×`}</option>
        ))}
      </select>
      <p class="replay-legend soft">
        <span>
          <i class="replay-mark replay-mark-help" /> help <i class="replay-mark replay-mark-press" /> press{" "}
          {entries.some(({ kind }) => kind === "said") && (
            <>
              <i class="replay-mark replay-mark-said" /> player's words{" "}
            </>
          )}
          <i class="replay-mark replay-mark-end" /> end
        </span>
        <span class="for-keyboard">
          <kbd>Space</kbd> play <kbd>←</kbd> <kbd>→</kbd> 5 s <kbd>,</kbd> <kbd>.</kbd> one event <kbd>-</kbd>{" "}
          <kbd>+</kbd> speed <kbd>Home</kbd> <kbd>End</kbd>
        </span>
      </p>
    </div>
  );
}
