import { useEffect, useState } from "preact/hooks";

/** Minutes and seconds that run down from `seconds`, starting afresh whenever that changes. */
export function Countdown({ seconds, running = true }: { seconds: number; running?: boolean }) {
  const [left, setLeft] = useState(seconds);
  useEffect(() => {
    if (!running) return;
    const since = performance.now();
    setLeft(seconds);
    const timer = setInterval(() => setLeft(seconds - (performance.now() - since) / 1000), 1000);
    return () => clearInterval(timer);
  }, [seconds, running]);
  const whole = Math.max(0, Math.round(left));
  return (
    <span role="timer" class="countdown">
      {`${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`}
    </span>
  );
}
