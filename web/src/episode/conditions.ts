/** Reports what may confound a result: frame rate, network delay, input device and a hidden tab. */

import type { Conditions, SharedCommand } from "../protocol/episode";

type InputDevice = NonNullable<Conditions["input"]>;

const CHECK_MS = 1_000;
const FIRST_REPORT_MS = 3_000;
const REPORT_MS = 10_000;

interface Line {
  send(command: SharedCommand): number | null;
  takeRoundTrip(): number | null;
}

const rounded = (value: number | null) => (value === null ? undefined : Math.round(value * 10) / 10);

/** Gives the function that stops it. */
export function reportConditions(line: Line, takeFrameRate: () => number | null = () => null): () => void {
  const uses = new Map<InputDevice, number>();
  const count = (device: InputDevice) => uses.set(device, (uses.get(device) ?? 0) + 1);
  const observe = (conditions: Conditions) => line.send({ type: "observe", conditions }) !== null;
  let reportedHidden: boolean | null = null;
  let due = performance.now() + FIRST_REPORT_MS;

  function check() {
    const { hidden } = document;
    if (hidden !== reportedHidden && observe({ hidden })) reportedHidden = hidden;
    if (hidden || performance.now() < due) return;
    due = performance.now() + REPORT_MS;
    const input = [...uses].sort((a, b) => b[1] - a[1])[0]?.[0];
    uses.clear();
    observe({ fps: rounded(takeFrameRate()), rtt_ms: rounded(line.takeRoundTrip()), input, hidden });
  }

  const stop = new AbortController();
  const options = { signal: stop.signal, capture: true };
  window.addEventListener("keydown", (event) => event.repeat || count("keyboard"), options);
  window.addEventListener(
    "pointerdown",
    (event) => count(event.pointerType === "mouse" ? "mouse" : "touch"),
    options,
  );
  document.addEventListener("visibilitychange", check, options);
  const timer = setInterval(check, CHECK_MS);
  return () => {
    stop.abort();
    clearInterval(timer);
  };
}
