/** Synthesised sound. It is optional, so it must tell nothing that the screen does not: far doors are silent. */

import type { Cue } from "./session";

type Tone = [wave: OscillatorType, fromHz: number, toHz: number, seconds: number, volume: number];

const WAIL: Tone[] = [
  ["sawtooth", 520, 900, 0.25, 0.07],
  ["sawtooth", 900, 520, 0.25, 0.07],
];

const TUNES: Partial<Record<Cue["kind"], Tone[]>> = {
  step: [["sine", 130, 70, 0.08, 0.12]],
  bump: [["triangle", 90, 45, 0.16, 0.3]],
  press: [["square", 900, 500, 0.04, 0.05]],
  instruction: [["sine", 880, 880, 0.14, 0.06]],
  alarm: [...WAIL, ...WAIL, ...WAIL],
  trophy: [523, 659, 784, 1047].map((hz, index) => ["triangle", hz, hz, index < 3 ? 0.14 : 0.6, 0.16]),
};

let context: AudioContext | undefined;

export function play({ kind }: Pick<Cue, "kind">): void {
  const tune = TUNES[kind];
  if (!tune || !("AudioContext" in window)) return;
  context ??= new AudioContext();
  if (context.state !== "running") {
    // A browser allows no sound before the first key or click. Tones scheduled until then would pile up.
    if (navigator.userActivation?.hasBeenActive === false) return;
    void context.resume();
  }
  let start = context.currentTime;
  for (const [type, fromHz, toHz, seconds, volume] of tune) {
    const end = start + seconds;
    const oscillator = new OscillatorNode(context, { type });
    oscillator.frequency.setValueAtTime(fromHz, start).linearRampToValueAtTime(toHz, end);
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.01);
    envelope.gain.exponentialRampToValueAtTime(volume / 20, end);
    oscillator.connect(envelope).connect(context.destination);
    oscillator.start(start);
    oscillator.stop(end);
    start = end;
  }
}
